"""An adapter's weights as the start of another adapter over the same backbone."""

import pytest
import torch

from bartner_hf import load_pipeline
from tests import tiny

pytestmark = pytest.mark.slow


@pytest.fixture
def first(short, tmp_path):
    done = short("--verifier", "false", "--lora_alpha", 8, "--learning_rate", 0.01, recipe=["default"])
    assert done.status == 0, done.err
    return (tmp_path / "run").rename(tmp_path / "first") / "adapter.safetensors"


def test_the_new_adapter_starts_as_the_old_one_with_a_verifier_added(short, first, tmp_path):
    done = short("--warm_start", first, "--learning_rate", 1e-12, recipe=["default"])
    assert done.status == 0, done.err
    old, new = (load_pipeline(path).model.state_dict() for path in (first, tmp_path / "run/adapter.safetensors"))
    assert all(".verifier." in name for name in new.keys() - old.keys()) and new.keys() > old.keys()
    for name in ("head.span_scorer.outer.weight", "head.span_scorer.outer.bias"):
        new[name] = new[name].unflatten(0, (len(tiny.LABELS), -1))[:, :2].flatten(0, 1)
    torch.testing.assert_close({name: new[name] for name in old}, old, atol=1e-4, rtol=1e-3)


def test_one_that_does_not_fit_is_refused(short, first, tmp_path):
    causes = {
        "has lora_rank 32, not 4": ["--lora_rank", 4],
        "has the labels Finding, Part, Place": ["--labels", "Place"],
        "so give that as --model": ["--model", tiny.save_backbone(tmp_path / "other", init_std=0.2)],
        "which this recipe's model lacks": ["--decoder_layers", 1],
        "neither an adapter file nor a starter": [],
    }
    for cause, more in causes.items():
        done = short("--warm_start", first if more else tmp_path / "absent", *more, recipe=["default"])
        assert done.status == 1 and cause in done.err, done.err
