"""What `bartner train` does when it is given no recipe."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
import yaml
from safetensors.torch import load_file

from bartner_hf.corpora import write_documents
from bartner_hf.model.settings import PointerOptions, values_of
from bartner_hf.training.recipe import default_recipe, read_recipe
from tests import tiny

pytestmark = pytest.mark.slow


@pytest.fixture
def train(bartner, backbone, tmp_path):
    write_documents(tiny.DOCUMENTS, tmp_path / "corpus.jsonl")

    def run(*more, model=backbone):
        paths = ["--train", tmp_path / "corpus.jsonl", "--output", tmp_path / "run", "--model", model]
        done = bartner("train", *more, *paths, "--max_steps", 4, "--save_steps", 2, "--dev_fraction", 0)
        assert done.status == 0, done.err
        return done, yaml.safe_load((tmp_path / "run/recipe.yaml").read_text())

    return run


def test_a_backbone_is_trained_with_the_recipe_default(train, tmp_path):
    _, saved = train()
    wanted = read_recipe(Path("default")).to_dict()
    assert {key: saved[key] for key in wanted} == wanted | {"model": saved["model"], "dev_fraction": 0}
    assert json.loads((tmp_path / "run/config.json").read_text())["span_scorer"]
    assert (tmp_path / "run/adapter.safetensors").is_file()


@pytest.mark.parametrize(
    ("key", "value"), [("lora_rank", 8), ("learning_rate", 3e-5), ("decoder_layers", 1), ("pointer_dropout", 0.2)]
)
def test_a_flag_changes_its_own_setting_alone(backbone, key, value):
    plain, changed = (default_recipe({"model": str(backbone)} | more).to_dict() for more in ({}, {key: value}))
    assert changed == plain | {key: value} != plain and plain["span_scorer"] and plain["lora_rank"]


def test_a_rank_of_0_trains_all_the_weights(train):
    assert re.search(r"trained: +all the weights: ([\d,]+) of \1 parameters", train("--lora_rank", 0)[0].err)


def test_the_papers_model_is_a_recipe(train, tmp_path):
    done, _ = train("paper")
    config = json.loads((tmp_path / "run/config.json").read_text())
    assert values_of(PointerOptions, SimpleNamespace(**config)) == asdict(PointerOptions())
    assert "all the weights" in done.err


def test_a_trained_model_keeps_its_design_and_gets_adapters(train, checkpoint):
    done, saved = train("--learning_rate", 3e-5, model=checkpoint)
    assert "span_scorer" not in saved and saved["augment"] and "LoRA adapters of rank 32" in done.err


def test_a_backbone_with_one_decoder_layer(train, tmp_path):
    _, saved = train(model=tiny.save_backbone(tmp_path / "backbone", decoder_layers=1))
    assert (saved["decoder_layers"], saved["span_scorer"]) == (1, True)


@pytest.mark.parametrize("setting", ["--bf16", "--gradient_checkpointing"])
def test_it_trains_the_encoder_in_less_memory(train, backbone, tmp_path, setting):
    train(setting)
    name = "encoder.layers.0.fc1.weight"
    before = load_file(backbone / "model.safetensors")[name]
    after = load_file(tmp_path / "run/model.safetensors")[f"model.{name}"]
    assert after.isfinite().all() and not torch.equal(before, after)
