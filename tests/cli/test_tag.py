import gzip
import io
import json
import shutil
import sys
import tarfile
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from datasets import ClassLabel, Dataset, Features, List, Value

from bartner_hf.corpora import WRITE_FORMATS, read_documents, write_documents
from bartner_hf.inference.tagger import Tagger
from tests import tiny
from tests.flags import with_flags
from tests.inference.bulk_inputs import assert_tagged, found, known, read_lines, records, write_lines

OSLO = "We met in Oslo."


@pytest.fixture
def tag(bartner, checkpoint):
    return lambda *more: bartner(*with_flags(["tag", "--model", checkpoint], *more))


def test_a_pipe_gets_json_lines_and_nothing_else(tag):
    outcome = tag(OSLO)
    entity = {"label": "Place", "spans": [[10, 14]], "text": "Oslo", "score": pytest.approx(1, abs=0.05)}
    assert json.loads(outcome.out) == {"id": "1", "text": OSLO, "entities": [entity]}
    assert (outcome.status, outcome.err) == (0, "")


def test_a_terminal_gets_a_drawing(tag, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = tag(OSLO).out
    assert "Place" in out and "spans" not in out
    assert json.loads(tag(OSLO, "--to", "jsonl").out)["text"] == OSLO


def test_the_search_takes_its_options(tag):
    assert json.loads(tag(OSLO, "--threshold", 1).out)["entities"] == []
    assert found(json.loads(tag(OSLO, "--num-beams", 3, "--device", "cpu").out)["entities"]) == known(OSLO)


def test_standard_input_streams_past_a_bad_line(tag, monkeypatch):
    lines = [*map(json.dumps, records(20))]
    lines.insert(4, "{")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    outcome = tag("--batch-size", 2)
    assert_tagged([json.loads(line) for line in outcome.out.splitlines()], records(20))
    assert outcome.status == 3
    assert "rejected standard input:5: not valid JSON" in outcome.err
    assert "20 document(s) tagged, 33 entities, 1 rejected" in outcome.err and "documents/s" in outcome.err


def test_a_log_gets_progress_lines(tag, tmp_path, monkeypatch):
    monkeypatch.setattr("bartner_hf.inference.progress._LOG_EVERY_SECONDS", 0)
    err = tag("--input", write_lines(tmp_path / "in.jsonl", records(16)), "--batch-size", 2).err
    assert [line.split(",")[0] for line in err.splitlines()[:2]] == ["8 documents", "16 documents"]


def test_bad_rows_go_to_the_rejects_file(tag, tmp_path):
    rows = records(9)
    source = write_lines(tmp_path / "in.jsonl", [*rows[:3], "{", {"id": "big", "text": "x" * 1_000_001}, *rows[3:]])
    outcome = tag("--input", source, "--output", tmp_path / "out.jsonl")
    assert_tagged(read_lines(tmp_path / "out.jsonl"), rows)
    rejects = tmp_path / "out.jsonl.rejects.jsonl"
    assert [reject["line"] for reject in read_lines(rejects)] == [4, 5]
    cause = "the text has 1,000,001 characters and the limit is 1,000,000"
    assert read_lines(rejects)[1] == {"file": str(source), "line": 5, "cause": cause, "id": "big"}
    assert (outcome.status, outcome.out) == (3, "")
    assert "2 rejected" in outcome.err and f"see {rejects}" in outcome.err

    write_lines(source, rows)
    assert tag("--input", source, "--output", tmp_path / "out.jsonl", "--overwrite").status == 0
    assert not rejects.exists()


def test_a_wrong_column_is_one_error_and_leaves_no_output(tag, tmp_path):
    (source := tmp_path / "in.csv").write_text(f"key,body\nk,{OSLO}\n")
    command = ("--input", source, "--output", output := tmp_path / "out.jsonl")
    outcome = tag(*command)
    assert outcome.err == f'error: {source}: no header with a column "text"; name one with --text-column\n'
    assert outcome.status == 1 and not output.exists()
    assert tag(*command, "--text-column", "body", "--id-column", "key").status == 0
    assert_tagged(read_lines(output), [{"id": "k", "text": OSLO, "key": "k"}])


def test_an_empty_input_gives_an_empty_output(tag, tmp_path):
    source = write_lines(tmp_path / "in.jsonl", [])
    assert tag("--input", source, "--output", tmp_path / "out.jsonl").status == 0
    assert (tmp_path / "out.jsonl").read_text() == ""
    assert tag("--input", source, "--output", tmp_path / "out.parquet").status == 0
    assert pq.read_table(tmp_path / "out.parquet").num_rows == 0


def test_a_brat_folder_comes_back_with_its_names_and_line_ends(tag, tmp_path):
    source, output = tmp_path / "notes", tmp_path / "tagged"
    (source / "ward 2").mkdir(parents=True)
    texts = {"a.v1": "Nothing happened.\r\n\r\nFlights to New\r\nYork today\r\n", "ward 2/12:30": OSLO, "blank": ""}
    for name, text in texts.items():
        (source / f"{name}.txt").write_bytes(text.encode())
    (source / "a.v1.ann").write_text("T1\tOld 0 7\tNothing\n")
    assert tag("--input", source, "--output", output, "--to", "brat").status == 0
    written = {str(file.relative_to(output)): file.read_bytes().decode() for file in output.rglob("*.*")}
    assert written == {f"{name}.txt": text for name, text in texts.items()} | {
        "a.v1.ann": "T1\tPlace 32 35;37 41\tNew York\n",
        "ward 2/12:30.ann": "T1\tPlace 10 14\tOslo\n",
        "blank.ann": "",
    }
    (output / "mine.md").write_text("kept")
    assert tag("--input", source, "--output", output, "--to", "brat", "--threshold", 1, "--overwrite").status == 0
    assert ((output / "a.v1.ann").read_text(), (output / "mine.md").read_text()) == ("", "kept")
    assert "would replace the input" in tag("--input", source, "--output", source, "--to", "brat", "--overwrite").err


def test_a_corpus_that_came_in_words_can_be_scored(tag, bartner, tmp_path):
    write_documents(tiny.DOCUMENTS[:5], gold := tmp_path / "gold.conll", format="conll")
    assert tag("--input", gold, "--output", output := tmp_path / "out.jsonl").status == 0
    assert [each.words for each in read_documents(output)] == [each.words for each in read_documents(gold)]
    assert json.loads(bartner("score", gold, output, "--json").out)["f1"] == 1


@pytest.mark.parametrize("format", [name for name in WRITE_FORMATS if name not in ("brat", "parquet", "xlsx")])
def test_every_format_is_what_convert_would_give(tag, bartner, tmp_path, format):
    source = write_lines(tmp_path / "in.jsonl", records(5))
    tag("--input", source, "--output", tmp_path / "out.jsonl")
    assert tag("--input", source, "--output", tmp_path / "out", "--to", format).status == 0
    expected = bartner("convert", tmp_path / "out.jsonl", "-", "--to", format).out
    assert (tmp_path / "out").read_bytes().decode() == expected


def test_a_refused_conversion_keeps_the_tagging(tag, tmp_path):
    command = ("--input", write_lines(tmp_path / "in.jsonl", records(8)), "--output", tmp_path / "out", "--to")
    assert "2 discontinuous" in tag(*command, "doccano").err
    assert not (tmp_path / "out").exists()
    outcome = tag(*command, "doccano", "--allow-loss")
    assert "carrying on after 8" in outcome.err and len(read_lines(tmp_path / "out")) == 8


def test_parquet_keeps_its_types(tag, tmp_path):
    seen = pa.array([datetime(2024, 2, 1, tzinfo=UTC)] * 3, pa.timestamp("ns", "UTC"))
    others = {"seen": seen, "sum": [Decimal("1.10")] * 3, "raw": [b"\xff"] * 3, "ward": pa.array([1, 2, 3], pa.int8())}
    table = pa.table({"id": [5, 6, 7], "text": ["Nothing happened.", None, OSLO]} | others)
    pq.write_table(table, tmp_path / "in.parquet")
    assert tag("--input", tmp_path / "in.parquet", "--output", tmp_path / "out.parquet").status == 3
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.drop_columns("entities").equals(table.take([0, 2]))
    assert [found(entities) for entities in written["entities"].to_pylist()] == [[], known(OSLO)]


def test_parquet_keeps_class_labels_maps_and_uuids(tag, tmp_path):
    mood = ClassLabel(names=["calm", "angry"])
    features = Features({"text": Value("string"), "mood": mood, "moods": List(mood)})
    table = Dataset.from_dict({"text": [OSLO], "mood": [1], "moods": [[0, 1]]}, features).data.table
    pq.write_table(table, tmp_path / "labels.parquet")
    table = table.append_column("votes", pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int8())))
    pq.write_table(table.append_column("key", pa.array([UUID(int=7).bytes], pa.uuid())), tmp_path / "others.parquet")
    for name in ("labels", "others"):
        source, output = tmp_path / f"{name}.parquet", tmp_path / f"{name}.out.parquet"
        assert tag("--input", source, "--output", output).status == 0
        assert pq.read_table(output).drop_columns(["id", "entities"]).equals(pq.read_table(source))
    written = Features.from_arrow_schema(pq.read_schema(tmp_path / "labels.out.parquet"))
    assert {name: written[name] for name in features} == features


