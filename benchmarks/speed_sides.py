"""The sides of `speed.py`. Each can `prepare` sentences, `run` on them, which alone is timed, and `read` the output.

A side imports its libraries itself, so that the peak memory of its process has only those.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from bartner_hf import load_pipeline

Sentences = list[list[str]]
Found = list[list[Any]]  # for each sentence, its entities: a label, then each fragment's range of words

_CONLL_LABELS = {"PER": "person", "ORG": "organization", "LOC": "location", "MISC": "nationality, event or title"}


class Peer:
    """Batches sorted by length, and a bare forward pass: neither tokenising nor reading the tags is timed."""

    def __init__(self, options: argparse.Namespace, single: bool, name: str | None = None) -> None:
        from transformers import AutoModelForTokenClassification, AutoTokenizer

        self.batch_size = 1 if single else options.peer_batch_size
        self.tokenizer = AutoTokenizer.from_pretrained(name or options.peer)
        self.model = AutoModelForTokenClassification.from_pretrained(name or options.peer).eval().requires_grad_(False)

    def prepare(self, sentences: Sentences) -> list[tuple[list[int], Any]]:
        lengths = list(map(len, self.tokenizer(sentences, is_split_into_words=True)["input_ids"]))
        order = sorted(range(len(sentences)), key=lengths.__getitem__)
        encode = partial(self.tokenizer, is_split_into_words=True, padding=True, return_tensors="pt")
        batches = (order[start : start + self.batch_size] for start in range(0, len(order), self.batch_size))
        return [(rows, encode([sentences[row] for row in rows], return_token_type_ids=False)) for rows in batches]

    def run(self, batches: Any) -> list[Any]:
        import torch

        with torch.inference_mode():
            return [self.model(**inputs).logits for _, inputs in batches]

    def read(self, batches: Any, outputs: Any) -> Found:
        from seqeval.metrics.sequence_labeling import get_entities

        found = {}
        for (rows, inputs), logits in zip(batches, outputs, strict=True):
            for position, (row, ids) in enumerate(zip(rows, logits.argmax(2).tolist(), strict=True)):
                tags: dict[int, str] = {}
                for word, tag in zip(inputs.word_ids(position), ids, strict=True):
                    if word is not None:
                        tags.setdefault(word, self.model.config.id2label[tag])
                found[row] = [(label, (first, last + 1)) for label, first, last in get_entities(list(tags.values()))]
        return [found[row] for row in sorted(found)]


class OnnxPeer(Peer):
    """Exported, and quantised by ONNX Runtime's own tool with its defaults."""

    def __init__(self, options: argparse.Namespace, single: bool) -> None:
        import onnxruntime
        import torch
        from onnxruntime.quantization import quantize_dynamic

        super().__init__(options, single, options.small_peer)
        example = dict(self.prepare([["One", "two", "three"], ["One"]] * 2)[0][1])
        axes = {name: {0: "rows", 1: "subwords"} for name in example}
        with tempfile.TemporaryDirectory() as folder:
            fp32, int8 = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
            torch.onnx.export(
                self.model, (), fp32, kwargs=example, input_names=list(example), dynamic_axes=axes, dynamo=False
            )
            quantize_dynamic(fp32, int8)
            settings = onnxruntime.SessionOptions()
            settings.intra_op_num_threads = torch.get_num_threads()
            self.session = onnxruntime.InferenceSession(int8, settings)

    def run(self, batches: Any) -> list[Any]:
        return [
            self.session.run(None, {name: each.numpy() for name, each in inputs.items()})[0] for _, inputs in batches
        ]


class Ours:
    """The public pipeline, from words to results."""

    def __init__(self, options: argparse.Namespace, single: bool, model: str | None = None, **settings: Any) -> None:
        self.single = single
        self.ner = load_pipeline(model or options.model, device="cpu", is_split_into_words=True, **settings)

    def prepare(self, sentences: Sentences) -> Any:
        return sentences

    def run(self, sentences: Any) -> Any:
        return [self.ner(words) for words in sentences] if self.single else self.ner(sentences)

    def read(self, _: Any, outputs: Any) -> Found:
        return [[(each["entity_group"], *map(tuple, each["spans"])) for each in entities] for entities in outputs]


_INT8 = partial(Ours, backend="onnx", quantize="int8")
_MANY_LABELS = _CONLL_LABELS | {f"{n}": f"part number {n} of a machine" for n in range(196)}
PEER, SMALL_PEER = "BERT-base, torch fp32", "DistilBERT, ONNX int8"
SIDES = {
    PEER: Peer,
    SMALL_PEER: OnnxPeer,
    "conll03, torch fp32": Ours,
    "conll03, torch int8": partial(Ours, quantize="int8"),
    "conll03, ONNX int8": _INT8,
    "conll03-small, ONNX int8": partial(_INT8, model="conll03-small"),
    "general, ONNX int8": partial(_INT8, model="general", labels=_CONLL_LABELS),
    "general, ONNX int8, 200 labels": partial(_INT8, model="general", labels=_MANY_LABELS),
}
