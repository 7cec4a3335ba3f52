import json

import pytest

from bartner_hf.limits import ServerLimits

pytestmark = pytest.mark.slow


def upload(client, *files, route="/files", **parameters):
    return client.post(route, files=[("file", each) for each in files], data={"parameters": json.dumps(parameters)})


def test_each_document_has_its_text_and_its_entities_their_places(serve, ner, mail):
    mailbox = b"".join(b"From a Mon Jan  5 10:00:00 2026\n" + mail + b"\n" for _ in range(2))
    files = ("inbox", mailbox), ("cut.pdf", b"%PDF-1.4"), ("a.txt", "Off to Bern".encode("utf-16")), ("b.gif", b"\xff")
    first, second, cut, plain, picture = upload(serve(ner), *files, labels=["place"], threshold=0).json()
    assert (first["id"], second["id"], first["text"] == second["text"]) == ("inbox#1", "inbox#2", True)
    assert {("Bern", "subject"), ("Oslo", "body")} <= {(each["word"], each["part"]) for each in first["entities"]}
    assert all(first["text"][each["start"] : each["end"]] == each["word"] for each in first["entities"])
    assert "photo.png" in first["unread"][0]
    assert [each["word"] for each in plain["entities"]] == ["Bern"]
    assert cut["error"].startswith("cut.pdf: damaged") and picture["error"].startswith("b.gif")


def test_bad_uploads_are_told_their_cause(serve, ner):
    client, text = serve(ner, limits=ServerLimits(100, 2000, max_texts=2)), ("a.txt", b"private")
    mailbox = b"From a Mon Jan  5 10:00:00 2026\nSubject: private\n\n" * 3
    for answer, status, cause in [
        (client.post("/files", content=b"private"), 422, "send a form"),
        (client.post("/files", files={"file": text}, data={"labels": "person"}), 422, "send a form"),
        (client.post("/files", content=b"private", headers={"Content-Type": "multipart/form-data"}), 400, "boundary"),
        (upload(client, text, labels="place"), 422, "parameters.labels: expected a list"),
        (upload(client, text, entities=[]), 422, "not for files"),
        (upload(client, ("a.docx", b"private")), 422, "a.docx: damaged"),
        (upload(client, ("a.txt", b"private" * 20)), 422, "a.txt: the text is over the limit of 100"),
        (upload(client, ("a.txt", b"private" * 300)), 413, "2,000 bytes"),
        (upload(client, ("a.mbox", mailbox)), 413, "more than 2 documents"),
        (upload(client, ("a.txt", b"private" * 20), route="/redact"), 422, "a.txt: the text is over the limit of 100"),
        (upload(client, text, text, route="/redact"), 422, "one file at a time"),
    ]:
        assert (answer.status_code, cause in answer.json()["error"]) == (status, True), answer.text
        assert "private" not in answer.text


def test_redaction_ignores_what_the_server_tags_by_default(serve, ner):
    client, text = serve(ner, labels=["finding"], threshold=1), "Write to anna@mail.example"
    copy = client.post("/redact", json={"inputs": text}).json()
    assert "anna" not in copy["text"]
    assert "[EMAIL_ADDRESS]" in [copy["text"][slice(*each["spans"][0])] for each in copy["entities"]]
    parameters = {"labels": ["email address"], "numbered": True}
    copies = client.post("/redact", json={"inputs": [text, ""], "parameters": parameters}).json()
    assert [each["text"] for each in copies] == ["Write to [EMAIL_ADDRESS_1]", ""]


def test_a_model_that_finds_no_people_does_not_redact(serve, closed):
    answer = serve(closed).post("/redact", json={"inputs": "Anna Berg"})
    assert (answer.status_code, "PERSON" in answer.json()["error"]) == (422, True)


def test_a_file_is_redacted_in_its_own_format(serve, ner, mail):
    answer = upload(serve(ner), ("note.eml", mail), route="/redact", labels=["email address"])
    assert answer.headers["Content-Disposition"].endswith("note.eml")
    assert b"anna@" not in answer.content and b"Subject: Off to Bern" in answer.content
    assert json.loads(answer.headers["Bartner-Removed"]) == {"EMAIL_ADDRESS": 1}
    assert "photo.png" in answer.headers["Bartner-Left-Out"]
