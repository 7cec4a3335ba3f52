"""What `bartner train` says to its user."""

import logging
import shlex
from dataclasses import replace

import pytest
from transformers import TrainerState, TrainingArguments
from transformers.utils.logging import enable_progress_bar

from bartner_hf.corpora import read_documents, write_documents
from bartner_hf.training.splits import hold_out
from bartner_hf.training.telling import tell_outcome
from tests import tiny

pytestmark = pytest.mark.slow


def test_a_run_gives_its_plan_no_foreign_warning_and_the_next_command(bartner, backbone, corpus, tmp_path, caplog):
    write_documents([replace(each, id=f"note\x1b{n}") for n, each in enumerate(tiny.DOCUMENTS)], corpus)
    _, [held] = hold_out(read_documents(corpus), 0.1)
    run, library = tmp_path / "my run", logging.getLogger("transformers")
    library.addHandler(caplog.handler)
    done = bartner("train", "--train", corpus, "--model", backbone, "--output_dir", run, "--num_train_epochs", 2)
    library.removeHandler(caplog.handler)
    assert not caplog.records
    assert all("collapsed" in line for line in done.err.splitlines() if "warning: " in line)

    plan, name = " ".join(done.err.partition("0/2")[0].split()), held.id.replace("\x1b", "␛")
    assert f"recipe: default backbone: {backbone} " in plan and "trained: LoRA adapters of rank 32" in plan
    assert f"train: 7 documents, {14 - len(held.entities)} entities dev: 1 document," in plan
    assert f"held out: as dev, from train: {name} " in plan and "steps: 2, in 2 epochs of batches of 16" in plan
    assert (run / "held_out.txt").read_text(encoding="utf-8") == f"{name}\n" and held.text not in done.err

    prompt, program, *command = shlex.split(done.err.splitlines()[-1])
    assert (prompt, program) == ("next:", "bartner") and bartner(*command).status == 0


@pytest.mark.parametrize(
    ("scores", "rising"), [([0.1, 0.3, 0.4], True), ([0.5, 0.3, 0.4], False), ([0.4, 0.4], False), ([0.4], False)]
)
def test_it_says_if_dev_f1_was_still_rising(capsys, tmp_path, scores, rising):
    state = TrainerState(log_history=[{"eval_f1": each} for each in scores])
    tell_outcome(state, TrainingArguments(tmp_path, num_train_epochs=3), 1.0)
    advice = "still rising at the end, from 30.00% to 40.00%: a run with --num_train_epochs 6"
    told = capsys.readouterr().err
    assert (advice in told, "rising" in told) == (rising, rising)


def test_the_help_lists_the_main_settings(bartner):
    shown = bartner("train", "--help").out
    for key in ("model", "num_train_epochs", "learning_rate", "per_device_train_batch_size", "resume_from_checkpoint"):
        assert f"  --{key} " in shown


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("epochs", "num_train_epochs"),
        ("lr", "learning_rate"),
        ("batch-size", "per_device_train_batch_size"),
        ("resume", "resume_from_checkpoint"),
        ("evaluation_strategy", "eval_strategy"),
        ("warmup_ratio", "warmup_steps"),
        ("overwrite_output_dir", "overwrite"),
        ("ouput", "output"),
        ("skip_bad", "skip-bad"),
    ],
)
def test_a_near_miss_gets_a_suggestion(bartner, typed, meant):
    assert f"did you mean {meant!r}?" in bartner("train", f"--{typed}", 3).err


def test_the_folder_must_be_named(bartner, corpus):
    done = bartner("train", "--train", corpus)
    assert done.status == 2 and "say where the model goes" in done.err


def test_the_only_bar_is_that_of_the_steps(short):
    enable_progress_bar()
    told = short().err
    assert "4/4" in told and "Loading weights" not in told and "Writing model" not in told


def test_the_folder_cannot_be_named_in_two_ways(short, tmp_path):
    done = short("--output_dir", tmp_path / "other")
    assert done.status == 2 and "--output_dir" in done.err and not (tmp_path / "run").exists()


def test_a_dev_set_without_entities_is_told_of_before_the_first_step(short, tmp_path):
    write_documents([tiny.annotate("Rain all day.")], tmp_path / "dev.jsonl")
    assert "warning: dev has no entities" in short("--dev", tmp_path / "dev.jsonl").err.partition("recipe:")[0]
