from dataclasses import replace

import pytest

from bartner_hf import BartNerError, Document, Entity
from bartner_hf.model.entities import Link, Relation, changed_entities

TEXT = "Took 5 mg of aspirin, no rash."
DRUG = {
    "label": "drug",
    "spans": [[13, 20]],
    "text": "aspirin",
    "score": 0.97,
    "attributes": {"negated": False, "certainty": "high"},
    "relations": [{"label": "dose", "to": 0, "score": 0.91}],
    "link": {"id": "D001241", "name": "Aspirin", "score": 0.99},
    "note": {"by": "a model"},
}
DOSE = {"label": "dose", "spans": [[5, 9]], "value": "5", "link": None}
RASH = {"label": "problem", "spans": [[25, 29]]}


def document(*entities):
    return Document.from_row({"id": "a", "text": TEXT, "entities": list(entities)})


def test_every_key_of_an_entity_survives_a_row():
    read = document(DOSE, DRUG, RASH)
    assert read.entities[1].relations == (Relation("dose", Entity("dose", ((5, 9),))),)
    assert [each.link for each in read.entities] == [Link(None), Link("D001241", "Aspirin"), None]
    assert read.to_row()["entities"] == [DOSE, DRUG, RASH]


def test_a_relation_follows_its_entity_through_sorting_and_dropping():
    read = document(RASH, DRUG | {"relations": [{"label": "dose", "to": 2}, {"label": "causes", "to": 0}]}, DOSE)
    assert read.to_row()["entities"][1]["relations"] == [{"label": "dose", "to": 0}, {"label": "causes", "to": 2}]
    rows = replace(read, entities=read.entities[1:]).to_row()["entities"]
    assert rows[0]["relations"] == [{"label": "causes", "to": 1}]


def test_a_relation_follows_an_entity_that_is_relabelled():
    changed = changed_entities(document(DOSE, DRUG).entities, lambda each: replace(each, label=each.label.upper()))
    assert changed[1].relations == (Relation("dose", changed[0]),)


def test_repeats_of_an_entity_keep_what_each_says():
    first = RASH | {"attributes": {"negated": True}, "relations": [{"label": "of", "to": 0}]}
    second = RASH | {"attributes": {"past": True}, "relations": [{"label": "after", "to": 0}]}
    _, rash = document(DOSE, first, second).entities
    assert rash.attributes == {"negated": True, "past": True}
    assert [each.label for each in rash.relations] == ["of", "after"]


def test_a_key_with_our_name_and_another_form_is_kept():
    row = RASH | {"link": "https://example.org/rash", "attributes": ["red"], "value": 3}
    assert document(row).to_row()["entities"] == [row]


@pytest.mark.parametrize("relation", [{"label": "dose", "to": 1}, {"label": "dose", "to": -1}, {"to": 0}])
def test_a_relation_that_leads_nowhere_is_refused(relation):
    with pytest.raises(BartNerError, match="each relation of entity 1 needs"):
        document(RASH | {"relations": [relation]})


def test_a_prediction_is_written_with_its_text_and_four_decimals():
    found = Document("a", TEXT, (Entity("dose", ((5, 6), (13, 20)), 0.123456),))
    assert found.to_row()["entities"] == [
        {"label": "dose", "spans": [[5, 6], [13, 20]], "text": "5 aspirin", "score": 0.1235}
    ]
