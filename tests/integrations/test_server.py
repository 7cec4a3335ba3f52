import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx2
import psutil
import pytest
from fastapi.testclient import TestClient
from huggingface_hub import InferenceClient
from hypothesis import given, settings
from hypothesis import strategies as st

from bartner_hf import BartNerError
from bartner_hf.integrations.server.running import run_server
from bartner_hf.limits import ServerLimits as Limits

TEXTS = ["knee pain in Oslo", "left pain and swelling", "Off to Bern", ""]
LABELS = ["finding", "place"]


def about(entities):
    return [each | {"score": pytest.approx(each["score"], abs=1e-4)} for each in entities]


def post(client, inputs, **parameters):
    return client.post("/", json={"inputs": inputs, "parameters": parameters})


class Held:
    """A pipeline that waits to be let go, so that requests pile up. One text breaks it, and one gets no result."""

    def __init__(self, ner, least=0):
        self.ner, self.least, self.calls, self.go = ner, least, [], threading.Event()

    def __getattr__(self, name):
        return getattr(self.ner, name)

    def tag(self, documents, options):
        texts = [document.text for document in documents]
        if texts != ["Ready."] and len(texts[0]) >= self.least:
            self.calls.append(texts)
            assert self.go.wait(60)
        if "a secret" in texts:
            raise RuntimeError("a secret")
        return self.ner.tag([document for document in documents if document.text != "one short"], options)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def pile_up(client, held, pool, requests):
    first = pool.submit(post, client, "Off to Bern")
    until(lambda: held.calls)
    answers = [pool.submit(post, client, text, **parameters) for text, parameters in requests]
    until(lambda: f"bartner_queue_requests {len(requests)}.0" in client.get("/metrics").text)
    return [first, *answers]


def test_the_hubs_client_works_unchanged(serve, ner):
    client = InferenceClient(str(serve(ner, labels=LABELS).base_url))
    found = client.token_classification(TEXTS[0], aggregation_strategy="simple", ignore_labels=["finding"])
    assert [(each.entity_group, each.word, each.start, each.end) for each in found] == [("place", "Oslo", 13, 17)]


def test_a_list_and_split_words_get_the_pipelines_answers(serve, ner):
    client = serve(ner)
    assert post(client, TEXTS, labels=LABELS).json() == list(map(about, ner(TEXTS, labels=LABELS)))
    assert post(client, []).json() == []
    assert [each["spans"] for each in post(client, ["Off", "to", "Bern"], is_split_into_words=True).json()] == [
        [[2, 3]]
    ]
    assert client.post("/", content='{"inputs": "Off to Bern"}').json()[0]["word"] == "Bern"  # as plain curl sends it


def test_attributes_relations_and_given_entities_are_the_pipelines(serve, closed):
    client, texts = serve(closed), ["knee pain but no swelling", "In Oslo cramps, then pain in Bern"]
    denied, related = post(client, texts, attributes=["negated"], relations={"felt in": ["Finding", "Place"]}).json()
    assert [each["attributes"] for each in denied] == [{"negated": False}, {"negated": True}]
    assert [[own["to"] for own in each["relations"]] for each in related] == [[], [0], [3], []]
    given = [{"label": "Finding", "spans": denied[1]["spans"]}]
    for inputs, entities in ((texts[0], given), (texts, [given, []])):
        asked = {"entities": entities, "attributes": ["negated"], "relations": []}
        assert post(client, inputs, **asked).json() == closed(inputs, **asked)
    assert client.get("/info").json()["attributes"] == list(closed.config.attributes)


def test_the_command_links_to_a_vocabulary(bartner, checkpoint, tiny_meanings, tmp_path, monkeypatch):
    (names := tmp_path / "places.csv").write_text("id,name\nQ70,Bern\n")
    apps, command = [], ("serve", "--model", checkpoint, "--backend", "torch", "--vocabulary", names, "--link-labels")
    monkeypatch.setattr("bartner_hf.integrations.server.running.run_server", lambda make, *_: apps.append(make()))
    assert "'city' is to be linked" in bartner(*command, "city").err
    assert bartner(*command, "place").status == 0
    found = post(TestClient(apps[0]), "Trains link Oslo, Bern (and Lyon).").json()
    assert [each["link"] and each["link"]["id"] for each in found] == [None, "Q70", None]


