import json

import pytest

from bartner_hf.corpora import write_documents
from tests.evaluation.builders import counts, sentence


@pytest.fixture
def files(tmp_path):
    gold, predicted = tmp_path / "gold.jsonl", tmp_path / "predicted.jsonl"
    write_documents([sentence("a", ("A", [0, 2]), ("B", [4])), sentence("b", ("A", [1]))], gold)
    write_documents([sentence("b", ("A", [1], 0.9)), sentence("a", ("B", [5], 0.4))], predicted)
    return gold, predicted


def test_json_has_strict_scores_at_its_top_level(bartner, files):
    report = json.loads(bartner("score", *files, "--json").out)
    assert (report["precision"], report["recall"], report["f1"]) == (0.5, 1 / 3, 0.4)
    assert report["best_threshold"]["threshold"] == 0.9
    assert counts(json.loads(bartner("score", *files, "--json", "--labels", "A").out)) == (1, 0, 1)


def test_tables_are_the_default(bartner, files):
    outcome = bartner("score", *files)
    assert (outcome.status, outcome.err) == (0, "")
    assert "strict 50.00 33.33 40.00 1 1 2" in " ".join(outcome.out.split())


def test_predictions_without_text(bartner, files):
    files[1].write_text('{"entities": [{"label": "A", "words": [0, 2]}]}\n{"entities": []}\n')
    assert counts(json.loads(bartner("score", *files, "--json").out)) == (1, 0, 2)


def test_other_texts_are_refused_in_one_line(bartner, files):
    files[1].write_text(files[1].read_text().replace("w7", "w8"))
    outcome = bartner("score", *files, "--json")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert "texts differ in 2 of 2" in outcome.err
