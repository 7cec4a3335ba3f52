from uuid import UUID

import datasets
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from datasets import ClassLabel, Dataset, DatasetDict, Features, List, Value

from bartner_hf import BartNerError
from bartner_hf.corpora import load_corpus, read_documents, read_splits
from tests.corpora.views import read

LABELS = ["Side effect", "B-cell", "drug", "Drug", "A/B"]
NAMES = ["O", *(f"B-{label}" for label in LABELS)]
ROWS = {"tokens": [list("abcdef")], "ner_tags": [[0, 1, 2, 3, 4, 5]]}
EXPECTED = [("a b c d e f", [f"{label}: {word}" for label, word in zip(LABELS, "bcdef", strict=True)])]


@pytest.fixture
def named():
    features = Features({"tokens": List(Value("string")), "ner_tags": List(ClassLabel(names=NAMES))})
    return Dataset.from_dict(ROWS, features=features)


def test_strings_and_class_labels_agree_and_bare_integers_ask_for_names(named):
    assert read(named) == read(Dataset.from_dict(ROWS | {"ner_tags": [NAMES]})) == EXPECTED
    with pytest.raises(BartNerError, match="integers without names.*--tag-names"):
        load_corpus(Dataset.from_dict(ROWS))
    assert read(Dataset.from_dict(ROWS), tag_names=NAMES) == EXPECTED


def test_parquet_and_saved_datasets_keep_their_names(named, tmp_path):
    named.to_parquet(tmp_path / "rows")
    DatasetDict(train=named, validation=named).save_to_disk(tmp_path / "saved")
    assert read(tmp_path / "rows") == read(tmp_path / "saved/train") == read(named.with_format("numpy")) == EXPECTED
    assert list(read_splits(tmp_path / "saved")) == ["train", "dev"]


def test_other_column_names(named):
    renamed = named.rename_columns({"tokens": "mots", "ner_tags": "fine"})
    with pytest.raises(BartNerError, match="row 0: no known format has these keys: mots, fine.*--columns"):
        read(renamed)
    assert read(renamed, columns=["mots", "fine"]) == EXPECTED


def test_spans_stored_as_an_object_of_lists():
    dataset = Dataset.from_list([{"text": "In Oslo", "entities": {"start": [3], "end": [7], "label": ["LOC"]}}])
    assert read(dataset) == [("In Oslo", ["LOC: Oslo"])]


def test_only_a_hub_id_goes_to_the_hub(named, monkeypatch):
    asked = []
    monkeypatch.setattr(datasets, "load_dataset", lambda *name: asked.append(name) or DatasetDict(validation=named))
    assert list(load_corpus("someone/corpus:en")) == ["dev"]
    for mistyped in ("corpus", "absent/train.jsonl", "a/b/c"):
        with pytest.raises(BartNerError, match="no such file or folder$"):
            load_corpus(mistyped)
    assert asked == [("someone/corpus", "en")]


def test_types_do_not_depend_on_where_the_entities_are(save, tmp_path):
    save([{"text": "Fine", "label": []}] * 1500 + [{"text": "Oslo", "label": [[0, 4, "LOC"]]}], "train.jsonl")
    save([{"text": "Fine", "label": []}], "test.jsonl")
    corpus = load_corpus(tmp_path)
    assert corpus["train"].features == corpus["test"].features
    assert corpus["train"][1500] == {"id": "1501", "text": "Oslo", "entities": [{"label": "LOC", "spans": [[0, 4]]}]}


def test_rows_are_the_projects_own_and_read_back(save, tmp_path):
    entity = {"label": "LOC", "spans": [[0, 4]], "text": "Oslo", "score": 0.97}
    shared = {"text": "Oslo", "entities": [entity], "words": [[0, 4]], "document": "d", "ward": 3}
    rows = [shared | {"id": "a", "meta": "1"}, shared | {"id": "b", "meta": {"x": [1]}}]
    dataset = load_corpus(save(rows))
    dataset.to_parquet(tmp_path / "rows.parquet")
    assert list(dataset) == rows
    for source in (dataset, tmp_path / "rows.parquet"):
        assert [document.to_row() for document in read_documents(source)] == rows


def test_parquet_columns_that_datasets_has_no_feature_for_are_kept(named, tmp_path):
    table = named.data.table.append_column("votes", pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int8())))
    table = table.append_column("key", pa.array([UUID(int=7).bytes], pa.uuid()))
    pq.write_table(table, path := tmp_path / "rows.parquet")
    assert read(path) == EXPECTED
    assert (load_corpus(path)[0]["votes"], load_corpus(path)[0]["key"]) == ([["a", 1]], str(UUID(int=7)))


@pytest.mark.parametrize(
    "annotation",
    [
        {"entities": [{"label": "LOC", "spans": [[0, 4]]}]},
        {"entities": [{"label": "LOC", "start": 0, "end": 4}]},
        {"entities": [[0, 4, "LOC"]]},
        {"label": [[0, 4, "LOC"]]},
    ],
)
def test_a_list_of_records_is_read_whatever_keys_the_first_has(annotation):
    bare, annotated = read_documents([{"text": "Rain"}, {"text": "Oslo"} | annotation])
    assert not bare.entities and [(each.label, each.spans) for each in annotated.entities] == [("LOC", ((0, 4),))]