def test_requests_are_batched_by_their_options_and_answered_as_if_alone(serve, ner):
    client, requests = serve(held := Held(ner)), [(text, {"labels": [label]}) for text in TEXTS for label in LABELS]
    with ThreadPoolExecutor(10) as pool:
        _, *answers = pile_up(client, held, pool, requests)
        assert client.get("/health").json() == {"status": "UP"}
        held.go.set()
    assert [each.result().json() for each in answers] == [about(ner(text, **options)) for text, options in requests]
    assert list(map(len, held.calls)) == [1, 4, 4]
    assert 'bartner_requests_total{route="/",status="200"} 9.0' in client.get("/metrics").text


def test_a_failure_spares_its_neighbours_and_logs_no_text(serve, ner, caplog):
    client = serve(held := Held(ner))
    with ThreadPoolExecutor(4) as pool:
        answers = pile_up(client, held, pool, [("a secret", {}), (["split"], {}), ("one short", {})])
        held.go.set()
    assert [each.result().status_code for each in answers] == [200, 500, 200, 500]
    assert "RuntimeError" in caplog.text
    assert "RuntimeError: a secret" not in caplog.text + answers[1].result().text


REQUESTS = st.tuples(
    st.sampled_from([*TEXTS, TEXTS, [], ["Off", "to", "Bern"], [["in", "Oslo"], []], [["a"], "b"], "a secret", None]),
    st.fixed_dictionaries(
        {},
        optional={
            "is_split_into_words": st.booleans(),
            "labels": st.sampled_from([LABELS, ["a", "A"]]),
            "decoding": st.just("guess"),
        },
    ),
)


def test_good_and_bad_requests_together_get_what_each_gets_alone(serve, ner):
    client = serve(held := Held(ner))

    def outcome(answer):
        return answer.status_code, re.sub(r'"score":[\d.e-]+', "", answer.text)

    @settings(max_examples=25)
    @given(st.lists(REQUESTS, min_size=3, max_size=8))
    def check(requests):
        held.go.clear()
        with ThreadPoolExecutor(8) as pool:
            answers = [pool.submit(post, client, inputs, **parameters) for inputs, parameters in requests]
            time.sleep(0.05)
            held.go.set()
        for answer, (inputs, parameters) in zip(answers, requests, strict=True):
            assert outcome(answer.result()) == outcome(post(client, inputs, **parameters))

    check()


