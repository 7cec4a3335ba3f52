"""A model with its settings, which tags rows in this process."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from inspect import signature
from typing import Any

import torch

from ..loading.pipelines import load_pipeline
from ..model.labels import Labels, describe_labels
from ..model.tagging import BATCH_SIZE, decoder_of, for_labels, tag_documents, threshold_of
from .chunks import Chunk, Position, read_chunks
from .inputs import Input
from .tasks import Task

_BOOKKEEPING = ("cutting", "auto_map", "transformers_version")


class Tagger:
    def __init__(
        self,
        model: str | os.PathLike,
        *,
        device: str | None = None,
        threshold: float | None = None,
        num_beams: int | None = None,
        batch_size: int = BATCH_SIZE,
        quantize: str | None = None,
        decoding: str | None = None,
        nested: bool = True,
        newline_ends_sentence: bool | None = None,
        labels: Labels | None = None,
    ) -> None:
        self.ner, self.quantize = load_pipeline(model, device=device, quantize=quantize), quantize
        threshold = threshold_of(self.ner.model, threshold)
        self.options: dict[str, Any] = {"threshold": threshold, "num_beams": num_beams, "batch_size": batch_size}
        self.options |= {"decoding": decoding, "nested": nested, "newline_ends_sentence": newline_ends_sentence}
        decoder_of(self.ner.model, decoding, num_beams=num_beams)  # refused before any output is touched
        if labels is not None:
            # Written out, since a job that carries on compares them with those that it began with.
            self.options["labels"] = describe_labels(labels, self.ner.model.config.label_descriptions)
            for_labels(self.ner.model, self.ner.processor, self.options["labels"])

    def tag(self, tasks: Sequence[Task]) -> list[Task]:
        with self.ner.device_placement():
            tagged = tag_documents(self.ner.model, self.ner.processor, [t.document for t in tasks], **self.options)
        return [task._replace(document=document) for task, document in zip(tasks, tagged, strict=True)]

    def tag_chunk(self, chunk: Chunk) -> Chunk:
        return chunk._replace(tasks=self.tag(chunk.tasks))

    def tagged_chunks(self, source: Input, start: Position) -> Iterator[Chunk]:
        return map(self.tag_chunk, read_chunks(source, start, self.options["batch_size"]))

    def fingerprint(self) -> str:
        """A hash of what was loaded, so it holds for a model that has moved, and not for a Hub id that has."""
        model, processor = self.ner.model, self.ner.processor
        # Settings at their defaults are left out, so that one which a later release adds does not change the hash.
        cutting = {name: each.default for name, each in signature(type(processor)).parameters.items()}
        parts = [
            (model.config.to_dict(), type(model.config)().to_dict()),
            (model.generation_config.to_diff_dict(), {}),
            (processor.to_dict(), cutting),
        ]
        settings = [
            {k: v for k, v in part.items() if k[0] != "_" and k not in _BOOKKEEPING and v != defaults.get(k)}
            for part, defaults in parts
        ]
        digest = hashlib.sha256(json.dumps([settings, processor.tokenizer.get_vocab()], sort_keys=True).encode())
        for name, tensor in sorted(model.state_dict().items()):
            digest.update(name.encode())
            digest.update(tensor.cpu().reshape(-1).view(torch.uint8).numpy().data)
        return digest.hexdigest()
