"""What makes a step faster changes neither its loss nor its gradients."""

import mmap
import platform
from pathlib import Path

import numpy as np
import pytest
import torch
from peft import LoraConfig, get_peft_model
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import TrainerState

from bartner_hf.model.indexing import Runs
from bartner_hf.model.linearization import WordEntity
from bartner_hf.model.span_scorer import SpanScores
from bartner_hf.training.adapters import add_lora
from bartner_hf.training.building import build_arguments
from bartner_hf.training.settings import Recipe
from bartner_hf.training.speed import KeepFreedMemory, frozen_type, lean_lora
from tests import tiny

NO_DROPOUT = {"dropout": 0.0, "attention_dropout": 0.0, "activation_dropout": 0.0, "pointer_dropout": 0.0}


def loss_and_gradients(model, batch):
    model.zero_grad()
    (loss := model(**batch).loss).backward()
    return loss, {name: each.grad.clone() for name, each in model.named_parameters() if each.grad is not None}


@pytest.mark.parametrize(("model_type", "see_case"), [("roberta", False), ("bert", True)])
def test_a_training_step_agrees_with_the_encoders_own_forward_and_pefts(tmp_path, model_type, see_case):
    model, processor = tiny.untrained_over(tiny.save_encoder(tmp_path, model_type), see_case=see_case, **NO_DROPOUT)
    model, batch = add_lora(model, rank=2, alpha=6), processor(tiny.DOCUMENTS)
    for name, weight in model.named_parameters():
        if "lora_B" in name:
            torch.nn.init.normal_(weight, std=0.05)
    plain = loss_and_gradients(model.eval(), batch)
    with lean_lora(model, torch.float32):
        torch.testing.assert_close(loss_and_gradients(model.train(), batch), plain, atol=1e-4, rtol=1e-4)
    before = {name: each.clone() for name, each in model.state_dict().items()}
    with lean_lora(model, torch.bfloat16), torch.autocast("cpu"):
        assert model(**batch).loss.item() == pytest.approx(plain[0].item(), rel=0.02)
    torch.testing.assert_close(model.state_dict(), before, atol=0, rtol=0)


@pytest.mark.parametrize(
    ("flags", "given", "wanted"),
    [
        ({"avx512_bf16": True, "avx2": True}, {}, torch.bfloat16),
        ({"amx_bf16": True}, {}, torch.bfloat16),
        ({"avx2": True, "avx512_bf16": False}, {}, torch.int8),
        ({"neon": True}, {}, torch.float32),
        ({"avx512_bf16": True, "avx2": True}, {"bf16": False}, torch.float32),
    ],
)
def test_the_processor_chooses_the_precision(tmp_path, monkeypatch, flags, given, wanted):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: flags)
    (tmp_path / "config.json").write_text('{"model_type": "bart", "d_model": 768}')
    recipe = Recipe(model=str(tmp_path), arguments=given | {"use_cpu": True})
    assert frozen_type(build_arguments(recipe, Path("unused"), has_dev=False), given) is wanted


def test_an_open_scorers_loss_counts_the_known_labels_and_prefers_the_rarest():
    word_ids = np.array([[0, 1, -1], [-1, -1, -1], [0, 1, 2]])
    runs, logits = Runs(word_ids, np.ones((3, 3), bool), 2), torch.randn(8, 3, 4, generator=torch.manual_seed(0))
    counts = torch.tensor([[5.0, 0, 1], [1, 1, 1], [9, 2, 0]])
    gold = [[], [], [WordEntity((1, 2), 0), WordEntity((1, 2), 1)]]
    targets, known = torch.zeros_like(logits), (counts > 0)[[0] * 3 + [2] * 5]
    targets[6, :2, 0] = 1
    each_logit = binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")
    wanted = each_logit - logits[6, :2, 0].log_softmax(dim=0)[1]
    torch.testing.assert_close(SpanScores(logits, runs).loss(gold, counts), wanted)


def test_int8_follows_fp32_forward_and_backward_despite_outliers_and_leaves_the_weights():
    torch.manual_seed(0)
    config = LoraConfig(r=4, lora_alpha=8, target_modules=["0"], init_lora_weights=False)
    model = get_peft_model(torch.nn.Sequential(torch.nn.Linear(256, 320)), config)
    hidden, gradient = torch.randn(3, 20, 256), torch.randn(3, 20, 320) * torch.logspace(-12, 0, 20)[:, None]
    hidden[..., 7] *= 300
    hidden[0, 1], gradient[0, 2] = 0, 0
    trained = [hidden.requires_grad_(), *(each for each in model.parameters() if each.requires_grad)]

    def results():
        output = model(hidden)
        return output, *torch.autograd.grad(output, trained, gradient)

    exact = results()
    with lean_lora(model, torch.int8):
        coded = results()
    assert not torch.equal(coded[0], exact[0]) and torch.equal(results()[0], exact[0])
    assert (coded[0] - exact[0]).abs().max() < 0.05
    for own, wanted in zip(coded[1:], exact[1:], strict=True):
        assert ((own - wanted).norm(dim=-1) <= 0.02 * wanted.norm(dim=-1)).all()


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators are left alone")
def test_the_memory_that_steps_have_freed_goes_back():
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE

    callback = KeepFreedMemory()
    tensors = [torch.ones(2**21) for _ in range(25)]  # 200 MB
    del tensors
    kept = resident()
    callback.on_step_end(None, TrainerState(global_step=100))
    assert resident() < kept - 150e6