def test_requests_whose_clients_left_are_dropped(serve, ner):
    client, body = serve(held := Held(ner)), b'{"inputs": "abandoned"}'
    with ThreadPoolExecutor(1) as pool:
        (first,) = pile_up(client, held, pool, [])
        with ExitStack() as connections:
            for _ in range(9):
                connection = connections.enter_context(socket.create_connection(("127.0.0.1", client.base_url.port)))
                connection.sendall(b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
            until(lambda: "bartner_queue_requests 9.0" in client.get("/metrics").text)
        until(lambda: "bartner_queue_requests 0.0" in client.get("/metrics").text)
        held.go.set()
    assert first.result().status_code == post(client, "last").status_code == 200
    assert held.calls == [["Off to Bern"], ["last"]]


def test_a_short_text_does_not_wait_for_a_long_one(serve, ner):
    client, long = serve(held := Held(ner, least=1000)), "Off to Bern" + " " * 200_000
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(post, client, long)
        until(lambda: held.calls)
        assert post(client, "Off to Bern").json() == about(ner("Off to Bern"))
        assert not answer.done()
        held.go.set()
    assert answer.result().json() == about(ner(long))


def test_a_request_of_many_texts_takes_turns_with_the_others(serve, ner):
    client, texts = serve(held := Held(ner)), [f"Off to Bern{' ' * 15_000}"] * 5
    with ThreadPoolExecutor(2) as pool:
        many = pool.submit(post, client, texts)
        until(lambda: held.calls)
        pool.submit(post, client, "short")
        until(lambda: "bartner_queue_requests 1.0" in client.get("/metrics").text)
        held.go.set()
    assert held.calls[1][0] == "short"
    assert many.result().json() == list(map(about, ner(texts)))


def test_a_full_queue_is_told_at_once(serve, ner):
    client = serve(held := Held(ner), limits=Limits(max_queue=2))
    with ThreadPoolExecutor(3) as pool:
        answers = pile_up(client, held, pool, [("a", {}), ("b", {})])
        refused = post(client, "c")
        held.go.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert [each.result().status_code for each in answers] == [200] * 3


def test_bad_requests_are_told_their_cause(serve, ner):
    client = serve(ner, limits=Limits(max_body_bytes=1000, max_texts=2))
    with_parameters = lambda **given: json.dumps({"inputs": "private", "parameters": given})  # noqa: E731
    for body, status, cause in [
        ("{private", 422, "Invalid JSON"),
        (b'{"inputs": "\xff"}', 422, "Invalid JSON"),
        ('{"inputs": "\\ud800"}', 422, "Invalid JSON"),
        ("[" * 900, 422, "Invalid JSON"),
        ("{}", 422, "inputs: Field required"),
        ('{"inputs": ["private", 1]}', 422, "a text or a list of texts"),
        (with_parameters(threshold=2), 422, "parameters.threshold"),
        (with_parameters(treshold=0.5), 422, "parameters.treshold"),
        (with_parameters(labels="place"), 422, "a list of names"),
        (with_parameters(labels=["a", "a"]), 422, "twice"),
        (with_parameters(decoding="guess"), 422, "decoding"),
        (with_parameters(num_beams=10**6), 422, "num_beams"),
        (with_parameters(is_split_into_words=True), 422, "a list of words"),
        ('{"inputs": [["private"]]}', 422, "is_split_into_words"),
        (with_parameters(attributes=["negated"]), 422, "has learned no attributes"),
        (with_parameters(relations="dose"), 422, "the two labels they join"),
        (with_parameters(given=True), 422, "send them as `entities`"),
        (with_parameters(entities=[{"label": "a", "start": 0, "end": 9}]), 422, "entity 1 ends at 9"),
        ('{"inputs": ["a", "b"], "parameters": {"entities": [[]]}}', 422, "one list for each text"),
        ('{"inputs": ["a", "b", "c"]}', 413, "the limit is 2"),
        (json.dumps({"inputs": "private" * 200}), 413, "1,000 bytes"),
        (iter([b" " * 600] * 2), 413, "1,000 bytes"),  # with no length given
    ]:
        answer = client.post("/", content=body)
        assert (answer.status_code, cause in answer.json()["error"]) == (status, True), answer.text
        assert "private" not in answer.text


def test_the_key_guards_the_model(serve, ner):
    client, body = serve(ner, api_key="sésame"), {"inputs": "Off to Bern"}
    for route in ("/", "/view", "/files", "/redact", "/setup", "/predict"):
        assert client.post(route, json=body, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert [client.get(route).status_code for route in ("/info", "/health", "/", "/metrics")] == [401, 200, 200, 200]
    assert client.post("/", json=body, headers={"Authorization": "Bearer sésame".encode()}).status_code == 200
    assert client.post("/", json=body, auth=("anyone", "sésame")).status_code == 200


def test_openapi_has_the_parameters(serve, ner):
    body = serve(ner).get("/openapi.json").json()["paths"]["/"]["post"]["requestBody"]
    assert (
        "threshold"
        in body["content"]["application/json"]["schema"]["properties"]["parameters"]["anyOf"][0]["properties"]
    )


def test_a_busy_port_is_told_before_the_model_is_loaded(bartner):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        outcome = bartner("serve", "--model", "absent", "--port", busy.getsockname()[1])
    assert (outcome.status, "cannot listen on 127.0.0.1" in outcome.err) == (1, True)


@pytest.mark.slow
def test_a_port_is_busy_while_its_server_still_loads():
    taken = []

    def load():
        (port,) = [each.laddr.port for each in psutil.Process().net_connections() if each not in before]
        with pytest.raises(BartNerError, match="cannot listen"):
            run_server(lambda: taken.append(port), "127.0.0.1", port)
        raise EOFError

    before = psutil.Process().net_connections()
    with pytest.raises(EOFError):
        run_server(load, "127.0.0.1", 0)
    assert not taken


def test_the_command_finishes_what_it_accepted_on_sigterm(run):
    command = [sys.executable, "-m", "bartner_hf", "serve", "--model", run, "--port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {"BARTNER_API_KEY": "k"}
    ) as server:
        try:
            address = re.fullmatch(r"serving on (http://127.0.0.1:\d+)\n", server.stderr.readline())[1]
            client = httpx2.Client(base_url=address, timeout=120, auth=("", "k"), trust_env=False)
            with client, ThreadPoolExecutor(2) as pool:
                assert client.post("/", auth=("", "x")).status_code == 401
                answers = [pool.submit(post, client, ["Off to Bern"] * 1000, labels=[label]) for label in LABELS]
                until(lambda: "bartner_queue_requests 1.0" in client.get("/metrics").text)
                server.send_signal(signal.SIGTERM)
            assert [len(each.result().json()) for each in answers] == [1000, 1000]
            assert (server.wait(60), server.stderr.read()) == (0, "")
        finally:
            server.kill()
