"""One command trains a recipe's stages in turn, and averages them."""

import shutil

import pytest
import torch
import yaml
from safetensors.torch import load_file

from bartner_hf import load_pipeline

pytestmark = pytest.mark.slow

STAGES = """lora_rank: 4
decoder_layers: 1
learning_rate: 0.01
stages:
  - {seed: 1}
  - {span_scorer: true, verifier: true}
  - {span_scorer: true, verifier: true, seed: 3}
"""


@pytest.fixture
def staged(short, tmp_path):
    (tmp_path / "staged.yaml").write_text(STAGES)
    return lambda *more: short(*more, recipe=[tmp_path / "staged.yaml"])


def adapter(folder):
    return {name: each.float() for name, each in load_file(folder / "adapter.safetensors").items()}


def test_the_result_is_a_mean_of_the_last_two_stages(staged, tmp_path):
    run = tmp_path / "run"
    (tmp_path / "staged.yaml").write_text(STAGES.replace("seed: 3", "seed: 3, earlier_share: 0.25"))
    done = staged()
    assert done.status == 0 and "stage 2 of 3" in done.err, done.err
    mean, second = adapter(run), adapter(run / "stage-2")
    whole, small = (load_pipeline(each).model.state_dict() for each in (run, run / "adapter.safetensors"))
    torch.testing.assert_close(whole, small)
    assert len(yaml.safe_load((run / "recipe.yaml").read_text())["stages"]) == 3
    assert "holds an earlier run" in staged().err

    shutil.rmtree(run / "checkpoint-4")
    (tmp_path / "staged.yaml").write_text(STAGES)
    assert staged("--resume_from_checkpoint").status == 0
    third = adapter(run)
    assert not all(torch.equal(third[name], second[name]) for name in third)
    torch.testing.assert_close(
        mean, {name: third[name].lerp(second[name], 0.25) for name in third}, atol=1e-4, rtol=2e-3
    )


def test_a_stage_starts_where_the_one_before_ended_and_a_plain_run_replaces_them(staged, short, tmp_path):
    run = tmp_path / "run"
    assert staged("--stages", "[{seed: 1}, {seed: 2, learning_rate: 1.0e-12}]").status == 0
    torch.testing.assert_close(adapter(run), adapter(run / "stage-1"))
    assert short("--overwrite").status == 0 and not (run / "stage-1").exists()


def test_a_stage_may_start_from_a_mean_and_draft_longer_entities(staged, tmp_path):
    run, scorer = tmp_path / "run", "span_scorer: true, longest_run"
    stages = f"{{{scorer}: 4}}, {{{scorer}: 4, earlier_share: 0.5}}"
    stages += f", {{{scorer}: 6, window_size: 64, learning_rate: 1.0e-12}}"
    assert staged("--stages", f"[{stages}]", "--max_steps", 2).status == 0
    name = "head.span_scorer.widths.weight"
    first, mean, last = (adapter(run / each)[name] for each in ("stage-1", "stage-2", ""))
    unaveraged = load_file(run / "stage-2/checkpoint-2/adapter_model.safetensors")[f"base_model.model.{name}"]
    torch.testing.assert_close(mean, (first + unaveraged) / 2, atol=1e-4, rtol=2e-3)
    torch.testing.assert_close(last, mean[[0, 1, 2, 3, 3, 3]])


def test_stages_that_cannot_work_are_refused_at_once(staged, tmp_path):
    assert "has another before it" in staged("--earlier_share", 0.5).err
    assert "needs lora_rank" in staged("--lora_rank", 0).err and not (tmp_path / "run").exists()
