"""The sides of `speed.py`. Each can `prepare` sentences, `run` on them, which alone is timed, and `read` the output.

A side imports its libraries itself, so that the peak memory of its process has only those.
"""

import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from bartner_hf import load_pipeline

Sentences = list[list[str]]
Found = list[list[Any]]  # for each sentence, its entities: a label, then each fragment's range of words

PEER, SMALL_PEER, PEER_BATCH_SIZE = "DistilBERT, ONNX int8", "dslim/distilbert-NER", 32
_CONLL_LABELS = {"PER": "person", "ORG": "organization", "LOC": "location", "MISC": "nationality, event or title"}


class Peer:
    """Batches sorted by length, and a bare forward pass: neither tokenising nor reading the tags is timed."""

    def __init__(self, name: str) -> None:
        from transformers import AutoModelForTokenClassification, AutoTokenizer

        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForTokenClassification.from_pretrained(name).eval().requires_grad_(False)

    def prepare(self, sentences: Sentences, *, single: bool) -> list[tuple[list[int], Any]]:
        size = 1 if single else PEER_BATCH_SIZE
        lengths = list(map(len, self.tokenizer(sentences, is_split_into_words=True)["input_ids"]))
        order = sorted(range(len(sentences)), key=lengths.__getitem__)
        encode = partial(self.tokenizer, is_split_into_words=True, padding=True, return_tensors="pt")
        batches = (order[start : start + size] for start in range(0, len(order), size))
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

    def __init__(self, name: str) -> None:
        import torch

        from bartner_hf.loading.onnx.sessions import onnxruntime, usable_cores  # with its usage events off

        quantize_dynamic = import_module("onnxruntime.quantization").quantize_dynamic
        super().__init__(name)
        example = dict(self.prepare([["One", "two", "three"], ["One"]] * 2, single=False)[0][1])
        axes = {name: {0: "rows", 1: "subwords"} for name in example}
        with tempfile.TemporaryDirectory() as folder:
            fp32, int8 = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
            torch.onnx.export(
                self.model, (), fp32, kwargs=example, input_names=list(example), dynamic_axes=axes, dynamo=False
            )
            quantize_dynamic(fp32, int8)
            settings = onnxruntime.SessionOptions()
            settings.intra_op_num_threads = usable_cores()
            self.session = onnxruntime.InferenceSession(int8, settings)

    def run(self, batches: Any) -> list[Any]:
        return [
            self.session.run(None, {name: each.numpy() for name, each in inputs.items()})[0] for _, inputs in batches
        ]


class Ours:
    """The public pipeline, from words to results."""

    def __init__(self, model: str, **settings: Any) -> None:
        self.ner = load_pipeline(model, device="cpu", is_split_into_words=True, **settings)

    def prepare(self, sentences: Sentences, *, single: bool) -> Any:
        return [[words] for words in sentences] if single else [sentences]

    def run(self, calls: Any) -> Any:
        return [entities for sentences in calls for entities in self.ner(sentences)]

    def read(self, _: Any, outputs: Any) -> Found:
        return [[(each["entity_group"], *map(tuple, each["spans"])) for each in entities] for entities in outputs]


def sides_of(model: str) -> dict[str, partial]:
    many = _CONLL_LABELS | {f"{n}": f"part number {n} of a machine" for n in range(196)}
    return {
        PEER: partial(OnnxPeer, SMALL_PEER),
        "BERT-base, torch fp32": partial(Peer, "dslim/bert-base-NER"),
        model: partial(Ours, model=model, labels=_CONLL_LABELS),
        f"{model}, 200 labels": partial(Ours, model=model, labels=many),
        "conll03": partial(Ours, model="conll03"),
        "conll03-small": partial(Ours, model="conll03-small"),
    }
