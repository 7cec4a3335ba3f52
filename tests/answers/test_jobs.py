"""Attributes, relations and given entities in `bartner tag`, `bartner inspect`, `datasets` and Ray Data."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from datasets import Dataset
from openpyxl import load_workbook

from bartner_hf import load_pipeline
from bartner_hf.corpora import read_documents, write_documents
from bartner_hf.corpora.audit import audit
from bartner_hf.inference.features import with_entities
from tests.answers.conftest import described


@pytest.fixture(scope="module")
def model(closed, tmp_path_factory):
    closed.save_pretrained(folder := tmp_path_factory.mktemp("closed"))
    return folder


@pytest.fixture
def tag(bartner, model, documents, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("\n".join(each.text for each in documents))
    return lambda *more: bartner("tag", "--model", model, "--backend", "torch", *more)


def said(document):
    return [
        (each, {k: v for k, v in each.attributes.items() if v}, set(each.relations or ())) for each in document.entities
    ]


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet"])
def test_a_job_writes_what_the_model_learned(tag, documents, name):
    assert tag("--input", "in.txt", "--from", "lines", "--output", name).status == 0
    assert list(map(said, read_documents(name))) == list(map(said, documents))


def test_a_table_has_a_column_for_each(tag):
    asked = ("--attributes", "negated", "--relations", "felt in")
    tag("--input", "in.txt", "--from", "lines", "--output", "out.xlsx", *asked)
    names, *rows = load_workbook("out.xlsx").active.values
    assert names[-2:] == ("negated", "felt in")
    cells = [(row[2], *row[-2:]) for row in rows]
    assert cells[0] == ("knee pain", True, None) and ("pain", False, "Bern") in cells


def test_the_columns_do_not_depend_on_what_was_found(tag):
    for name in ("parquet", "csv"):
        tag("Nothing happened.", "--output", f"none.{name}")
        tag("--input", "in.txt", "--from", "lines", "--output", f"some.{name}")
    assert pq.read_schema("none.parquet") == pq.read_schema("some.parquet")
    assert len({Path(name).read_bytes().splitlines()[0] for name in ("none.csv", "some.csv")}) == 1


@pytest.mark.parametrize(("name", "format"), [("in.jsonl", None), ("in.parquet", None), ("brat", "brat")])
def test_given_entities_stay_and_are_asked_about(tag, name, format):
    given = described("no knee pain and swelling", ("Finding", "knee pain"), ("Place", "and"))
    write_documents([given.from_row(given.to_row() | {"id": "a"})], name, format=format)
    outcome = tag("--input", name, "--given", "--attributes", "negated")
    entities = json.loads(outcome.out)["entities"]
    assert [(each["label"], each["spans"]) for each in entities] == [("Finding", [[3, 12]]), ("Place", [[13, 16]])]
    assert entities[0]["attributes"] == {"negated": True} and "replaced" not in outcome.err


def test_what_cannot_be_answered_is_said_before_any_output(tag, tmp_path):
    assert "has no attribute 'family'" in tag("--input", "in.txt", "--attributes", "family", "--output", "out").err
    assert "a text has none" in tag("--given", "bad cramps").err
    assert "no list of entities for --given" in tag("--given", "--input", "in.txt").err
    assert not (tmp_path / "out").exists()


def test_inspect_counts_them_and_the_relations_out_of_reach(bartner, closed, model, documents, tmp_path):
    text = f"cramps {'and ' * 600}in Oslo"
    far = described(text, ("Finding", "cramps"), ("Place", "Oslo"), relations=[(0, "felt in", 1)])
    report = audit({"train": [*documents, far]}, closed.processor)
    assert report["attributes"] == {"negated": 3, "grade=high": 1, "grade=low": 1}
    assert (report["relations"], report["relations_out_of_reach"]) == ({"felt in": 3, "after": 1}, 1)
    write_documents([*documents, far], tmp_path / "in.jsonl")
    out = bartner("inspect", tmp_path / "in.jsonl", "--model", model).out
    assert all(each in out for each in ("grade=high", "felt in", "relations out of reach"))


def test_map_keeps_them_when_the_first_rows_have_no_entities(model, documents):
    ner = load_pipeline(model, backend="torch")
    dataset = Dataset.from_dict({"text": [each.text for each in reversed(documents)]})
    features = with_entities(dataset.features, ner=ner)
    tagged = dataset.map(lambda row: {"entities": ner(row["text"])}, features=features, writer_batch_size=1)
    assert list(tagged["entities"]) == [ner(text) for text in dataset["text"]]


def test_ray_data_gives_one_schema_and_takes_given_entities(model, documents, tmp_path):
    pytest.importorskip("ray")
    from bartner_hf.inference.ray_data import RayTagger

    tagger = RayTagger(model, backend="torch")
    empty, full = (tagger(pa.table({"text": [documents[at].text]})) for at in (-1, 0))
    assert empty.schema == full.schema and full["entities"][0].as_py()[0]["attributes"]["negated"] is True
    pq.write_table(full, tmp_path / "out.parquet")
    table = pa.table({"text": [documents[0].text], "entities": [[{"label": "Finding", "spans": [[3, 12]]}]]})
    [entity] = RayTagger(model, backend="torch", given=True)(table)["entities"][0].as_py()
    assert entity["attributes"]["negated"] is True
