"""A resumed run is the same run, or it is refused."""

import json
import shutil

import pytest
import torch
import yaml
from safetensors.torch import load_file

from bartner_hf.corpora import write_documents
from tests import tiny

pytestmark = pytest.mark.slow

RESUME = "--resume_from_checkpoint"


def weights(run):
    return {name: value.clone() for name, value in load_file(run / "model.safetensors").items()}


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def test_another_corpus_or_model_is_refused_by_name(short, corpus, contents, tmp_path):
    assert short().status == 0
    before = contents(tmp_path / "run")
    write_documents([*tiny.DOCUMENTS[1:], tiny.annotate("We met in Bern.", ("Place", "Bern"))], tmp_path / "b.jsonl")
    changes = {
        f"--train was {corpus}, and is now {tmp_path / 'b.jsonl'}": ["--train", tmp_path / "b.jsonl"],
        "other dev documents": ["--dev", tmp_path / "b.jsonl"],
        "other weights": ["--model", tiny.save_backbone(tmp_path / "other", init_std=0.2)],
        "pointer_alpha 0.5, not 0.9": ["--pointer_alpha", 0.9],
        "lora_rank 32, not 8": ["--lora_rank", 8],
        "window_size 256, not 64": ["--window_size", 64],
    }
    for message, words in changes.items():
        done = short(RESUME, *words, recipe=["default"])
        assert done.status == 1 and message in done.err and "cannot resume" in done.err, done.err
    shutil.copy(tmp_path / "b.jsonl", corpus)
    assert f"{corpus} has changed" in short(RESUME).err
    assert contents(tmp_path / "run") == before


def test_a_damaged_checkpoint_is_passed_over_aloud(short, tmp_path):
    run = tmp_path / "run"
    assert short().status == 0
    whole = weights(run)
    for name, harm, fault in [
        ("optimizer.pt", type(run).unlink, "is missing"),
        ("optimizer.pt", cut_short, "is cut short"),
        ("adapter_model.safetensors", cut_short, "is cut short"),
    ]:
        harm(run / "checkpoint-4" / name)
        assert f"{name} {fault}" in short(RESUME, run / "checkpoint-4").err
        done = short(RESUME)
        assert done.status == 0 and f"{name} {fault}" in done.err
        assert f"Going on from {run / 'checkpoint-2'}" in done.err
        torch.testing.assert_close(weights(run), whole, atol=0, rtol=0)
    for path in run.glob("checkpoint-*/optimizer.pt"):
        path.unlink()
    done = short(RESUME)
    assert done.status == 1 and "no checkpoint is whole" in done.err


def test_a_moved_corpus_and_more_steps_are_taken_and_the_time_adds_up(short, corpus, tmp_path):
    run = tmp_path / "run"
    assert short("--learning_rate", 3e-5).status == 0
    record = json.loads((run / "checkpoint-4/run.json").read_text())
    assert record["seconds"] > 0
    (run / "checkpoint-4/run.json").write_text(json.dumps(record | {"seconds": 36000}))
    done = short(RESUME, "--train", corpus.rename(tmp_path / "moved.jsonl"), "--max_steps", 6, "--learning_rate", 1)
    assert done.status == 0 and "max_steps was 4, and is now 6" in done.err and "learning_rate stays 3e-05" in done.err
    assert yaml.safe_load((run / "recipe.yaml").read_text())["learning_rate"] == 3e-5
    assert json.loads((run / "metrics.json").read_text())["train_seconds"] >= 36000 and "trained for 10:" in done.err


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_a_checkpoint_without_a_record_goes_on_if_its_own_files_agree(short, tmp_path, recipe):
    run = tmp_path / "run"
    assert short(recipe=[recipe]).status == 0
    whole = weights(run)
    shutil.rmtree(run / "checkpoint-4")
    (run / "checkpoint-2/run.json").unlink()
    assert "cannot resume" in short(RESUME, "--lora_rank", 2).err
    assert "cannot resume" in short(RESUME, "--verifier", "false").err
    done = short(RESUME, recipe=[recipe])
    assert done.status == 0 and "since resuming" in done.err
    torch.testing.assert_close(weights(run), whole, atol=0, rtol=0)
