"""What `bartner train` does when it is given no recipe."""

import json
import re
from pathlib import Path

import pytest
import torch
import yaml
from safetensors.torch import load_file

from bartner_hf.corpora import write_documents
from bartner_hf.training.defaults import default_recipe
from bartner_hf.training.recipe import read_recipe
from bartner_hf.training.settings import ARCHITECTURE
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
    done, saved = train()
    wanted = read_recipe(Path("default")).to_dict()
    assert {key: saved[key] for key in wanted} == wanted | {"model": saved["model"], "dev_fraction": 0}
    assert json.loads((tmp_path / "run/config.json").read_text())["span_scorer"]
    assert (tmp_path / "run/adapter.safetensors").is_file() and "no recipe" not in done.err


@pytest.mark.parametrize("setting", [("--decoder_layers", 1), ("--freeze_embeddings",)])
def test_a_command_that_chooses_the_design_gets_the_papers_model(train, setting):
    done, saved = train(*setting)
    assert not {"lora_rank", "span_scorer", "monotonic_pointers"} & saved.keys()
    assert f"with {setting[0]} and no recipe" in done.err
    assert train("default", *setting, "--overwrite")[1]["span_scorer"]


def test_a_learning_rate_alone_trains_all_the_weights_of_the_recommended_architecture(train, tmp_path):
    done, saved = train("--learning_rate", 3e-5)
    design = read_recipe(Path("default")).given(*ARCHITECTURE)
    assert {key: saved[key] for key in design} == design and "lora_rank" not in saved
    assert "all the weights of the recommended architecture are trained" in done.err
    assert re.search(r"trained: +all the weights: ([\d,]+) of \1 parameters", done.err)
    assert train("--resume_from_checkpoint")[1] == saved | {"resume_from_checkpoint": True}
    assert train("default", "--learning_rate", 3e-5, "--overwrite")[1]["lora_rank"] == 32


def test_a_trained_model_keeps_its_design(train, checkpoint):
    done, saved = train("--learning_rate", 3e-5, model=checkpoint)
    assert "span_scorer" not in saved and "no recipe" not in done.err
    assert "lora_rank" not in train("--overwrite", model=checkpoint)[1]


def test_a_backbone_with_one_decoder_layer(train, tmp_path):
    _, saved = train(model=tiny.save_backbone(tmp_path / "backbone", decoder_layers=1))
    assert (saved["decoder_layers"], saved["span_scorer"]) == (1, True)


@pytest.mark.parametrize("by_name", [False, True])
def test_a_run_of_the_papers_model_is_resumed_as_one(train, tmp_path, by_name):
    """An empty recipe gives what a command without one gave before there was `default`."""
    (tmp_path / "empty.yaml").write_text("")
    train(tmp_path / "empty.yaml")
    weights = {name: value.clone() for name, value in load_file(tmp_path / "run/model.safetensors").items()}
    (tmp_path / "run/checkpoint-4/trainer_state.json").unlink()
    train("--resume_from_checkpoint", *([tmp_path / "run/checkpoint-2"] if by_name else []))
    torch.testing.assert_close(load_file(tmp_path / "run/model.safetensors"), weights, atol=0, rtol=0)


def test_the_seeds_of_such_a_run_are_too(train, backbone, tmp_path):
    train("--learning_rate", 5e-5)
    (tmp_path / "seeds").mkdir()
    (tmp_path / "run").rename(tmp_path / "seeds/seed-1")
    assert not default_recipe({"model": str(backbone), "resume_from_checkpoint": True}, tmp_path / "seeds").lora_rank
    assert default_recipe({"model": str(backbone)}, tmp_path / "seeds").lora_rank


@pytest.mark.parametrize("setting", ["--bf16", "--gradient_checkpointing"])
def test_it_trains_the_encoder_in_less_memory(train, backbone, tmp_path, setting):
    train(setting)
    name = "encoder.layers.0.fc1.weight"
    before = load_file(backbone / "model.safetensors")[name]
    after = load_file(tmp_path / "run/model.safetensors")[f"model.{name}"]
    assert after.isfinite().all() and not torch.equal(before, after)
