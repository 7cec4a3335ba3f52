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
    client, answers = serve(ner, api_key="key", name="mine"), {}
    for sent in REQUESTS:
        answer = client.request(
            sent["method"], sent["path"], json=sent["body"], headers={"Authorization": sent["auth"]}
        )
        answers[sent["path"]] = answer.raise_for_status().json()
    assert answers["/setup"] == {"model_version": "mine"}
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
    ],
)
def test_a_project_that_cannot_be_labelled(serve, ner, configuration, cause):
    answer = serve(ner).post("/setup", json={"schema": configuration})
    assert (answer.status_code, cause in answer.json()["error"]) == (422, True)
