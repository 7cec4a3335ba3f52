"""Each measured model's committed predictions give its committed scores."""

import json
import runpy
from itertools import chain
from pathlib import Path
from statistics import fmean

import pytest
from huggingface_hub import ModelCard

from bartner_hf.corpora import read_documents, write_documents

pytestmark = pytest.mark.slow

CARDS = Path(__file__).parents[1] / "hub_cards"


def gold_of(name):
    corpus = name.split("-")[0]
    elsewhere = {"chia": "chia/brat.tar.gz/test", "conll03": "conll2003/eng.testb", "tac": "tac_adr/brat.tar.gz/test"}
    elsewhere |= {"conll04": "relations/conll04/test.jsonl.gz", "maccrobat": "maccrobat/brat.tar.gz/test"}
    return elsewhere.get(corpus, f"{corpus}/test.json")


@pytest.mark.parametrize(
    "folder",
    sorted(path for path in CARDS.iterdir() if path.is_dir() and not path.name.startswith("general")),
    ids=lambda path: path.name,
)
def test_the_predictions_give_the_reported_scores(bartner, corpora, folder, tmp_path):
    metrics = json.loads((folder / "metrics.json").read_text(encoding="utf-8"))
    labels = ",".join(metrics.get("test", metrics)["per_label"])  # a baseline's report is its test report
    gold = corpora / gold_of(folder.name)
    if folder.name == "multilingual":
        named = runpy.run_path(CARDS.parent / "recipes/multilingual_corpus.py")["named"]
        parts = (named(path.parent.name, read_documents(path)) for path in sorted(corpora.glob("uner/*/test.*")))
        write_documents(list(chain.from_iterable(parts)), gold := tmp_path / "gold.jsonl")
    done = bartner("score", gold, folder / "test_predictions.jsonl", "--labels", labels, "--json")
    report = json.loads(done.out)
    for result in ModelCard.load(folder / "README.md").data.eval_results:
        assert report[result.metric_type] == metrics[result.metric_type] == pytest.approx(result.metric_value, abs=5e-5)
    for kind in {"attributes", "relations"} & metrics.get("test", {}).keys():
        assert report[kind]["f1"] == metrics["test"][kind]["f1"]


@pytest.mark.parametrize("card", ["general", "general-multilingual"])
def test_each_unseen_domain_gives_its_score(bartner, corpora, card):
    metrics = json.loads((CARDS / card / "metrics.json").read_text(encoding="utf-8"))
    split, domains = metrics["split"], metrics["domains"]
    for name, reported in domains.items():
        gold = corpora / ("cadec/test.json" if name == "cadec" else f"unseen/{name}/{split}.jsonl.gz")
        done = bartner("score", gold, CARDS / card / f"{name}_{split}_predictions.jsonl", "--json")
        assert json.loads(done.out)["f1"] == reported["f1"]
    assert metrics["f1"] == fmean(each["f1"] for name, each in domains.items() if name != "cadec")


@pytest.mark.parametrize("card", ["cadec-general", "cadec-fast"])
def test_every_cadec_seed_gives_its_score(bartner, corpora, card):
    folder = CARDS / card
    summary = json.loads((folder / "metrics.json").read_text(encoding="utf-8"))["all_seeds"]
    files = [folder / "test_predictions.jsonl", *sorted(folder.glob("seed-*/test_predictions.jsonl"))]
    reports = [json.loads(bartner("score", corpora / "cadec/test.json", path, "--json").out) for path in files]
    assert [report["f1"] for report in reports] == summary["test"]["f1_by_seed"]
    assert summary["f1"] == fmean(report["f1"] for report in reports)
    discontinuous = [report["shapes"]["discontinuous"]["f1"] for report in reports]
    assert discontinuous == summary["test"]["shapes"]["discontinuous"]["f1_by_seed"]
