"""A tiny BART and a few model-labelled sentences that it can learn by heart. Nothing here needs a network."""

import json
import re

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoConfig, AutoModel, BartTokenizer

from bartner_hf import BartForPointerNER, BartNerProcessor, Document, Entity
from bartner_hf.model.entities import normalize_spans, sort_entities

LABELS = ["Finding", "Part", "Place"]
SMALL_DECODER = {"d_model": 32, "decoder_ffn_dim": 64, "dropout": 0.0, "attention_dropout": 0.0, "init_std": 0.1}
PLACES = "Oslo Bern Lyon Rome Riga Graz Linz Cork Bonn Pisa Kiel Nice York Bath Gent Brno Lund Faro Vigo Bari".split()  # noqa: SIM905
# How the default recipe reads text.
AS_WRITTEN = dict.fromkeys(("fold_case", "see_layout", "across_sentences", "normalize"), True)


def annotate(text, *entities, id=""):
    """`annotate("left knee pain", ("Finding", "left", "pain"))`: each fragment is found after the one before."""
    found = []
    for label, *fragments in entities:
        spans = []
        for fragment in fragments:
            spans.append(re.compile(re.escape(fragment)).search(text, spans[-1][1] if spans else 0).span())
        found.append(Entity(label, normalize_spans(text, spans)))
    return Document(id or text, text, sort_entities(found))


DOCUMENTS = [
    annotate("We met in Oslo.", ("Place", "Oslo")),
    annotate("Nothing happened."),
    annotate("Trains link Oslo, Bern (and Lyon).", ("Place", "Oslo"), ("Place", "Bern"), ("Place", "Lyon")),
    annotate("Flights to New York today", ("Place", "New York")),
    annotate("Off to Bern", ("Place", "Bern")),
    annotate(
        "left knee pain, swelling and stiffness",
        ("Part", "left knee"),
        ("Finding", "left knee pain"),
        ("Finding", "left knee", "swelling"),
        ("Finding", "left knee", "stiffness"),
    ),
    annotate("sore throat muscle cramps", ("Finding", "sore throat muscle"), ("Finding", "throat muscle cramps")),
    annotate("A bad back.", ("Finding", "back"), ("Part", "back")),
]


def tiny_tokenizer():
    """Byte-level BPE like BART's, with so few merges that many words have several subwords."""
    trained = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    texts = [" " + document.text for document in DOCUMENTS]
    trained.train_from_iterator(texts, vocab_size=350, min_frequency=1, special_tokens=specials, show_progress=False)
    model = json.loads(trained.to_str())["model"]
    return BartTokenizer(vocab=model["vocab"], merges=[tuple(merge) for merge in model["merges"]])


def save_backbone(folder, *, model_type="bart", tokenizer=None, **settings):
    tokenizer = tokenizer or tiny_tokenizer()
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 64}
    defaults = {f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()}
    defaults |= {"vocab_size": len(tokenizer), "d_model": 32, "max_position_embeddings": 256, "init_std": 0.1}
    defaults |= {"dropout": 0.0, "attention_dropout": 0.0, "activation_dropout": 0.0}
    torch.manual_seed(0)
    AutoModel.from_config(AutoConfig.for_model(model_type, **defaults | settings)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def save_encoder(folder, model_type="roberta", *, tokenizer=None, **settings):
    tokenizer = tokenizer or tiny_tokenizer()
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": 130}
    sizes |= {"intermediate_size": 64, "hidden_dim": 64, "initializer_range": 0.1, "vocab_size": len(tokenizer)}
    marks = {f"{name}_token_id": getattr(tokenizer, f"{name}_token_id") for name in ("pad", "bos", "eos", "cls", "sep")}
    torch.manual_seed(0)
    AutoModel.from_config(AutoConfig.for_model(model_type, **sizes | marks | settings)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def untrained_over(encoder, **settings):
    return untrained(encoder, start=BartForPointerNER.from_encoder, **SMALL_DECODER | settings)


def untrained(backbone, *, seed=0, labels=LABELS, start=BartForPointerNER.from_bart, **settings):
    torch.manual_seed(seed)
    model = start(backbone, labels, **{"pointer_dropout": 0.0} | settings)
    return model, BartNerProcessor.for_model(model)


def talkative(backbone, **settings):
    """Random weights, with pointers and labels about equally likely and the end mark seldom."""
    model, processor = untrained(backbone, feed_encoder_state=True, **settings)
    with torch.no_grad():
        model.head.label_embeddings.weight.normal_(std=0.4)
        model.model.shared.weight[model.config.end_token_id] = 0
    return model, processor


def overfit(model, processor, documents=DOCUMENTS, *, until=0.003):
    batch = processor(documents)
    optimizer = torch.optim.Adam(model.parameters(), lr=5e-3, fused=True)
    for _ in range(400):
        loss = model.train()(**batch).loss
        if loss < until:
            break
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
    return model.eval(), processor
