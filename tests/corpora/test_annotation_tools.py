"""Which tasks and which of their annotations count, in the exports of Label Studio and Prodigy."""

import csv
import io
import json

import pytest

from bartner_hf import BartNerError
from bartner_hf.corpora import read_documents
from tests.corpora.views import read, read_with_notices

TEXT = 'Anna left,\r\n"at once".'
ANNA = (TEXT, ["PER: Anna"])


def region(label):
    return {"start": 0, "end": 4, "text": "Anna", "labels": [label]}


def annotation(label, **keys):
    return {"result": [{"type": "labels", "to_name": "text", "value": region(label)}], **keys}


def row(id, label, created_at="2024-05-02T10:00:00.5Z", **keys):
    regions = {"label": [region(label)]} if label else {}
    return {"id": id, "text": TEXT, **regions, "annotator": 1, "annotation_id": 7, "created_at": created_at} | keys


def as_table(rows, delimiter=","):
    stream = io.StringIO()
    names = sorted({name for record in rows for name in record})
    table = csv.DictWriter(stream, names, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    table.writeheader()
    table.writerows({key: json.dumps(v) if isinstance(v, list) else v for key, v in record.items()} for record in rows)
    return stream.getvalue()


@pytest.mark.parametrize("dump", [json.dumps, as_table, lambda rows: as_table(rows, "\t")])
def test_a_flat_export_gives_one_document_for_each_annotated_task(save, dump):
    rows = [row(1, "PER"), row(2, None), row(3, None, annotation_id=None), row(1, "OLD", "2024-05-02T11:00:00+02:00")]
    path = save(dump(rows))
    documents, notices = read_with_notices(path)
    assert documents == read_with_notices(path, format="label-studio")[0] == [ANNA, (TEXT, [])]
    assert "nobody has annotated, left out: 1 " in notices and "read from the newest: 1 " in notices
    with pytest.warns(match="read from the newest"):
        assert [document.id for document in read_documents(path, keep_unannotated=True)] == ["1", "2", "3"]


def test_a_table_finds_its_text_and_regions_under_any_names(save):
    rows = [{"note": TEXT, "names": [region("PER")]}, {"note": "Fine"}]
    path = save(as_table([record | {"annotator": "a@b", "annotation_id": 1, "lead_time": 2.5} for record in rows]))
    assert read(path) == read(path, format="csv") == [ANNA, ("Fine", [])]


def test_a_table_that_was_edited_in_a_spreadsheet(save):
    table = as_table([row(1, "PER"), row(2, None, annotation_id=None), row(3, None) | {"label": "see above"}])
    documents, notices = read_with_notices(save(table.replace("annotation_id", "Annotation ID")))
    assert documents == [ANNA, (TEXT, [])]
    assert 'rows whose "label" is no list of entities: 1 ' in notices
    with pytest.raises(BartNerError, match='"text" is missing'):
        read(save(table + "Total,3,,,,\n"))


def test_a_cell_that_was_cut_short_names_its_line(save):
    with pytest.raises(BartNerError, match='my.txt:2: "label" .* cut short'):
        read(save(as_table([row(1, "PER")]).replace("]}]", "")))


@pytest.mark.parametrize("times", [("2024-05-02T10:00:00.5Z", "2024-05-02T10:00:00Z"), (1_000_000_000, 999_999_999)])
def test_the_newest_annotation_counts_wherever_it_stands(save, times):
    both = [annotation("PER", created_at=times[0]), annotation("OLD", created_at=times[1])]
    tasks = [{"data": {"text": TEXT}, "annotations": order} for order in (both, both[::-1])]
    assert read_with_notices(save(tasks))[0] == [ANNA, ANNA]


@pytest.mark.parametrize(
    "keys",
    [
        {"annotations": []},
        {"annotations": [], "predictions": [{"result": []}]},
        {"completions": [{"skipped": True, "result": []}]},
        {"skipped": True, "annotations": [{"result": []}]},
    ],
)
def test_tasks_without_an_answer_are_not_gold_without_entities(save, keys):
    tasks = [{"data": {"text": "Bern"}} | keys, {"data": {"text": TEXT}, "annotations": [annotation("PER")]}]
    documents, notices = read_with_notices(save(tasks))
    assert documents == [ANNA]
    assert "left out: 1 " in notices


@pytest.mark.parametrize(
    "address", ["/data/upload/3/my notes.txt", "/data/local-files/?d=a.txt", "s3://b/a", "https://example.com/a.txt"]
)
def test_the_address_of_a_file_is_not_a_text(save, address):
    task = {"data": {"text": address}, "annotations": [annotation("PER")]}
    for record in (task, row(1, None, text=address)):
        with pytest.raises(BartNerError, match="my.txt:1: the export has no text"):
            read(save([record]))


def test_the_answers_to_one_prodigy_input_add_up(save):
    def answer(start, label, **keys):
        spans = [{"start": start, "end": start + 4, "label": label}]
        return {"text": "Anna left Oslo", "_input_hash": 5, "spans": spans, "answer": "accept"} | keys

    save(
        [answer(0, "PER"), answer(0, "LOC", text="Bern", _input_hash=6), answer(5, "X", answer="reject")], "all/1.jsonl"
    )
    documents, notices = read_with_notices(save([answer(10, "LOC")], "all/2.jsonl").parent)
    assert documents == [("Anna left Oslo", ["PER: Anna", "LOC: Oslo"]), ("Bern", ["LOC: Bern"])]
    assert "several annotations, merged: 1 " in notices


def test_keys_that_a_tool_left_in_other_formats_change_nothing(save):
    own = {"text": "Anna", "entities": [], "_input_hash": 5, "annotation_id": None}
    assert len(read(save([own, own]))) == 2
    assert read(save([{"text": "Anna", "label": [[0, 4, "PER"]], "annotation_id": 7}])) == [("Anna", ["PER: Anna"])]


def test_tasks_that_nobody_annotated_are_still_tagged(save, bartner, checkpoint):
    path = save(json.dumps([{"id": 4, "data": {"text": "Bern"}, "annotations": []}]), "tasks.json")
    row = json.loads(bartner("tag", "--model", checkpoint, "--input", path).out)
    assert (row["id"], row["text"]) == ("4", "Bern")
