"""How `stored_second.tar.xz` was made: by the code of the second release, commit 6a974e1, on model-labelled sentences.

    git worktree add ../release 6a974e1
    PYTHONPATH=../release python tests/release/make_stored_second.py NEW_FOLDER

It is an archive because it holds copies of that release's code, which no formatter or renaming may touch.
"""

import json
import os
import shutil
import sys
from pathlib import Path

import make_stored as first  # before the rest: it chooses the Hub's cache
import spacy
import yaml

import bartner_hf
from bartner_hf import load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.model import starting
from tests import tiny

COMMON = {"model": "example/tiny-encoder", "train": "corpus.jsonl", "dev_fraction": 0, "save_strategy": "no"}
COMMON |= {"max_steps": 130, "learning_rate": 0.01, "lora_rank": 2, "decoder_layers": 1, "pointer_dropout": 0.0}
COMMON |= {"window_size": 48, "window_overlap": 12, "discontinuous_power": 0.5, "longest_run": 8, "augment": True}
COMMON |= dict.fromkeys(("fold_case", "see_layout", "across_sentences", "normalize"), True)
RECIPES = {
    "encoder": {"see_case": True, "masked_subwords": 0.02, "made_up_lists": 0.2},
    "open": {"label_encoder": "example/tiny-reader", "labels": {"Finding": "pain", "Part": None, "Place": "Oslo"}},
}
LABELS = {"town": "Oslo", "ache": "pain"}


def add_to_the_cache(name, model_type, **sizes):
    cache = Path(f"hub/models--example--{name}")
    tiny.save_encoder(cache / "snapshots" / ("0" * 40), model_type, hidden_size=16, intermediate_size=32, **sizes)
    (cache / "refs").mkdir()
    (cache / "refs/main").write_text("0" * 40)


def train():
    starting._OVER_AN_ENCODER |= {"d_model": 16, "decoder_ffn_dim": 32}  # no recipe can make a decoder this small
    add_to_the_cache("tiny-encoder", "roberta", hidden_dropout_prob=0.0)
    add_to_the_cache("tiny-reader", "bert", initializer_range=1.0)
    write_documents(tiny.DOCUMENTS, "corpus.jsonl")
    shutil.copytree(Path(bartner_hf.__file__).parents[1] / "recipes", "recipes", ignore=only_recipes)
    for name, settings in RECIPES.items():
        Path("given.yaml").write_text(yaml.safe_dump(COMMON | settings))
        first.bartner(f"train given.yaml --output runs/{name}")
        first.bartner(f"publish runs/{name} --output {name}")
        shutil.copy(f"runs/{name}/adapter.safetensors", f"{name}.safetensors")
        shutil.copy(f"runs/{name}/recipe.yaml", f"{name}.yaml")
    shutil.rmtree("runs")
    Path("given.yaml").unlink()
    first.bartner("export open --output exported_open")
    first.bartner("export encoder --quantize int8 --output exported_int8")


def only_recipes(_, names):
    return [name for name in names if not name.endswith(".yaml")]


def tag():
    shutil.copy(Path(__file__).with_name("stored") / "texts.json", ".")
    texts = json.loads(Path("texts.json").read_bytes())
    for model in ("encoder", "encoder.safetensors", "open", "open.safetensors", "exported_open", "exported_int8"):
        ner = load_pipeline(model)
        first.save_json(ner(texts), f"{model}_entities.json")
        if "open" in model:
            first.save_json(ner(texts, labels=LABELS), f"{model}_asked_entities.json")
    nlp = spacy.blank("en")
    nlp.add_pipe("bartner", config={"model": "open.safetensors", "labels": LABELS, "threshold": 0.4})
    nlp.to_disk("spacy")
    docs = list(nlp.pipe(texts))
    spans = [[[span.label_, span.start_char, span.end_char] for span in doc.spans["bartner"]] for doc in docs]
    first.save_json(spans, "spacy_entities.json")
    Path("notes.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts[:6]))


def stop_jobs():
    first.JOBS = {
        "torch": "--model encoder.safetensors --input notes.jsonl",
        "onnx": "--model open --input notes.jsonl --backend onnx --labels town=Oslo",
    }
    first.stop_jobs()


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir()
    os.chdir(folder)
    train()
    tag()
    stop_jobs()
    shutil.make_archive(str(folder), "xztar")
