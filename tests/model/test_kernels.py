"""The fp32 speed-ups give what the plain loop gives."""

import math
import pickle
from copy import deepcopy

import pytest
import torch

from bartner_hf import load_pipeline
from bartner_hf.loading.checkpoints import load_checkpoint
from bartner_hf.model import backbone, blocks, indexing, kernels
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
    assert any(ner.model.kernels._made.values()) == torch.backends.cpu.get_cpu_capability().startswith("AVX")
    monkeypatch.delattr(kernels.Kernels, "__getitem__")
    assert_same(fast, ner(texts, use_cache=False, batch_size=7))


@pytest.mark.parametrize(("num_beams", "folds"), [(1, True), (2, False)])
def test_blocks_of_unsorted_windows_equal_the_plain_loop(checkpoint, num_beams, folds, monkeypatch):
    model, processor = load_checkpoint(checkpoint)
    for layer in model.model.decoder.layers:  # folding drops one of these biases and moves the other
        torch.nn.init.normal_(layer.encoder_attn.k_proj.bias, std=0.1)
        torch.nn.init.normal_(layer.encoder_attn.v_proj.bias, std=0.1)
    folded, attend = [], blocks._attend_folded
    monkeypatch.setattr(blocks, "_attend_folded", lambda *arguments: folded.append(1) or attend(*arguments))
    monkeypatch.setattr(blocks, "_BLOCK_SUBWORDS", 100)
    batch = processor([f"{text} {place}" for place in tiny.PLACES[:5] for text in TEXTS])
    with model.kernels.in_use():
        fast = model.generate(**batch, num_beams=num_beams)
    plain = model.generate(**batch, num_beams=num_beams, use_cache=False)
    assert bool(folded) == folds
    assert torch.equal(fast.sequences, plain.sequences)
    assert torch.allclose(fast.entity_scores, plain.entity_scores, atol=1e-4)


@pytest.mark.parametrize("shape", [(1, 1), (39,), (41,), (15, 3), (48,), (127, 1), (128,), (3, 217), (4097,)])
@pytest.mark.parametrize("many_rows", [128, math.inf], ids=["AVX2", "AVX-512"])
def test_a_kernel_takes_any_number_of_rows(shape, many_rows, monkeypatch):
    monkeypatch.setattr(kernels, "_MANY_ROWS", many_rows)
    linears, hidden = (torch.nn.Linear(16, 8), torch.nn.Linear(16, 24)), torch.randn(*shape, 16)
    expected = kernels.project(hidden, *linears)
    with torch.no_grad(), kernels.Kernels().in_use():
        assert torch.allclose(kernels.project(hidden, *linears), expected, atol=1e-5)


class ChangedOperator:
    def __init__(self, default):
        self.default = default


@pytest.mark.parametrize(
    "operator",
    [None, ChangedOperator(lambda hidden, weight: hidden), ChangedOperator(lambda hidden, *_: 2 * hidden)],
    ids=["missing", "other arguments", "other result"],
)
def test_the_plain_layer_runs_where_the_private_operator_is_missing_or_has_changed(checkpoint, operator, monkeypatch):
    monkeypatch.setattr(torch.ops.mkldnn, "_linear_pointwise", operator, raising=False)
    ner = load_pipeline(checkpoint)
    assert_same(ner(TEXTS), ner(TEXTS, use_cache=False))


def test_decoding_leaves_the_encoders_output_as_it_was(checkpoint):
    model, processor = load_checkpoint(checkpoint)
    batch = processor(TEXTS * 5)
    batch = {name: grid[:, :5] for name, grid in batch.items()}  # no padding, so that a grid may be a view
    with torch.no_grad(), model.kernels.in_use():
        source = model.encode(batch["input_ids"], batch["attention_mask"])
        before = source.encoded.clone()
        found = model.generate(**batch, encoder_outputs=source)
    assert len(set((found.sequences >= 0).sum(dim=1).tolist())) > 1
    assert torch.equal(source.encoded, before)


def test_the_encoder_on_a_padded_grid_as_on_a_gpu(checkpoint):
    model, processor = load_checkpoint(checkpoint)
    batch = processor(TEXTS)
    source = model.encode(batch["input_ids"], batch["attention_mask"])
    padded = backbone.run_padded_encoder(model.model.encoder, source.embedded, source.packing)
    assert torch.allclose(padded, source.encoded, atol=1e-5)


@pytest.mark.parametrize("lengths", [[5] * 2000, [250] + [3] * 600, [40] * 300 + [9000]])
def test_a_batch_is_bounded_in_rows_subwords_and_padding(lengths):
    batches = list(indexing.batches(lengths, 512))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for own in ([lengths[index] for index in batch] for batch in batches):
        assert len(own) == 1 or (len(own) <= 512 and sum(own) <= 8192 and len(own) * max(own) <= 4 * 8192)
    assert len(batches) <= 4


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
