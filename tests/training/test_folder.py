"""A run harms nothing that was there before it, and leaves only what can be used."""

import json
import os
import shutil
import stat
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from bartner_hf import BartNerError, load_pipeline
from bartner_hf.training import results
from bartner_hf.training.folder import locked, refuse_earlier_run

pytestmark = pytest.mark.slow


def test_a_refused_run_leaves_the_earlier_one_as_it_was(short, contents, tmp_path):
    assert short().status == 0
    before = contents(tmp_path / "run")
    (tmp_path / "blank.jsonl").write_text('{"text": " ", "entities": []}\n')
    mistakes = {
        "decoder_layers must lie between": ["--decoder_layers", 99],
        "256 positions": ["--window_size", 4096],
        "nowhere": ["--report_to", "nowhere"],
        "metric_for_best_model must be": ["--metric_for_best_model", "accuracy"],
        "the test set has no text": ["--test", tmp_path / "blank.jsonl"],
        "bitsandbytes": ["--optim", "adamw_bnb_8bit"],
        "could be replaced": ["--model", tmp_path / "run/adapter.safetensors"],
    }
    for message, words in mistakes.items():
        done = short("--overwrite", *words)
        assert done.status == 1 and message in done.err.rpartition("error: ")[2], done.err
        assert contents(tmp_path / "run") == before
    other = shutil.copytree(tmp_path / "run/checkpoint-2", tmp_path / "other/checkpoint-2")
    assert "holds an earlier run" in short("--resume_from_checkpoint", other).err
    assert contents(tmp_path / "run") == before


def test_a_refused_run_makes_no_folder(short, tmp_path):
    assert short("--decoder_layers", 99, "--output", tmp_path / "a/b").status == 1
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("more", [[], ["--overwrite"], ["--seeds", "1,2"]])
def test_two_trainings_cannot_share_a_folder(short, tmp_path, more):
    with locked(tmp_path / "run"):
        done = short(*more)
        assert done.status == 1 and "another training is writing" in done.err
        assert [path.name for path in (tmp_path / "run").iterdir()] == [".training.lock"]


def test_a_folder_that_cannot_be_written_is_refused_before_the_corpus_is_read(short, corpus, tmp_path):
    (read_only := tmp_path / "run").mkdir(mode=0o555)
    corpus.write_text("{")
    (tmp_path / "file").touch()
    for output in [tmp_path / "file/run"] + [read_only] * (not os.access(read_only, os.W_OK)):  # root writes anywhere
        done = short("--output", output)
        assert done.status == 1 and "cannot write there" in done.err


def test_a_run_never_replaces_or_joins_its_inputs(short, backbone, corpus, contents, tmp_path):
    (folder := tmp_path / "data").mkdir()
    for name in ("train.jsonl", "test_predictions.jsonl"):
        shutil.copy(corpus, folder / name)
    (folder / "recipe.yaml").write_text("seed: 1  # a comment that a saved recipe would lose\n")
    copy = shutil.copytree(backbone, tmp_path / "backbone")
    before = contents(tmp_path)
    assert "lies inside the input" in short("--train", folder, "--output", folder / "run").err
    assert "could be replaced" in short("--test", folder / "test_predictions.jsonl", "--output", folder).err
    assert "could be replaced" in short("--output", folder, recipe=[folder / "recipe.yaml"]).err
    assert "would replace the model" in short("--model", copy, "--output", copy, "--overwrite").err
    assert contents(tmp_path) == before


def test_a_trained_model_is_replaced_by_its_continuation_if_asked(short, checkpoint, tmp_path):
    run = shutil.copytree(checkpoint, tmp_path / "run")
    assert short("--model", run).status == 1
    assert short("--model", run, "--overwrite").status == 0


def test_a_later_seed_that_is_there_stops_the_first(short, tmp_path):
    (tmp_path / "run/seed-2/checkpoint-2").mkdir(parents=True)
    assert "seed-2 holds an earlier run" in short("--seeds", "1,2").err
    assert not (tmp_path / "run/seed-1").exists()