def test_brat_goes_into_an_empty_folder_under_names_that_windows_allows(tag, tmp_path):
    (tmp_path / "note").write_text(OSLO)
    with tarfile.open(tmp_path / "in.tar", "w") as archive:
        for name in ("CON.txt", "aux.txt", "ward/a.txt"):
            archive.add(tmp_path / "note", name)
    (output := tmp_path / "out").mkdir()
    before = output.stat().st_ino
    assert tag("--input", tmp_path / "in.tar", "--output", output, "--to", "brat").status == 0
    assert output.stat().st_ino == before  # Windows cannot rename one folder onto another
    assert not {file.stem.upper() for file in output.iterdir()} & {"CON", "AUX"}
    assert sorted(each.id for each in read_documents(output)) == ["CON", "aux", "ward/a"]


def test_the_output_holds_what_its_name_says(tag, tmp_path):
    source = write_lines(tmp_path / "in.jsonl", [{"id": 1, "text": OSLO}])
    for name in ("out.jsonl", "out.jsonl.gz", "out.csv"):
        assert tag("--input", source, "--output", tmp_path / name).status == 0
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == (tmp_path / "out.jsonl").read_bytes()
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1].startswith("1,Place,Oslo,10,14")


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("out.partial", "out"),
        ("out.rejects.jsonl", "out"),
        ("out.partial", "model/config.json"),
        ("notes/a.txt", "notes/a.ann --to jsonl"),
        ("notes/a.txt", "notes --to brat"),
        ("notes", "notes/all.jsonl"),
    ],
)
def test_no_file_of_a_job_replaces_its_input_or_model(tag, checkpoint, tmp_path, monkeypatch, source, output):
    def contents():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    monkeypatch.chdir(tmp_path)
    shutil.copytree(checkpoint, "model")
    Path("notes").mkdir()
    for name in ("out.partial", "out.rejects.jsonl", "notes/a.txt", "notes/a.ann"):
        Path(name).write_text(OSLO)
    before = contents()
    outcome = tag("--model", "model", "--input", source, "--overwrite", "--output", *output.split())
    assert outcome.status == 1 and ("the input" in outcome.err or "the model" in outcome.err)
    assert contents() == before


