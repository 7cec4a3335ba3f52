import json
from dataclasses import replace

import numpy as np
import pytest

from bartner_hf.evaluation import prediction_rows, read_predictions
from bartner_hf.evaluation.predictions import is_predictions_file
from bartner_hf.evaluation.records import attach_entities
from bartner_hf.model.entities import Document, Entity
from bartner_hf.model.errors import BartNerError
from tests.evaluation.builders import sentence

RAW = Document("raw", "Left knee pain and swelling.", (Entity("Condition", ((0, 9), (19, 27))),))


@pytest.fixture
def documents_from_rows(tmp_path):
    def read(rows, gold):
        (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return read_predictions(tmp_path / "rows.jsonl", gold)

    return read


def test_rows_hold_no_text_and_come_back_whole(documents_from_rows):
    inside_a_word = replace(sentence("3"), entities=(Entity("ADR", ((1, 2),)),))
    documents = [sentence("1", ("ADR", [0, 1, 4], 0.5)), sentence("2"), inside_a_word, RAW]
    rows = list(prediction_rows(documents))
    assert rows == [
        {"entities": [{"label": "ADR", "words": [0, 1, 4]}]},
        {"entities": []},
        {"entities": [{"label": "ADR", "spans": [[1, 2]]}]},
        {"entities": [{"label": "Condition", "spans": [[0, 9], [19, 27]]}]},
    ]
    gold = [replace(document, entities=(Entity("Other", ((0, 1),)),)) for document in documents]
    assert documents_from_rows(rows, gold) == documents


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"entities": [{"label": "X", "words": [8]}]}', "entity 1 points at word 8 but the record has 8 words"),
        ('{"entities": [{"label": "X", "words": [-1]}]}', "points at word -1"),
        ('{"entities": [{"label": "X", "words": []}]}', "covers no text"),
        ('{"entities": [{"label": "X", "words": [1.5]}]}', "a word of entity 1 must be a whole number"),
        ('{"entities": [{"label": "X", "spans": [[0, 99]]}]}', "ends at 99"),
        (
            '{"entities": [{"label": "X", "spans": [0, 1]}]}',
            "the offsets of entity 1 must be pairs of a start and an end",
        ),
        (
            '{"entities": [{"label": "X", "words": [0], "score": "high"}]}',
            "the score of entity 1 must be a finite number",
        ),
        ('{"entities": [{"words": [0]}]}', "the label of entity 1 is missing"),
        ('{"entities": [{"label": " ", "words": [0]}]}', "entity 1 has an empty label"),
        ('{"entities": [{"label": "X"}]}', '"spans" of entity 1 is missing'),
        ("[]", "expected a list of entities"),
        ('{"entities": [', "not valid JSON"),
    ],
)
def test_a_damaged_row_names_file_line_and_cause(tmp_path, line, message):
    path = tmp_path / "p.jsonl"
    path.write_text(f'\ufeff{{"entities": []}}\r\n\r\n{line}', encoding="utf-8")
    assert is_predictions_file(path)
    with pytest.raises(BartNerError, match=f"p.jsonl:3: .*{message}"):
        read_predictions(path, [sentence("1"), sentence("2")])


def test_rows_for_another_corpus_are_refused(documents_from_rows):
    rows = [{"entities": [{"label": "X", "words": [0]}]}]
    with pytest.raises(BartNerError, match="1 rows for 2 gold records"):
        documents_from_rows(rows, [sentence("1"), sentence("2")])
    with pytest.raises(BartNerError, match="the gold is raw text"):
        documents_from_rows(rows, [RAW])


@pytest.mark.parametrize("number", [np.int64, float])
def test_offsets_and_scores_may_be_as_numpy_and_pandas_give_them(number):
    spans = ((number(0), number(9)), (number(19), number(27)))
    for score, read in ((np.float32(0.5), 0.5), (np.nan, None)):
        found = attach_entities(RAW, [{"label": "Condition", "spans": spans, "score": score}])
        assert found == RAW and found.entities[0].score == read
        assert type(found.entities[0].start) is int


def test_a_pipelines_result_keeps_its_further_keys():
    drug = {"entity_group": "drug", "word": "pain", "start": 10, "end": 14, "spans": [[10, 14]], "page": 2}
    part = {"entity_group": "part", "spans": [[0, 9]], "attributes": {"negated": True}}
    first, second = attach_entities(RAW, [drug | {"relations": [{"label": "in", "to": 1}]}, part]).entities
    assert first.attributes == {"negated": True} and second.relations[0].to == first and second.extra == {"page": 2}
