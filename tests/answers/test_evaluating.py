import json
from dataclasses import replace

import pytest

from bartner_hf.corpora import write_documents
from bartner_hf.evaluation.run import evaluate_model
from tests.evaluation.builders import counts


@pytest.mark.parametrize("given", [False, True])
def test_each_attribute_and_relation_is_reported(ner, documents, given):
    report, _ = evaluate_model(ner, documents, ner.options.but(given=given), labels=None)
    assert set(report["attributes"]["per_label"]) == {"negated", "grade=high", "grade=low"}
    assert counts(report["attributes"]) == (5, 0, 0) and counts(report["relations"]) == (3, 0, 0)


def test_given_entities_do_not_bring_the_golds_answers_along(documents, checkpoint, bartner, tmp_path):
    write_documents(documents, tmp_path / "gold.jsonl")
    report = json.loads(bartner("evaluate", tmp_path / "gold.jsonl", "--model", checkpoint, "--given", "--json").out)
    assert report["f1"] == 1 and counts(report["attributes"]) == (0, 0, 5) and counts(report["relations"]) == (0, 0, 3)


def test_only_those_that_are_named_are_scored(ner, documents):
    report, _ = evaluate_model(
        ner, documents, ner.options.but(attributes=["negated"], relations=["after"]), labels=None
    )
    assert counts(report["attributes"]) == (3, 0, 0) and list(report["relations"]["per_label"]) == ["after"]


def test_an_open_model_is_asked_for_the_golds_names(opened, documents):
    gold = [replace(documents[0], entities=(replace(documents[0].entities[0], attributes={"old": False}),))]
    _, [found] = evaluate_model(opened, gold, opened.options.but(given=True), labels=None)
    assert list(found.entities[0].attributes) == ["old"] and not found.entities[0].relations
