import json
from datetime import date

import pyarrow as pa
import pytest
from pyarrow import parquet

from bartner_hf.inference.job import Job


@pytest.fixture
def redact(bartner, checkpoint):
    """With a label that needs no model, since the tiny one finds places in every text that it does not know."""
    return lambda *arguments: bartner("redact", "--model", checkpoint, "--labels", "email", *arguments)


def test_a_text(bartner, checkpoint, redact):
    assert bartner("redact", "--model", checkpoint, "--labels", "place", "Off to Bern").out == "Off to [PLACE]\n"
    assert "[EMAIL_1]" in redact("Write to ann@mail.example", "--numbered").out


def test_a_folder_is_copied_in_its_own_formats(redact, tmp_path):
    files = {
        "a.txt": "Off to a@b.example\r\n",
        "deep/b.csv": '\ufeffid;Text;city\r\n007;Off to a@b.example;"1;2"\r\n',
        "c.jsonl": '{"n": 1, "text": "Off to a@b.example", "entities": "mine"}\n',
        "d.json": '[\n{"text": "Off to a@b.example"}\n]\n',
    }
    (tmp_path / "in" / "deep").mkdir(parents=True)
    for name, content in (files | {"a.ann": "T1\tplace 7 11\ta@b.example\n"}).items():
        (tmp_path / "in" / name).write_bytes(content.encode())
    outcome = redact("--input", tmp_path / "in", "--output", out := tmp_path / "out")
    copied = {str(file.relative_to(out)): file.read_bytes().decode() for file in out.rglob("*.*")}
    assert copied == {name: content.replace("a@b.example", "[EMAIL]") for name, content in files.items()}
    assert ".ann files, which quote the text" in outcome.err


def test_parquet_keeps_its_types_and_a_bad_row_is_left_out_aloud(redact, tmp_path):
    table = pa.table({"day": [date(2020, 1, 1), date(2020, 1, 2)], "body": ["x" * 99, "Off to a@b.example"]})
    parquet.write_table(table, source := tmp_path / "in.parquet")
    outcome = redact("--input", source, "--max-characters", 50, "--output", tmp_path / "out.parquet")
    assert (outcome.status, "1 rejected" in outcome.err) == (3, True)
    assert parquet.read_table(tmp_path / "out.parquet").to_pylist() == [
        {"day": date(2020, 1, 2), "body": "Off to [EMAIL]"}
    ]


def test_a_stopped_job_holds_no_personal_data_and_carries_on(redact, tmp_path, monkeypatch):
    (source := tmp_path / "in.txt").write_text("Off to a@b.example\n\n" * 10)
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
    assert "[EMAIL]" in (held := (tmp_path / "out.txt.partial").read_text())
    assert "a@b.example" not in held
    assert "these changed: --numbered" in redact(*arguments, "--numbered").err
    assert "carrying on after 4" in redact(*arguments).err
    assert (tmp_path / "out.txt").read_text() == "Off to [EMAIL]\n\n" * 10


