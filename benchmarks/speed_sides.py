"""The sides of `speed.py`. Each can `prepare` sentences, `run` on them, which alone is timed, and `read` the output."""

import argparse
import warnings
from copy import deepcopy
from functools import partial
from typing import Any

import torch
from seqeval.metrics.sequence_labeling import get_entities
from torch import nn
from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline

from bartner_hf import load_pipeline
from bartner_hf.model.processing_bartner import as_document

Sentences = list[list[str]]
Found = list[list[Any]]  # for each sentence, its entities: a label, then each fragment's range of words


class Peer:
    """Batches sorted by length, and a bare forward pass: neither tokenising nor reading the tags is timed."""

    def __init__(self, options: argparse.Namespace, *, single: bool = False, int8: bool = False) -> None:
        self.batch_size = 1 if single else options.peer_batch_size
        self.tokenizer = AutoTokenizer.from_pretrained(options.peer)
        self.model = AutoModelForTokenClassification.from_pretrained(options.peer).eval()
        if int8:
            with warnings.catch_warnings(action="ignore"):  # deprecated, but it is how this model is usually quantised
                torch.ao.quantization.quantize_dynamic(self.model, {nn.Linear}, inplace=True)

    def prepare(self, sentences: Sentences) -> list[tuple[list[int], Any]]:
        lengths = list(map(len, self.tokenizer(sentences, is_split_into_words=True)["input_ids"]))
        order = sorted(range(len(sentences)), key=lengths.__getitem__)
        encode = partial(self.tokenizer, is_split_into_words=True, padding=True, return_tensors="pt")
        batches = (order[start : start + self.batch_size] for start in range(0, len(order), self.batch_size))
        return [(rows, encode([sentences[row] for row in rows])) for rows in batches]

    @torch.inference_mode()
    def run(self, batches: Any) -> list[torch.Tensor]:
        return [self.model(**inputs).logits for _, inputs in batches]

    def read(self, batches: Any, outputs: Any) -> Found:
        found = {}
        for (rows, inputs), logits in zip(batches, outputs, strict=True):
            for position, (row, ids) in enumerate(zip(rows, logits.argmax(dim=2).tolist(), strict=True)):
                tags: dict[int, str] = {}
                for word, tag in zip(inputs.word_ids(position), ids, strict=True):
                    if word is not None:
                        tags.setdefault(word, self.model.config.id2label[tag])
                found[row] = [(label, (first, last + 1)) for label, first, last in get_entities(list(tags.values()))]
        return [found[row] for row in sorted(found)]


class StockPipeline:
    """As on the peer's card, which tags one text at a time whatever it is given."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.run = pipeline("ner", model=options.peer, aggregation_strategy="first", device="cpu")

    def prepare(self, sentences: Sentences) -> list[str]:
        return [" ".join(words) for words in sentences]

    def read(self, texts: list[str], outputs: Any) -> Found:
        return [
            [(e["entity_group"], (text.count(" ", 0, e["start"]), text.count(" ", 0, e["end"]) + 1)) for e in entities]
            for text, entities in zip(texts, outputs, strict=True)
        ]


class Ours:
    """The public pipeline, from words to results."""

    def __init__(self, options: argparse.Namespace, *, single: bool = False, layers: int = 0, **settings: Any) -> None:
        self.single = single
        self.ner = load_pipeline(options.model, device="cpu", is_split_into_words=True, **settings)
        deepen(self.ner.model.model.decoder.layers, layers)

    def prepare(self, sentences: Sentences) -> Any:
        return sentences

    def run(self, sentences: Any) -> Any:
        return [self.ner(words) for words in sentences] if self.single else self.ner(sentences)

    def read(self, _: Any, outputs: Any) -> Found | None:
        return [[(each["entity_group"], *map(tuple, each["spans"])) for each in entities] for entities in outputs]


class OurEncoder(Ours):
    def prepare(self, sentences: Sentences) -> Any:
        processor, size = self.ner.processor, 1 if self.single else 128
        windows = [window for cut in processor.cut(list(map(as_document, sentences))) for window in cut.windows]
        windows.sort(key=lambda window: len(window.input_ids))
        return [processor.collate(windows[start : start + size]) for start in range(0, len(windows), size)]

    def run(self, batches: Any) -> None:
        with torch.inference_mode(), self.ner.model.kernels.in_use():
            for batch in batches:
                self.ner.model.encode(batch["input_ids"], batch["attention_mask"])

    def read(self, *_: Any) -> None:
        return None


@torch.no_grad()
def deepen(layers: nn.ModuleList, depth: int) -> None:
    """Add decoder layers that do all their arithmetic and change nothing, so that the steps stay a trained model's.

    Each block's output is multiplied by zeros, and the last normalisation's gain and bias move to the new top.
    """
    while len(layers) < depth:
        below, added = layers[-1], deepcopy(layers[-1])
        for linear in (added.self_attn.out_proj, added.encoder_attn.out_proj, added.fc2):
            linear.weight.zero_()
            linear.bias.zero_()
        for norm in (below.final_layer_norm, added.self_attn_layer_norm, added.encoder_attn_layer_norm):
            norm.reset_parameters()
        layers.append(added)


PEER = "peer, fp32"
BATCHED = {
    PEER: Peer,
    "peer, int8": partial(Peer, int8=True),
    "ours, fp32": Ours,
    "ours, int8": partial(Ours, quantize="int8"),
    "ours, 6 decoder layers": partial(Ours, layers=6),
    "our encoder alone": OurEncoder,
}
SINGLE = {
    PEER: partial(Peer, single=True),
    "peer, stock pipeline": StockPipeline,
    "peer, int8": partial(Peer, single=True, int8=True),
    "ours, fp32": partial(Ours, single=True),
    "ours, int8": partial(Ours, single=True, quantize="int8"),
    "our encoder alone": partial(OurEncoder, single=True),
}
