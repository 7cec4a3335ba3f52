"""No command destroys its input, and each looks at its output before it starts on the work."""

import contextlib
import os
import shutil
import tarfile
from pathlib import Path

import pytest

from bartner_hf.corpora import write_documents, write_splits
from tests import tiny


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture(autouse=True)
def files(checkpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("gold.jsonl", "fo/a.jsonl", "elsewhere/b.jsonl", "linked/c.jsonl"):
        write_documents(tiny.DOCUMENTS, name)
    write_documents([tiny.annotate("We met in Oslo.", ("Place", "Oslo"), id="a")], "br", format="brat")
    write_splits({"train": tiny.DOCUMENTS, "test": tiny.DOCUMENTS}, "splits")
    shutil.copytree(checkpoint, "model")
    with tarfile.open("corpus.tar.gz", "w:gz") as archive:
        archive.add("br")
    os.link("gold.jsonl", "hard.jsonl")
    os.link("fo/a.jsonl", "twin.jsonl")
    Path("soft.jsonl").symlink_to("gold.jsonl")
    Path("alias").symlink_to("fo")
    Path("fo/b.jsonl").symlink_to("../elsewhere/b.jsonl")
    Path("fo/more").symlink_to("../linked")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evaluate gold.jsonl --model absent --output gold.jsonl", "would replace the input"),
        ("evaluate gold.jsonl --model absent --output br/../gold.jsonl", "would replace the input"),
        ("evaluate gold.jsonl --model absent --output hard.jsonl", "would replace the input"),
        ("evaluate soft.jsonl --model absent --output gold.jsonl", "would replace the input"),
        ("evaluate gold.jsonl --model model --output model/config.json", "a file of the model"),
        ("evaluate gold.jsonl --model absent --output gold.jsonl/out", "cannot write there"),
        ("evaluate gold.jsonl --model absent --output fo", "is a folder"),
        ("evaluate gold.jsonl --model absent --output out.pdf", "cannot be a .pdf file"),
        ("baseline perceptron --train fo/a.jsonl --test gold.jsonl --output soft.jsonl", "would replace the input"),
        ("baseline perceptron --train splits --output splits/found.jsonl", "lies inside the input"),
        ("convert gold.jsonl gold.jsonl --labels Place", "would replace the input"),
        ("convert br br --to brat", "would replace the input"),
        ("convert br br --to brat --overwrite", "would replace the input"),
        ("convert br/a.ann br --to brat", "holds the input"),
        ("convert br/a.ann br/a.txt --to dai", "would replace the input"),
        ("convert splits splits --labels Place", "would replace the input"),
        ("convert fo fo/all.jsonl", "lies inside the input"),
        ("convert fo fo/a.jsonl --overwrite", "lies inside the input"),
        ("convert fo alias/new/all.jsonl", "lies inside the input"),
        ("convert fo linked/all.jsonl", "lies inside the input"),
        ("convert fo elsewhere/b.jsonl", "would replace the input"),
        ("convert fo twin.jsonl", "would replace the input"),
        ("convert corpus.tar.gz/br corpus.tar.gz", "would replace the input"),
        ("view br --output br/a.txt", "lies inside the input"),
        ("view fo/a.jsonl --gold gold.jsonl --output hard.jsonl", "would replace the input"),
        ("publish model --output model", "would replace the model"),
        ("publish absent --output gold.jsonl", "is a file"),
        ("publish absent --repo not/a/name", "not/a/name"),
    ],
)
def test_a_harmful_or_impossible_output_is_refused_and_nothing_changes(bartner, command, message):
    before = contents()
    outcome = bartner(*command.split())
    assert (outcome.status, outcome.err.count("\n")) == (1, 1) and message in outcome.err
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        "convert gold.jsonl . --to brat",
        "convert splits .",
        "convert fo/a.jsonl fo/new.jsonl",
        "convert gold.jsonl /dev/null",
        "evaluate gold.jsonl --model model --output model/found.jsonl",
    ],
)
def test_an_output_beside_the_input_can_be_written_again_and_again(bartner, command):
    assert [bartner(*command.split()).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("command", ["convert gold.jsonl -", "convert gold.jsonl /dev/stdout", "score br gold.jsonl"])
def test_standard_output_may_not_be_appended_to_an_input(bartner, command):
    before = contents()
    with Path("gold.jsonl").open("a") as stream, contextlib.redirect_stdout(stream):
        assert "would replace the input" in bartner(*command.split()).err
    assert contents() == before


def test_a_file_that_comes_through_standard_input_is_an_input(bartner, monkeypatch):
    with Path("gold.jsonl").open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        assert "is also standard input" in bartner("convert", "-", "gold.jsonl", "--labels", "Place").err


@pytest.mark.parametrize("command", ["publish model --output out", "convert gold.jsonl fo/a.jsonl"])
def test_a_full_disk_is_one_message_and_changes_nothing(bartner, command):
    resource = pytest.importorskip("resource")
    before, limits = contents(), resource.getrlimit(resource.RLIMIT_FSIZE)
    # Of a model, only the weights are refused, which safetensors writes.
    room = Path("model/model.safetensors").stat().st_size - 1 if "publish" in command else 100
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        outcome = bartner(*command.split())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (outcome.status, outcome.err) == (1, f"error: {command.split()[-1]}: cannot write: File too large\n")
    assert contents() == before


def test_a_published_model_has_the_usual_file_mode(bartner):
    assert bartner("publish", "model", "--output", "out").status == 0
    Path("mine").touch()
    assert {file.stat().st_mode for file in Path("out").iterdir()} == {Path("mine").stat().st_mode}


def test_an_interrupted_command_says_so(bartner, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    before = contents()
    outcome = bartner("convert", "gold.jsonl", "br", "--to", "brat")
    assert (outcome.status, outcome.err.splitlines()[-1], contents()) == (130, "error: interrupted", before)


def test_a_name_that_ends_in_a_slash_is_not_made_a_file(bartner, checkpoint, tmp_path):
    done = bartner("tag", "--model", checkpoint, "Off to Bern", "--output", f"{tmp_path}/new/")
    assert done.status == 1 and "is a folder" in done.err and not (tmp_path / "new").exists()
