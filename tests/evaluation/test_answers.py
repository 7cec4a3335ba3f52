import json

import pytest

from bartner_hf.corpora import write_documents
from bartner_hf.evaluation import prediction_rows, read_predictions, score_documents
from bartner_hf.evaluation.metric import BartNerMetric
from bartner_hf.model.entities import Document
from tests.evaluation.builders import counts

TEXT = "a b c d e f"


def document(*entities):
    """Each entity is its label, its letter, and its further keys."""
    rows = [{"label": label, "spans": [[at := TEXT.index(word), at + 1]], **keys} for label, word, keys in entities]
    return Document.from_row({"id": "1", "text": TEXT, "entities": rows})


def to(*relations):
    return {"relations": [{"label": label, "to": place, "score": 0.5} for label, place in relations]}


def link(id):
    return {"link": id and {"id": id}}


GOLD = document(
    ("problem", "a", {"attributes": {"negated": True, "POLARITY": "NEG"}} | link("D1")),
    ("problem", "b", {"attributes": {"negated": True}} | link("D2|D3")),
    ("drug", "c", {"attributes": {"POLARITY": "POS"}} | to(("dose", 3), ("treats", 0), ("treats", 1)) | link("C++")),
    ("dose", "d", link(None)),
    ("dose", "e", {}),
)
FOUND = document(
    ("problem", "a", {"attributes": {"negated": True, "POLARITY": "POS"}} | link(None)),
    ("drug", "b", {"attributes": {"negated": True}} | link("D2")),  # the wrong label
    ("drug", "c", {"attributes": {"negated": False}} | to(("treats", 0), ("treats", 1)) | link("C")),
    ("dose", "d", to(("dose", 2)) | link(None)),  # the wrong direction
    ("dose", "e", link("X")),
)


def by_name(section):
    return {name: counts(row) for name, row in section["per_label"].items()}


def test_an_attribute_is_right_with_its_entity_and_its_value():
    section = score_documents([GOLD], [FOUND])["attributes"]
    assert by_name(section) == {"negated": (1, 1, 1), "POLARITY=NEG": (0, 0, 1), "POLARITY=POS": (0, 1, 1)}
    assert counts(section) == (1, 2, 3)


def test_a_relation_needs_both_entities_their_labels_and_its_direction():
    assert by_name(score_documents([GOLD], [FOUND])["relations"]) == {"dose": (0, 1, 1), "treats": (1, 1, 1)}


def test_given_leaves_out_the_entities_that_one_side_lacks():
    report = score_documents([GOLD], [FOUND], given=True)
    assert by_name(report["relations"])["treats"] == by_name(report["attributes"])["negated"] == (1, 0, 0)
    assert counts(report) == (4, 1, 1)


def test_a_relation_to_a_label_that_is_left_out_is_not_scored():
    assert by_name(score_documents([GOLD], [FOUND], labels=["drug", "dose"])["relations"]) == {
        "dose": (0, 1, 1),
        "treats": (0, 1, 0),
    }


def test_links_are_judged_where_the_gold_has_one_or_null():
    links = score_documents([GOLD], [FOUND])["links"]
    assert counts(links) == (0, 2, 3) and (links["accuracy"], links["judged"]) == (1 / 3, 3)


@pytest.mark.parametrize(("id", "right"), [("D3", 1), ("D9+D2", 1), ("D9|D3", 1), ("D23", 0)])
def test_one_shared_id_is_enough(id, right):
    assert score_documents([GOLD], [document(("problem", "b", link(id)))])["links"]["accuracy"] == right


def test_a_gold_without_them_gets_no_such_sections():
    assert not {"attributes", "relations", "links"} & set(score_documents([document(("drug", "c", {}))], [FOUND]))


def test_predictions_without_text_and_the_metric_give_the_same_report(tmp_path):
    (path := tmp_path / "found.jsonl").write_text(json.dumps(next(prediction_rows([FOUND]))))
    assert "score" not in path.read_text()
    report = score_documents([GOLD], [FOUND])
    assert score_documents([GOLD], read_predictions(path, [GOLD])) == report
    assert BartNerMetric(cache_dir=str(tmp_path)).compute(predictions=[FOUND], references=[GOLD]) == report


def test_the_command_prints_a_row_for_each(bartner, tmp_path):
    for name, each in (("gold.jsonl", GOLD), ("found.jsonl", FOUND)):
        write_documents([each], tmp_path / name)
    out = bartner("score", tmp_path / "gold.jsonl", tmp_path / "found.jsonl", "--given").out
    rows = [line.split() for line in out.splitlines()]
    assert ["treats", "100.00", "100.00", "100.00", "1", "0", "0"] in rows and "POLARITY=NEG" in out
    assert "Of 3 right entities, 33.33% have the right link" in out
