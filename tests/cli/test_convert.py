import gzip
import json

import pytest

from bartner_hf import Document
from bartner_hf.corpora import write_documents

NESTED = "Bank B-ORG O\nof I-ORG O\nOslo I-ORG B-LOC\n"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in" / "train.txt"
    path.parent.mkdir()
    path.write_text(NESTED)
    return path


def test_the_default_output_is_the_projects_own(bartner, source):
    outcome = bartner("convert", source, "-", "--labels", "LOC")
    assert (outcome.status, outcome.err) == (0, "")
    assert json.loads(outcome.out) == {
        "id": "1",
        "text": "Bank of Oslo",
        "entities": [{"label": "LOC", "spans": [[8, 12]]}],
        "words": [[0, 4], [5, 7], [8, 12]],
    }


@pytest.mark.parametrize("format", ["jsonl", "brat", "doccano", "label-studio", "w2ner", "dai"])
def test_a_converted_file_scores_perfectly_against_its_source(bartner, source, tmp_path, format):
    assert bartner("convert", source, tmp_path / "out", "--to", format).status == 0
    assert json.loads(bartner("score", source, tmp_path / "out", "--json").out)["f1"] == 1


def test_splits_go_to_a_folder_whole_or_not_at_all(bartner, source, tmp_path):
    source.with_name("valid.txt").write_text(NESTED)
    arguments = ("convert", source.parent, tmp_path / "out", "--to", "conll")
    refused = bartner(*arguments)
    assert (refused.status, (tmp_path / "out").exists()) == (1, False)
    assert refused.err.startswith("error: conll cannot hold 2 entities (2 overlapping another)")
    assert bartner(*arguments, "--allow-loss").err.startswith("warning: conll cannot hold 2 entities")
    assert (tmp_path / "out/dev.conll").read_text() == "Bank\tB-ORG\nof\tI-ORG\nOslo\tI-ORG\n\n"
    assert "write to a folder, or name one split" in bartner("convert", source.parent, tmp_path / "all.jsonl").err


def test_a_file_is_converted_in_place_when_that_is_asked_for(bartner, source):
    assert bartner("convert", source, source, "--to", "dai", "--overwrite").status == 0
    assert source.read_text() == "Bank of Oslo\n0,2 ORG|2,2 LOC\n\n"


def test_a_file_holds_what_its_name_says(bartner, source, tmp_path):
    for name in ("o.jsonl", "o.jsonl.gz", "o.CSV", "o.conll.gz"):
        assert bartner("convert", source, tmp_path / name, "--labels", "LOC").err == ""
    assert gzip.decompress((tmp_path / "o.jsonl.gz").read_bytes()) == (tmp_path / "o.jsonl").read_bytes()
    assert (tmp_path / "o.CSV").read_text("utf-8-sig").splitlines()[1].startswith("1,LOC,Oslo,8,12")
    assert gzip.decompress((tmp_path / "o.conll.gz").read_bytes()) == b"Bank\tO\nof\tO\nOslo\tB-LOC\n\n"
    assert "not what its name says" in bartner("convert", source, tmp_path / "o.json", "--to", "csv").err


@pytest.mark.parametrize(
    "arguments",
    ["o.parquet.gz", "o.tsv", "o.jsonl.bz2", "o.tar.gz", "o.xlsx --to csv", "o.zip --to brat", "o.jsonl --to brat"],
)
def test_a_name_that_cannot_be_made_true_is_refused(bartner, source, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    outcome = bartner("convert", source, *arguments.split())
    assert (outcome.status, outcome.err.count("\n"), list(tmp_path.iterdir())) == (1, 1, [source.parent])


def test_documents_that_stay_in_a_brat_folder_are_counted(bartner, source, tmp_path):
    write_documents([Document("earlier", "Rain.")], tmp_path / "out", format="brat")
    assert "and stay there: 1" in bartner("convert", source, tmp_path / "out", "--to", "brat").err


def test_raw_text_can_be_cut_at_every_line_break(bartner, tmp_path):
    write_documents([Document("a", "Anna\nPeter")], raw := tmp_path / "raw.jsonl")
    assert "Anna\tO\nPeter" in bartner("convert", raw, "-", "--to", "conll").out
    assert "Anna\tO\n\nPeter" in bartner("convert", raw, "-", "--to", "conll", "--newline-ends-sentence").out


def test_mistakes_end_with_one_message(bartner, source, tmp_path):
    for arguments, message in [
        ((tmp_path / "absent.txt", "-"), "no such file or folder"),
        ((source, "-", "--to", "xml"), "can be written: jsonl, csv"),
        ((source, "-", "--to", "brat"), "give the name of a folder"),
        ((source, tmp_path), "give the name of a file"),
        ((source, source / "out"), "cannot write there"),
    ]:
        outcome = bartner("convert", *arguments)
        assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
        assert message in outcome.err