def test_agreement_does_not_print_into_its_input(bartner, checkpoint, tmp_path, monkeypatch):
    with (source := write_lines(tmp_path / "in.jsonl", records(2))).open("a") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        assert "would replace the input" in bartner("agreement", source, "--model", checkpoint).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a", "--input", "b"], "either a text or --input"),
        (["--input", "gone.csv"], "gone.csv: no such file"),
        (["a", "--to", "xml"], "cannot write 'xml'"),
        (["a", "--to", "parquet"], "cannot go to a stream"),
        (["a", "--to", "brat"], "cannot go to standard output"),
        (["a", "--output", "."], "is a folder"),
        (["a", "--device", "abacus"], "cannot use the device 'abacus'"),
        (["a", "--output", "out.tsv"], "no format is written as .tsv"),
        (["a", "--output", "out.parquet.gz"], "cannot be a .parquet file"),
        (["a", "--output", "out.jsonl", "--to", "parquet"], "not named as a parquet file"),
        (["a", "--workers", "2"], "needs --ray"),
    ],
)
def test_a_mistake_is_one_message(tag, arguments, message):
    outcome = tag(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize(("flags", "starter"), [([], "conll03-auto"), (["--attributes", "negated"], "general-auto")])
def test_the_default_model_is_one_that_can_answer(bartner, checkpoint, monkeypatch, flags, starter):
    asked = []
    monkeypatch.setattr("bartner_hf.cli.tag.Tagger", lambda name, *_, **__: asked.append(name) or Tagger(checkpoint))
    assert (bartner("tag", OSLO, *flags).status, asked) == (0, [starter])