def test_outputs_that_cannot_be(redact, tmp_path):
    (source := tmp_path / "in.csv").write_text("text\nOff to a@b.example\n")
    assert "would replace the input" in redact("--input", source, "--output", source, "--overwrite").err
    for name in ("out.parquet", "out.json", "out.xlsx"):
        assert redact("--input", source, "--output", tmp_path / name).status == 1
        assert not (tmp_path / name).exists()
    redact("--input", source, "--output", tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {"text": "Off to [EMAIL]"}


def test_no_column_passes_through(bartner, checkpoint, tmp_path):
    (source := tmp_path / "in.csv").write_text("id,phone,to,plan,body\n7,2-3456,ann@mail.example,=A1,Thanks\n")
    arguments = ("redact", "--model", checkpoint, "--labels", "phone,email", "--input", source, "--text-column", "body")
    assert bartner(*arguments).out.split()[1] == "7,[PHONE],[EMAIL],'=A1,Thanks"
    assert "7,2-3456,[EMAIL]," in bartner(*arguments, "--keep-columns", "Phone").out


def test_an_export_loses_its_nested_names_and_its_offsets(redact, tmp_path):
    span = {"value": {"start": 7, "end": 11, "text": "a@b.example", "labels": ["LOC"]}, "type": "labels"}
    task = {
        "data": {"text": "Off to a@b.example"},
        "annotations": [{"result": [span], "by": {"mail": "ann@mail.example"}}],
    }
    (source := tmp_path / "in.json").write_text(json.dumps([task]))
    assert json.loads(redact("--input", source).out) == [
        {"data": {"text": "Off to [EMAIL]"}, "annotations": [{"result": [], "by": {"mail": "[EMAIL]"}}]}
    ]


def test_a_number_keeps_its_digits(redact, tmp_path):
    (source := tmp_path / "in.jsonl").write_text('{"text": "Off to a@b.example", "n": 12345678901234567890.12}\n')
    redact("--input", source, "--output", copy := tmp_path / "out.jsonl")
    assert copy.read_text() == '{"text": "Off to [EMAIL]", "n": 12345678901234567890.12}\n'


def test_parquet_hides_nothing_in_its_metadata_or_its_dictionaries(redact, tmp_path):
    unused = pa.DictionaryArray.from_arrays(pa.array([0], pa.int32()), ["basic", "ann@mail.example"])
    table = pa.table(
        {"text": pa.array(["Off to a@b.example"], pa.string_view()), "plan": unused, "raw": [b"a@b.example"]}
    )
    schema = table.schema.set(1, table.schema.field(1).with_metadata({"by": "a@b.example"})).with_metadata(
        {"by": "a@b.example"}
    )
    for rows in (0, 1):
        parquet.write_table(table.cast(schema).slice(0, rows), source := tmp_path / f"in{rows}.parquet")
        assert redact("--input", source, "--output", path := tmp_path / f"out{rows}.parquet").status == 0
        copy = parquet.read_table(path)
        assert copy.schema.types == table.schema.types
        assert not copy.schema.metadata and not copy.schema.field("plan").metadata
    assert copy.to_pylist() == [{"text": "Off to [EMAIL]", "plan": "basic", "raw": None}]
    assert copy["plan"].chunk(0).dictionary.to_pylist() == ["basic"]


def test_file_names_change_and_stay_apart(redact, tmp_path):
    (source := tmp_path / "in").mkdir()
    for name in ("ann@mail.example.txt", "bob@mail.example.txt"):
        (source / name).write_text("Nothing happened.")
    outcome = redact("--input", source, "--output", copy := tmp_path / "out")
    assert {each.name for each in copy.iterdir()} == {"[EMAIL].txt", "[EMAIL]-2.txt"}
    assert "held personal data" in outcome.err
    (source / "bob@mail.example.txt").write_bytes(b"not UTF-8 \xff")
    assert redact("--input", source, "--output", copy, "--overwrite").status == 3
    assert [each.name for each in copy.iterdir()] == ["[EMAIL].txt"]


def test_a_reject_has_the_id_of_the_named_column(redact, tmp_path):
    (source := tmp_path / "in.csv").write_text("ticket,text\nA,Off to a@b.example\nB,Off to a@b.example and further\n")
    arguments = ("--input", source, "--text-column", "text", "--max-characters", 20, "--id-column")
    redact(*arguments, "ticket", "--output", tmp_path / "out.csv")
    assert json.loads((tmp_path / "out.csv.rejects.jsonl").read_text())["id"] == "B"
    assert 'no "tikcet" among the fields' in redact(*arguments, "tikcet").err


@pytest.mark.parametrize("label", ["ssn", "social security number", "US_SSN"])
def test_a_kind_has_several_names(bartner, checkpoint, label):
    outcome = bartner("redact", "--model", checkpoint, "--labels", f"{label},ip", "SSN 536-41-8827 from 203.0.113.9")
    assert outcome.out == f"SSN [{label.upper().replace(' ', '_')}] from [IP]\n"


MESSAGE = "From: a@b.example\nMIME-Version: 1.0\nContent-Transfer-Encoding: base64\n\nVG8gYUBiLmV4YW1wbGU=\n"


def test_e_mail_is_decoded_whatever_it_is_called(redact, tmp_path):
    (source := tmp_path / "saved").write_text(MESSAGE)
    assert redact("--input", source, "--from", "text").out.endswith("\n\nTo [EMAIL]\n")
    redact("--input", source, "--output", copy := tmp_path / "out.txt")
    assert copy.read_text() == "From: [EMAIL]\n\nTo [EMAIL]\n"


def test_a_folder_of_documents_ends_with_counts_and_what_was_left_out(redact, tmp_path):
    (source := tmp_path / "in").mkdir()
    (source / "a.mbox").write_text(f"From a@b.example Tue Mar  4 10:00:00 2025\n{MESSAGE}\n" * 2)
    (source / "b.html").write_text("<p>a@b.example<img src=a.png>")
    (source / "c.conll").write_text("To O\na@b.example B-MAIL\n")
    (source / "d.csv").write_text("to,plan\n")
    (source / "e.docx").write_text("a@b.example")
    outcome = redact("--input", source, "--output", copy := tmp_path / "out")
    assert sorted(each.name for each in copy.iterdir()) == ["a.mbox", "b.html", "c.conll.jsonl", "d.csv"]
    assert not any("b.example" in each.read_text() for each in copy.iterdir())
    assert (copy / "a.mbox").read_text().count("To [EMAIL]") == 2
    assert (copy / "d.csv").read_text() == "to,plan\n"
    assert (outcome.status, "left out of b.html: images" in outcome.err) == (3, True)
    assert outcome.err.endswith("removed: 6 EMAIL\n")


def test_a_file_whose_words_would_not_be_seen_is_left_out(redact, tmp_path):
    (source := tmp_path / "in").mkdir()
    for name, text in {"a.txt": "Fine", "b.doc": r"{\rtf1 a\'40b.example}", "c.svg": "<svg/>"}.items():
        (source / name).write_text(text)
    outcome = redact("--input", source, "--output", copy := tmp_path / "out")
    assert (outcome.status, [each.name for each in copy.iterdir()]) == (3, ["a.txt"])
    assert "RTF cannot be redacted" in outcome.err and "an image" in outcome.err


def test_no_pdf_is_written(redact, tmp_path):
    (source := tmp_path / "a.pdf").write_bytes(b"%PDF-1.4")
    assert "redacted as text" in redact("--input", source, "--output", tmp_path / "b.pdf").err


def test_the_report_is_private_and_stays_out_of_the_copy(redact, tmp_path):
    (source := tmp_path / "in").mkdir()
    (source / "a.txt").write_text("<i>a@b.example, help@b.example, B-17 and 88812345678")
    (keep := tmp_path / "keep.txt").write_text("help@b.example\n")
    arguments = (
        "--input",
        source,
        "--output",
        copy := tmp_path / "out",
        "--keep",
        keep,
        "--pattern",
        r"BADGE=B-\d{1,2}",
    )
    assert "write it outside" in redact(*arguments, "--report", copy / "deep" / "review.html").err
    assert not copy.exists()
    (report := tmp_path / "review.html").write_text("older")
    redact(*arguments, "--report", report)
    assert (copy / "a.txt").read_text() == "<i>[EMAIL], help@b.example, [BADGE] and 88812345678"
    assert "B-" not in (tmp_path / ".out.job" / "progress.json").read_text()
    warning, left, removed = report.read_text().split("<h2>")
    assert "holds personal data" in warning and "<mark>88812345678</mark>" in left
    assert "&lt;i&gt;</span><mark>a@b.example</mark>" in removed
    assert report.stat().st_mode & 0o777 == 0o600


def test_a_closed_model_must_have_the_labels(bartner, checkpoint):
    outcome = bartner("redact", "--model", checkpoint, "--labels", "planet", "Mars")
    assert (outcome.status, outcome.out, "no label 'planet'" in outcome.err) == (1, "", True)
