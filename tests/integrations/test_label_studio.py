import json
from pathlib import Path

import pytest

from bartner_hf import load_pipeline
from tests import tiny

# As Label Studio 1.23.2 sent them, but for its tokens.
REQUESTS = list(map(json.loads, Path(__file__).with_name("label_studio_requests.jsonl").read_text().splitlines()))


def project(labels='<Label value="place"/>', text='value="$text"'):
    return f'<View><Labels name="label" toName="text">{labels}</Labels><Text name="text" {text}/></View>'


def predict(client, configuration, *data):
    body = {"label_config": configuration, "tasks": [{"data": each} for each in data]}
    return client.post("/predict", json=body).json()["results"]


def test_a_real_label_studios_requests(serve, ner):
    client, answers = serve(ner, api_key="key", name="mine", labels={"Problem": "finding"}), {}
    for sent in REQUESTS:
        answer = client.request(
            sent["method"], sent["path"], json=sent["body"], headers={"Authorization": sent["auth"]}
        )
        answers[sent["path"]] = answer.raise_for_status().json()
    assert {each["model_version"] for each in answers["/predict"]["results"]} == {answers["/setup"]["model_version"]}
    assert answers["/setup"]["model_version"].startswith("mine-")
    broken, plain, _ = answers["/predict"]["results"]
    (region,) = plain["result"]
    assert (region["from_name"], region["to_name"], region["score"]) == ("marks", "note", plain["score"])
    assert region["value"] == {"start": 7, "end": 11, "text": "Bern", "labels": ["place"]}
    regions = {each["id"]: each["value"] for each in broken["result"] if each["type"] == "labels"}
    links = [(regions[each["from_id"]], regions[each["to_id"]]) for each in broken["result"] if "from_id" in each]
    assert (["Problem"], "left", "swelling") in [(a["labels"], a["text"], b["text"]) for a, b in links]


def test_a_task_without_a_text_says_so_and_spares_the_others(serve, ner):
    tasks = ({"text": "/data/upload/3/notes.txt"}, {"other": "Off to Bern"}, {"text": "Off to Bern"})
    address, missing, plain = predict(serve(ner), project(), *tasks)
    assert ("never fetched" in address["error"], address["score"], address["result"]) == (True, 0, [])
    assert 'no text under "text"' in missing["error"]
    assert plain["result"][0]["value"]["text"] == "Bern"


def test_a_whole_project_in_one_request_with_bad_tasks_among_the_good(serve, ner, caplog):
    tasks = [{"id": id, "data": {"text": ""}, "meta": "x" * 600} for id in range(2000)]
    for task, data in zip(tasks, ({"text": "\ud83d"}, None, {"text": "private" * 10**6}), strict=False):
        task["data"] = data
    tasks[-1]["data"]["text"] = "Off to Bern"
    answer = serve(ner).post("/predict", content=json.dumps({"label_config": project(), "tasks": tasks}))
    results = answer.json()["results"]
    assert [number for number, each in enumerate(results) if "error" in each] == [1, 2]
    assert (len(results), results[-1]["result"][0]["value"]["text"]) == (2000, "Bern")
    assert "task 2 has no prediction" in caplog.text and "private" not in caplog.text


def test_the_version_follows_the_weights_and_the_labels(serve, ner, run):
    def version(client, label="place"):
        return client.post("/setup", json={"schema": project(f'<Label value="{label}"/>')}).json()["model_version"]

    changed = load_pipeline(run, backend="torch")
    same, usual = version(serve(changed)), serve(load_pipeline(run, backend="torch"))
    next(changed.model.parameters()).data[0] += 1
    assert version(usual) == same
    assert len({same, version(usual, "city"), version(serve(changed)), version(serve(ner, threshold=0.9))}) == 4


def test_a_hint_is_not_read_and_an_alias_is_stored(serve, ner):
    hint = 'hint="Press 1 to select"'
    labels = f'<Label value="place" alias="P" {hint}/><Label value="finding" {hint}/>'
    (task,) = predict(serve(ner), project(labels), {"text": "knee pain in Oslo"})
    assert [(each["value"]["text"], each["value"]["labels"]) for each in task["result"]] == [
        ("knee pain", ["finding"]),
        ("Oslo", ["P"]),
    ]


def test_relations_and_choices_that_the_project_has_are_filled_in(serve, closed):
    more = """<Relations><Relation value="felt in"/><Relation value="unheard of"/></Relations>
        <Choices name="state" toName="text" perRegion="true"><Choice value="Negated"/><Choice value="odd"/></Choices>
        <Choices name="grade" toName="text" perRegion="true"><Choice value="high"/><Choice value="low"/></Choices>"""
    configuration = project('<Label value="Finding"/><Label value="Place"/>').replace("</View>", f"{more}</View>")
    texts = "In Oslo cramps, then pain in Bern", "knee pain but no swelling", "bad cramps"
    said = []
    for task in predict(serve(closed), configuration, *({"text": text} for text in texts)):
        words = {each["id"]: each["value"]["text"] for each in task["result"] if each["type"] == "labels"}
        for each in task["result"]:
            if each["type"] == "choices":
                said.append((words[each["id"]], each["from_name"], *each["value"]["choices"]))
            elif "labels" in each:
                said.append((words[each["from_id"]], *each["labels"], words[each["to_id"]]))
    assert said == [
        ("cramps", "felt in", "Oslo"),
        ("pain", "felt in", "Bern"),
        ("knee", "state", "Negated"),
        ("swelling", "state", "Negated"),
        ("cramps", "grade", "high"),
    ]


def test_a_closed_model_fills_in_the_labels_that_it_shares(serve, checkpoint):
    client, document = serve(load_pipeline(checkpoint)), tiny.DOCUMENTS[0]
    labels = f'<Label value="{document.entities[0].label.swapcase()}" alias="X"/><Label value="planet"/>'
    (task,) = predict(client, project(labels), {"text": document.text})
    assert {each["value"]["labels"][0] for each in task["result"] if "value" in each} == {"X"}
    assert (
        "`general` takes any"
        in client.post("/setup", json={"schema": project('<Label value="planet"/>')}).json()["error"]
    )


@pytest.mark.parametrize(
    ("configuration", "cause"),
    [
        ("<View>", "not XML"),
        ("<!DOCTYPE a><View/>", "DOCTYPE"),
        ('<View><Image name="image" value="$image"/></View>', "no <Labels> for a <Text>"),
        (project(text='value="$text" valueType="url"'), "never fetched"),
        (project(text='value="Note: $text"'), "one field as it is"),
        (project(text='value="$text" encoding="base64"'), "one field as it is"),
        (project('<Label value="Place"/><Label value="place"/>'), "read alike"),
    ],
)
def test_a_project_that_cannot_be_labelled(serve, ner, configuration, cause, caplog):
    answer = serve(ner).post("/setup", json={"schema": configuration})
    assert (answer.status_code, cause in answer.json()["error"]) == (422, True)
    assert cause in caplog.text
