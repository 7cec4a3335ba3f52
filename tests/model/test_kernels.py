"""The fp32 speed-ups give what the plain loop gives."""

import pickle
from copy import deepcopy

import pytest
import torch

from bartner_hf import load_pipeline
from bartner_hf.model import kernels
from tests import tiny

TEXTS = [document.text for document in tiny.DOCUMENTS]


def assert_same(found, expected):
    assert any(expected)
    assert found == [[each | {"score": pytest.approx(each["score"], abs=1e-4)} for each in own] for own in expected]


@pytest.mark.parametrize("num_beams", [1, 3])
def test_the_pipeline_equals_the_plain_loop(checkpoint, num_beams, monkeypatch):
    ner = load_pipeline(checkpoint, num_beams=num_beams)
    texts = [f"{text} {place}" for text in TEXTS for place in tiny.PLACES]  # several groups for the encoder
    fast = ner(texts)
    assert ner.model.kernels._made
    monkeypatch.delattr(kernels.Kernels, "__getitem__")
    assert_same(fast, ner(texts, use_cache=False, batch_size=7))


@pytest.mark.parametrize(
    "change",
    [
        lambda linear: linear.weight.detach()[1:].mul_(0.5),
        lambda linear: linear.weight.data.mul_(0.5),
        lambda linear: setattr(linear, "bias", torch.nn.Parameter(linear.bias + torch.arange(32) / 20)),
        lambda linear: linear.register_forward_hook(lambda _, __, output: output / 2),
    ],
)
def test_a_changed_layer_takes_effect(checkpoint, change):
    ner = load_pipeline(checkpoint)
    before = ner(TEXTS)
    change(ner.model.model.encoder.layers[0].self_attn.v_proj)
    after = ner(TEXTS)
    assert after != before
    assert_same(after, ner(TEXTS, use_cache=False))


@pytest.mark.parametrize("quantize", [None, "int8"])
def test_a_model_that_has_tagged_can_be_copied_and_trained(checkpoint, quantize):
    ner = load_pipeline(checkpoint, quantize=quantize)
    found = ner(TEXTS)
    for copy in (deepcopy(ner.model), pickle.loads(pickle.dumps(ner.model))):
        assert copy.tag(ner.processor, TEXTS) == found
    ner.model.train()(**ner.processor(tiny.DOCUMENTS)).loss.backward()
    assert ner.model.model.encoder.layers[0].fc1.weight.grad.any()


def test_a_model_loaded_in_inference_mode(checkpoint):
    with torch.inference_mode():
        assert load_pipeline(checkpoint)("We met in Oslo.")[0]["word"] == "Oslo"
