"""Each recipe runs for a few steps, on a model-labelled fixture in its corpus's format and with a tiny backbone."""

import json
import runpy
from pathlib import Path

import pytest

from bartner_hf import load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.training.recipe import read_recipe
from tests import tiny

pytestmark = pytest.mark.slow

RECIPES = Path(__file__).parents[2] / "recipes"

# One sentence in each format. LABEL stands for the recipe's first label.
CONLL = "-DOCSTART- -X- O O\n\nleft JJ I-NP I-LABEL\nknee NN I-NP I-LABEL\nhurts VBZ I-VP O\n"
CONLL_2012 = "#begin document (a); part 000\n{}\n#end document\n".format(
    "".join(
        f"a 0 {n} {w} NN * - - - - {t} -\n"
        for n, (w, t) in enumerate([("left", "(LABEL*"), ("knee", "*)"), ("hurts", "*")])
    )
)
BIAFFINE = json.dumps({"sentences": [["left", "knee", "hurts"]], "ners": [[[0, 1, "LABEL"], [1, 1, "LABEL"]]]})
W2NER = json.dumps([{"sentence": ["left", "knee", "hurts"], "ner": [{"index": [0, 2], "type": "LABEL"}]}])
DAI = "left knee hurts\n0,0,2,2 LABEL\n\n"
FIXTURES = {"conll03": CONLL, "ontonotes": CONLL_2012, "ace04": BIAFFINE, "ace05": BIAFFINE, "genia": BIAFFINE}
FIXTURES |= {"cadec": DAI, "share13": DAI, "share14": DAI, "genia-verify": BIAFFINE, "conll03-fast": CONLL}
FIXTURES |= {"multilingual-starter": CONLL, "conll03-small-starter": CONLL, "conll03-starter": CONLL}


@pytest.mark.parametrize("name", sorted(path.stem for path in RECIPES.glob("*.yaml")))
def test_a_recipe_runs_by_name(bartner, backbone, tmp_path, name):
    recipe = read_recipe(Path(name))
    corpus, labels = tmp_path / "corpus.txt", list(recipe.labels or ["Finding"])
    corpus.write_text(FIXTURES.get(name, W2NER).replace("LABEL", labels[0]))
    paths = ["--train", corpus, "--dev", corpus, "--model", backbone, "--output", tmp_path / "run"]
    paths += ["--encoder_layers", 1] if recipe.encoder_layers else []
    paths += ["--teacher", "", "--see_case", "false"] if recipe.teacher else []
    paths += ["--earlier_share", "null"] if recipe.earlier_share else []
    if recipe.label_encoder:
        reader = tiny.save_encoder(tmp_path / "reader")
        paths += ["--label_encoder", reader, "--corpora", json.dumps({str(corpus): 1})]
    done = bartner("train", name, *paths, "--max_steps", 2, "--json")
    assert done.status == 0, done.err
    dev = json.loads(done.out)["dev"]
    assert dev["right"] + dev["missed"] == (2 if FIXTURES.get(name) is BIAFFINE else 1)
    assert ("differs from the recipe's corpus" in done.err) == bool(recipe.expected_counts)
    config = load_pipeline(tmp_path / "run").model.config
    assert (config.labels, config.representation) == (labels, recipe.representation or "word")


def test_the_plain_python_example(backbone, tmp_path):
    for split in ("train", "dev"):
        write_documents(tiny.DOCUMENTS, tmp_path / f"corpus/{split}.jsonl")
    runpy.run_path(RECIPES / "train_with_trainer.py")["main"](tmp_path / "corpus", str(tmp_path / "run"), backbone)
    assert load_pipeline(tmp_path / "run").model.config.labels == tiny.LABELS