@pytest.fixture
def limit_files():
    """Past the limit a write fails inside each library, as it does on a full disk."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    yield lambda size=before[0]: resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    resource.setrlimit(resource.RLIMIT_FSIZE, before)


# The tiny adapter has 270 kB and its optimiser 600 kB.
@pytest.mark.parametrize("size", [100_000, 400_000], ids=["weights", "optimiser"])
def test_a_full_disk_at_a_checkpoint_gives_one_message(short, limit_files, tmp_path, size):
    limit_files(size)
    done = short()
    limit_files()
    assert done.status == 1 and "checkpoint-2 could not be saved; is the disk full?" in done.err.splitlines()[-1]
    assert not (tmp_path / "run/checkpoint-2").exists()
    assert short("--resume_from_checkpoint").status == 0


def test_a_full_disk_at_the_end_leaves_the_old_model_or_says_what_is_new(short, limit_files, monkeypatch, tmp_path):
    assert short().status == 0
    before = {path: path.read_bytes() for path in (tmp_path / "run").iterdir() if path.is_file()}
    again = ["--overwrite", "--seed", 1, "--save_strategy", "no"]
    limit_files(100_000)
    done = short(*again)
    limit_files()
    assert done.status == 1 and "the model in" in done.err.splitlines()[-1]
    assert {path: path.read_bytes() for path in before} == before

    write = results.write_adapter
    monkeypatch.setattr(results, "write_adapter", lambda *a, **k: (limit_files(100_000), write(*a, **k)))
    done = short(*again)
    limit_files()
    assert done.status == 1 and "has the new model, but its scores could not be saved" in done.err
    assert not {"metrics.json", "adapter.safetensors"} & {path.name for path in (tmp_path / "run").iterdir()}


def test_half_precision_scoring_leaves_an_adapter_that_loads_and_usual_modes(short, corpus, tmp_path):
    assert short("--test", corpus, "--bf16_full_eval", recipe=["default"]).status == 0
    run = tmp_path / "run"
    weights = load_pipeline(run / "adapter.safetensors").model.state_dict()
    torch.testing.assert_close(load_file(run / "model.safetensors")["head.mlp.0.weight"], weights["head.mlp.0.weight"])
    assert json.loads((run / "metrics.json").read_text())["split"] == "test"
    modes = {stat.S_IMODE(path.stat().st_mode) for path in run.rglob("*") if path.is_file()}
    assert modes == {stat.S_IMODE(corpus.stat().st_mode)}


def test_no_file_of_the_users_is_replaced_unasked(short, contents, tmp_path):
    assert short("--test", tmp_path / "corpus.jsonl", "--output", tmp_path / "first").status == 0
    (run := tmp_path / "run").mkdir()
    for written in filter(Path.is_file, (tmp_path / "first").iterdir()):
        (run / written.name).write_text("mine")
        with pytest.raises(BartNerError, match="--overwrite"):
            refuse_earlier_run(run)
        (run / written.name).unlink()
    for name in ("settings.py", "recipe.yaml", "notes.txt"):
        (run / name).write_text("mine")
    before = contents(run)
    assert "holds recipe.yaml, settings.py, which the model would replace" in short().err and contents(run) == before
    assert short("--overwrite").status == 0 and (run / "notes.txt").read_text() == "mine"


def test_nothing_of_the_seeds_that_were_replaced_stays(short, tmp_path):
    def folders():
        return sorted(path.name for path in (tmp_path / "run").iterdir() if path.is_dir())

    assert short("--seeds", "1,2,3", "--max_steps", 1).status == 0
    (tmp_path / "run/seed-notes").mkdir()
    assert short("--seeds", "1,3", "--overwrite", "--decoder_layers", 99).status == 1 and "seed-2" in folders()
    inside = short("--seeds", "1,3", "--overwrite", "--warm_start", tmp_path / "run/seed-2/adapter.safetensors")
    assert "could be replaced" in inside.err
    assert short("--seeds", "1,3", "--max_steps", 1, "--overwrite").status == 0
    assert folders() == ["seed-1", "seed-3", "seed-notes"]
    assert short("--max_steps", 1, "--overwrite").status == 0 and folders() == ["checkpoint-1", "seed-notes"]
