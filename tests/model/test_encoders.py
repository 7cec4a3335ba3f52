"""Backbones other than BART."""

import json

import pytest
import torch
from transformers import AutoModel, ByT5Tokenizer, ViTConfig, pipeline
from transformers.dynamic_module_utils import get_class_from_dynamic_module

from bartner_hf import BartForPointerNER, BartNerError, load_pipeline
from tests import tiny
from tests.baselines import tiny_bert

TEXTS = [*(document.text for document in tiny.DOCUMENTS), "Oslo and Bern " * 20]
KINDS = {
    "roberta": {},
    "xlm-roberta": {},
    "distilbert": {},
    "modernbert": {"num_hidden_layers": 2, "local_attention": 8},
    "electra": {"embedding_size": 16},
    "albert": {"embedding_size": 16},
    "mpnet": {},
    "deberta-v2": {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]},
}


@pytest.fixture(params=["bert", *KINDS])
def encoder(request, tmp_path):
    if request.param == "bert":
        return tiny_bert.save_encoder(tmp_path / "encoder")
    return tiny.save_encoder(tmp_path / "encoder", request.param, **KINDS[request.param])


def test_the_states_are_the_encoders_own_and_a_saved_model_is_the_same(encoder, tmp_path):
    model, processor = tiny.untrained_over(encoder)
    batch = processor(TEXTS)
    inputs = {name: batch[name] for name in ("input_ids", "attention_mask")}
    theirs = AutoModel.from_pretrained(encoder)(**inputs)[0][batch["attention_mask"].bool()]
    torch.testing.assert_close(model.encode(**inputs).states, theirs, atol=1e-4, rtol=0)

    for part in (model, processor):
        part.save_pretrained(tmp_path / "saved")
    encoder.rename(tmp_path / "gone")
    loaded, gold = load_pipeline(tmp_path / "saved").model, processor(tiny.DOCUMENTS)
    assert torch.equal(loaded(**gold).logits, (output := model(**gold)).logits)
    assert str(encoder) not in (tmp_path / "saved/config.json").read_text()
    output.loss.backward()
    assert [name for name, each in model.named_parameters() if each.requires_grad and each.grad is None] == []


def test_a_checkpoint_runs_with_its_own_copy_of_the_code(tmp_path):
    model, processor = tiny.untrained_over(tiny.save_encoder(tmp_path / "encoder"), least_verified=0.02)
    model.head.span_scorer.outer.bias.data.fill_(5)
    for part in (model, processor):
        part.save_pretrained(saved := tmp_path / "saved")
    own_class = get_class_from_dynamic_module("modeling_bartner.BartForPointerNER", saved)
    expected = load_pipeline(saved, backend="torch")(TEXTS[:3])
    assert own_class is not BartForPointerNER and any(expected)
    assert own_class.from_pretrained(saved).tag(processor, TEXTS[:3]) == expected
    assert pipeline("ner", model=saved, trust_remote_code=True)(TEXTS[:3]) == expected


def test_the_dropouts_reach_the_encoder(tmp_path):
    model, _ = tiny.untrained_over(tiny.save_encoder(tmp_path), dropout=0.25)
    own = model.model.encoder.config
    assert (own.hidden_dropout_prob, own.attention_probs_dropout_prob) == (0.25, 0)


@pytest.mark.parametrize(
    ("model_type", "settings", "cause"),
    [
        ("gpt2", {}, "does not see the words after it"),
        ("bert", {"is_decoder": True}, "made to write text"),
        ("t5", {"d_ff": 8}, "made to write text"),
        ("bert", {"tokenizer": ByT5Tokenizer()}, "no fast tokenizer"),
    ],
)
def test_an_unsuitable_model_is_refused_with_some_that_work(tmp_path, model_type, settings, cause):
    with pytest.raises(BartNerError, match=f"{cause}.*facebook/bart-base.*FacebookAI/roberta-base"):
        BartForPointerNER.from_encoder(tiny.save_encoder(tmp_path, model_type, **settings), ["A"])


def test_other_things_that_are_no_encoders(backbone, tmp_path):
    ViTConfig().save_pretrained(tmp_path)
    with pytest.raises(BartNerError, match="no encoder of text"):
        BartForPointerNER.from_encoder(tmp_path, ["A"])
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "homemade"}))
    with pytest.raises(BartNerError, match="roberta-base"):
        BartForPointerNER.from_encoder(tmp_path, ["A"])
    with pytest.raises(BartNerError, match="from_bart"):
        BartForPointerNER.from_encoder(backbone, ["A"])


def test_an_encoder_that_lacks_weights_or_a_tokenizer_is_refused(tmp_path):
    tiny.save_encoder(tmp_path)
    for path in tmp_path.glob("tokenizer*"):
        path.unlink()
    with pytest.raises(BartNerError, match="has no tokenizer"):
        tiny.untrained_over(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 2}))
    with pytest.raises(BartNerError, match="lacks weights"):
        BartForPointerNER.from_encoder(tmp_path, ["A"])
