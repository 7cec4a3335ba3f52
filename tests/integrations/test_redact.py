import json
from datetime import date

import pyarrow as pa
import pytest
import spacy
from presidio_analyzer import AnalyzerEngine, RecognizerRegistry
from presidio_analyzer.nlp_engine import SpacyNlpEngine
from pyarrow import parquet

from bartner_hf.inference.job import Job
from bartner_hf.integrations.presidio import BartNerRecognizer


@pytest.fixture
def redact(bartner, run):
    return lambda *arguments: bartner("redact", "--model", run, "--labels", "place,email", *arguments)


def test_a_text(redact):
    assert redact("Off to Bern").out == "Off to [PLACE]\n"
    assert "[EMAIL_1]" in redact("Write to ann@mail.example", "--numbered").out


def test_a_folder_is_copied_in_its_own_formats(redact, tmp_path):
    files = {
        "a.txt": "Off to Bern\r\n",
        "deep/b.csv": '\ufeffid;Text;city\r\n007;Off to Bern;"a;b"\r\n',
        "c.jsonl": '{"n": 1, "text": "Off to Bern", "entities": "mine"}\n',
        "d.json": '[\n{"text": "Off to Bern"}\n]\n',
    }
    (tmp_path / "in" / "deep").mkdir(parents=True)
    for name, content in (files | {"a.ann": "T1\tplace 7 11\tBern\n"}).items():
        (tmp_path / "in" / name).write_bytes(content.encode())
    outcome = redact("--input", tmp_path / "in", "--output", out := tmp_path / "out")
    copied = {str(file.relative_to(out)): file.read_bytes().decode() for file in out.rglob("*.*")}
    assert copied == {name: content.replace("Bern", "[PLACE]") for name, content in files.items()}
    assert ".ann files, which are not read" in outcome.err


def test_parquet_keeps_its_types_and_a_bad_row_is_left_out_aloud(redact, tmp_path):
    table = pa.table({"day": [date(2020, 1, 1), date(2020, 1, 2)], "body": [None, "Off to Bern"]})
    parquet.write_table(table, source := tmp_path / "in.parquet")
    outcome = redact("--input", source, "--text-column", "body", "--output", tmp_path / "out.parquet")
    assert (outcome.status, "1 rejected" in outcome.err) == (3, True)
    assert parquet.read_table(tmp_path / "out.parquet").to_pylist() == [
        {"day": date(2020, 1, 2), "body": "Off to [PLACE]"}
    ]


def test_a_stopped_job_holds_no_personal_data_and_carries_on(redact, tmp_path, monkeypatch):
    (source := tmp_path / "in.txt").write_text("Off to Bern\n\n" * 10)
    arguments, add = (
        ("--input", source, "--from", "lines", "--output", tmp_path / "out.txt", "--batch-size", 1),
        Job.add,
    )

    def add_and_stop(job, chunk):
        add(job, chunk)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Job, "add", add_and_stop)
        assert redact(*arguments).status == 130
    assert "[PLACE]" in (held := (tmp_path / "out.txt.partial").read_text())
    assert "Bern" not in held
    assert "these changed: --numbered" in redact(*arguments, "--numbered").err
    assert "carrying on after 4" in redact(*arguments).err
    assert (tmp_path / "out.txt").read_text() == "Off to [PLACE]\n\n" * 10


def test_outputs_that_cannot_be(redact, tmp_path):
    (source := tmp_path / "in.csv").write_text("text\nOff to Bern\n")
    assert "would replace the input" in redact("--input", source, "--output", source, "--overwrite").err
    assert "its input's format" in redact("--input", source, "--output", tmp_path / "out.parquet").err
    redact("--input", source, "--output", tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {"text": "Off to [PLACE]"}


def test_a_closed_model_must_have_the_labels(bartner, checkpoint):
    outcome = bartner("redact", "--model", checkpoint, "--labels", "planet", "Mars")
    assert (outcome.status, outcome.out, "no label 'planet'" in outcome.err) == (1, "", True)


def test_presidio_uses_the_model(run):
    engine = SpacyNlpEngine()
    engine.nlp = {"en": spacy.blank("en")}
    registry = RecognizerRegistry([BartNerRecognizer(run, {"LOCATION": "place", "FINDING": "finding"})])
    found = AnalyzerEngine(registry, nlp_engine=engine).analyze("knee pain in Oslo", "en", ["LOCATION"])
    assert [(each.entity_type, each.start, each.end) for each in found] == [("LOCATION", 13, 17)]
