import json

import pytest

from bartner_hf.corpora import write_documents
from tests import tiny


@pytest.fixture
def gold(tmp_path):
    beyond_reach = tiny.annotate("We met in Oslo.", ("Place", "Os"), ("Event", "met"), id="other")
    write_documents([*tiny.DOCUMENTS, beyond_reach], tmp_path / "gold.jsonl")
    return tmp_path / "gold.jsonl"


def test_everything_in_the_gold_counts_and_score_agrees(bartner, gold, checkpoint, tmp_path):
    done = bartner("evaluate", gold, "--model", checkpoint, "--json", "--output", tmp_path / "found.jsonl")
    report = json.loads(done.out)
    assert (report["right"], report["spurious"], report["missed"]) == (14, 1, 2)
    assert "the model lacks the labels Event" in done.err
    report["best_threshold"]["threshold"] = round(report["best_threshold"]["threshold"], 4)  # as files have scores
    assert json.loads(bartner("score", gold, tmp_path / "found.jsonl", "--json").out) == report


def test_labels_choose_what_is_scored(bartner, gold, checkpoint):
    done = bartner("evaluate", gold, "--model", checkpoint, "--json", "--labels", "Finding,Part", "--unconstrained")
    assert json.loads(done.out)["f1"] == 1 and "warning" not in done.err


def test_the_papers_analyses(bartner, gold, checkpoint, backbone, tmp_path):
    report = json.loads(bartner("evaluate", gold, "--model", checkpoint, "--json", "--analyses").out)
    assert report["invalid_outputs"] == {"written": 15, "E1": 0, "E2": 0, "E3": 0}
    assert report["recall_by_position"][0] == {"position": "1", "entities": 8, "recall": 7 / 8}
    assert "recall by position" in bartner("evaluate", gold, "--model", checkpoint, "--analyses").out


def test_a_missing_model_is_one_message(bartner, gold, tmp_path):
    done = bartner("evaluate", gold, "--model", tmp_path / "absent")
    assert done.status == 1 and done.err.count("\n") == 1 and "no such folder" in done.err
