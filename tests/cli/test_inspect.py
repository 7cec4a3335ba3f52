import json

import pytest

from bartner_hf import BartNerError
from bartner_hf.corpora import write_documents
from tests import tiny


@pytest.fixture
def splits(tmp_path):
    write_documents(tiny.DOCUMENTS, tmp_path / "train.jsonl")
    write_documents([tiny.DOCUMENTS[2], tiny.annotate("Qx\nQx", ("Place", "Qx\nQx"))], tmp_path / "test.jsonl")
    return tmp_path


def test_counts_lengths_and_overlap(bartner, splits, backbone):
    report = json.loads(bartner("inspect", splits, "--model", backbone, "--json").out)
    train, test = report["splits"]["train"], report["splits"]["test"]
    assert (report["documents"], report["entities"], report["best_possible_recall"]) == (10, 18, 1)
    assert (train["flat"], train["nested"], train["discontinuous"]) == (6, 6, 2)
    assert train["labels"] == {"Place": 6, "Finding": 6, "Part": 2}
    assert train["mean_length"]["span"] == pytest.approx((12 * 3 + 2 * 5) / 14)
    assert test["mean_length"]["word"] == (3 * 2 + 3) / 4 < test["mean_length"]["bpe"]
    assert report["overlap"] == [{"split": "test", "also_in": "train", "documents": 1, "entities": 3}]


def test_line_breaks_can_cost_an_entity(bartner, splits, checkpoint):
    shown = bartner("inspect", splits, "--model", checkpoint, "--newline-ends-sentence").out
    assert "crosses the end of a sentence" in shown and "0.7500" in shown


def test_what_cannot_be_expressed_is_listed_and_still_scored(bartner, checkpoint, tmp_path):
    entities = [("Finding", part) for part in ("aspirin", "81mg", "pain", "swelling")]
    write_documents([tiny.annotate("Started aspirin81mg for painswelling.", *entities)], tmp_path / "gold.jsonl")
    report = json.loads(bartner("inspect", tmp_path / "gold.jsonl", "--model", checkpoint, "--json").out)
    assert [row["spans"] for row in report["inexpressible_entities"]] == [[[24, 28]], [[28, 36]]]
    assert report["best_possible_recall"] == 0.5
    scores = json.loads(bartner("evaluate", tmp_path / "gold.jsonl", "--model", checkpoint, "--json").out)
    assert scores["right"] + scores["missed"] == 4


def test_a_corpus_is_described_without_a_network(bartner, splits, monkeypatch):
    def unreachable(model):
        raise BartNerError(f"{model}: no such folder")

    monkeypatch.setattr("bartner_hf.loading.inspection.is_pointer_model", unreachable)
    done = bartner("inspect", splits / "test.jsonl", "--json")
    assert json.loads(done.out)["mean_length"] == {"word": 2.25, "span": 3, "bpe": None}
    assert "each word counts as one subword" in done.err
    assert bartner("inspect", splits, "--model", "mistyped").status == 1


def test_a_corpus_without_entities(bartner, backbone, tmp_path):
    write_documents([tiny.annotate("Nothing happened.")], tmp_path / "empty.jsonl")
    assert bartner("inspect", tmp_path / "empty.jsonl", "--model", backbone).status == 0
    report = json.loads(bartner("inspect", tmp_path / "empty.jsonl", "--model", backbone, "--json").out)
    assert (report["words"], report["labels"], report["best_possible_recall"]) == (3, {}, None)
