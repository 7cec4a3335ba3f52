import json

import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.corpora import read_documents
from tests.corpora.views import read

TEXT = "We saw New York"
WORDS = TEXT.split()
REGION = {"start": 7, "end": 15, "text": "New York", "labels": ["LOC"]}
RESULT = {"type": "labels", "to_name": "text", "value": REGION}
RECORDS = {
    "jsonl": {"text": TEXT, "entities": [{"label": "LOC", "spans": [[7, 10], [11, 15]]}]},
    "tags": {"tokens": WORDS, "ner_tags": ["O", "O", "B-LOC", "I-LOC"]},
    "tags without prefixes": {"words": WORDS, "ner": ["O", "O", "LOC", "LOC"]},
    "w2ner": {"sentence": WORDS, "ner": [{"index": [2, 3], "type": "LOC"}]},
    "gliner": {"tokenized_text": WORDS, "ner": [[2, 3, "LOC"]]},
    "spacy": [TEXT, {"entities": [[7, 15, "LOC"]]}],
    "dygie": {"sentences": [WORDS], "ner": [[[2, 3, "LOC"]]]},
    "entity-mentions": {"tokens": WORDS, "entity_mentions": [{"start": 2, "end": 4, "entity_type": "LOC"}]},
    "entity-mentions of SpERT": {"tokens": WORDS, "entities": [{"start": 2, "end": 4, "type": "LOC"}]},
    "label-studio": {"data": {"text": TEXT}, "annotations": [{"result": [RESULT]}]},
    "label-studio JSON-MIN": {"note": TEXT, "ner": [REGION]},
    "prodigy": {"text": TEXT, "spans": [{"start": 7, "end": 15, "token_end": 3, "label": "LOC"}], "answer": "accept"},
    "doccano": {"text": TEXT, "label": [[7, 15, "LOC"]]},
    "doccano with ids": {"text": TEXT, "entities": [{"id": 0, "start_offset": 7, "end_offset": 15, "label": "LOC"}]},
}


@pytest.mark.parametrize("name", RECORDS)
def test_each_format_by_content_and_by_name(save, name):
    path = save([RECORDS[name]])
    assert read(path) == read(path, format=name.split()[0]) == [(TEXT, ["LOC: New York"])]


def damaged(value):
    """Every copy of a JSON value with one of its parts replaced by something of another kind."""
    yield from (None, -1, 1e99, "x", [], [[]], {}, True)
    if isinstance(value, dict):
        yield from (value | {key: part} for key in value for part in damaged(value[key]))
    if isinstance(value, list):
        yield from ([*value[:n], part, *value[n + 1 :]] for n in range(len(value)) for part in damaged(value[n]))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", RECORDS)
def test_no_damage_gives_anything_but_a_message_with_the_line(save, name):
    for record in damaged(RECORDS[name]):
        path = save([RECORDS[name], record])
        for format in (None, name.split()[0]):
            try:
                read(path, format=format)
            except BartNerError as error:
                assert str(error).startswith(f"{path}:2: ")


@pytest.mark.parametrize(
    "dump",
    [json.dumps, lambda rows: json.dumps(rows, indent=2), lambda rows: "".join(json.dumps(r, indent=2) for r in rows)],
)
def test_json_in_any_layout(save, dump):
    assert read(save(dump([RECORDS["doccano"]] * 2))) == [(TEXT, ["LOC: New York"])] * 2


def test_a_record_in_an_array_is_named_by_line_and_number(save):
    path = save('[\n{"text": "a"},\n{"text": "b", "label": [[0, 5, "X"]]}\n]')
    with pytest.raises(BartNerError, match="my.txt:3: record 2: entity 1 ends at 5 but the text has 1 characters"):
        read(path)
    with pytest.raises(BartNerError, match="cut short"):
        read(save('[\n{"text": "a"},\n'))


def test_a_line_that_is_not_json_is_named_or_skipped(save):
    path = save('{"text": "a"\n{"text": "b"}\n')
    with pytest.raises(BartNerError, match="my.txt:1: not valid JSON at column 13"):
        read(path)
    with pytest.warns(BartNerWarning, match="skipped: 1 "):
        assert [(d.id, d.text) for d in read_documents(path, skip_bad=True)] == [("2", "b")]
    with pytest.raises(BartNerError, match="all 1 records are damaged"):
        read(save('{"txt": "a"}'), skip_bad=True)


def test_dygie_counts_in_the_document_and_biaffine_in_the_sentence(save):
    sentences = {"doc_key": "d", "sentences": [["Hi", "."], ["Oslo", "won"]]}
    dygie = read_documents(save([sentences | {"ner": [[], [[2, 2, "LOC"]]]}]))
    assert dygie == read_documents(save([sentences | {"ners": [[], [[0, 0, "LOC"]]]}]))
    assert [(d.id, d.document, len(d.entities)) for d in dygie] == [("1", "d", 0), ("2", "d", 1)]


def test_offsets_that_could_count_words_or_characters_name_the_choices(save):
    path = save([{"text": TEXT, "tokens": WORDS, "entities": [{"start": 0, "end": 2, "label": "X"}]}])
    with pytest.raises(BartNerError, match="--from entity-mentions.*--from prodigy"):
        read(path)
    assert read(path, format="entity-mentions")[0][1] == ["X: We saw"]
    assert read(path, format="prodigy")[0][1] == ["X: We"]


def test_rejected_and_skipped_tasks_are_not_negatives(save):
    skipped = {"data": {"text": TEXT}, "annotations": [{"was_cancelled": True, "result": []}]}
    with pytest.warns(BartNerWarning) as notices:
        assert len(read(save([RECORDS["prodigy"] | {"answer": "reject"}, skipped, RECORDS["prodigy"]]))) == 1
    assert ["left out: 1 " in str(notice.message) for notice in notices] == [True, True]


def test_label_studio_prefers_the_ground_truth(save):
    task = {"data": {"text": TEXT}, "annotations": [{"ground_truth": True, "result": [RESULT]}, {"result": []}]}
    with pytest.warns(BartNerWarning, match="several annotations"):
        assert read(save([task]))[0][1] == ["LOC: New York"]


def test_annotations_of_an_unknown_shape_are_not_dropped_in_silence(save):
    with pytest.warns(BartNerWarning, match="read as bare text"):
        read(save([{"text": TEXT, "mentions": [{"from": 7, "to": 15}]}]))


def test_other_keys_are_kept(save):
    row = {"id": "a", "text": TEXT, "entities": [], "ward": {"floor": 2}, "label": "urgent"}
    assert read_documents(save([row]))[0].to_row() == row
