import pytest

from bartner_hf.corpora import write_documents
from tests import tiny
from tests.flags import with_flags


@pytest.fixture
def corpus(tmp_path):
    write_documents(tiny.DOCUMENTS, tmp_path / "corpus.jsonl")
    return tmp_path / "corpus.jsonl"


@pytest.fixture
def short(bartner, backbone, corpus, tmp_path):
    """Four steps into `tmp_path / "run"`, with no dev and a checkpoint after every two. Later words win."""

    def run(*more, recipe=()):
        paths = ["--train", corpus, "--model", backbone, "--output", tmp_path / "run"]
        return bartner(
            *with_flags(["train", *recipe, *paths, "--max_steps", 4, "--save_steps", 2, "--dev_fraction", 0], *more)
        )

    return run


@pytest.fixture
def contents():
    return lambda folder: {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
