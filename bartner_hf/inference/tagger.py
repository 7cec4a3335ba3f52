"""A model with its settings, which tags rows in this process."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..loading.pipelines import load_pipeline
from ..model.entities import Document
from ..model.labels import Labels, describe_labels
from ..model.settings import BATCH_SIZE
from ..model.tagging import threshold_of
from .chunks import Chunk, Position, read_chunks
from .inputs import Input
from .tasks import Task


class Tagger:
    settings: Mapping[str, Any] = {}  # what else decides the rows of a subclass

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
        backend: str | None = None,
    ) -> None:
        self.ner, self.quantize = load_pipeline(model, device=device, quantize=quantize, backend=backend), quantize
        self.backend = None if hasattr(self.ner.model, "state_dict") else "onnx"
        threshold = threshold_of(self.ner.model, threshold)
        self.options: dict[str, Any] = {"threshold": threshold, "num_beams": num_beams, "batch_size": batch_size}
        self.options |= {"decoding": decoding, "nested": nested, "newline_ends_sentence": newline_ends_sentence}
        if labels is not None:
            # Written out, since a job that carries on compares them with those that it began with.
            self.options["labels"] = describe_labels(labels, self.ner.model.config.label_descriptions)
        self.tag_documents([])  # refuses bad options before any output

    def tag_documents(self, documents: Sequence[Document]) -> list[Document]:
        return self.ner.tag(documents, self.ner.options.but(**self.options))

    def tag(self, tasks: Sequence[Task]) -> list[Task]:
        tagged = self.tag_documents([task.document for task in tasks])
        return [task._replace(document=document) for task, document in zip(tasks, tagged, strict=True)]

    def tag_chunk(self, chunk: Chunk) -> Chunk:
        return chunk._replace(tasks=self.tag(chunk.tasks))

    def tagged_chunks(self, source: Input, start: Position) -> Iterator[Chunk]:
        return map(self.tag_chunk, read_chunks(source, start, self.options["batch_size"]))

    def fingerprint(self) -> str:
        """A hash of what was loaded, so it holds for a model that has moved, and not for a Hub id that has."""
        if self.backend:
            return self.ner.model.settings["fingerprint"]
        from ..loading.checkpoints import fingerprint

        return fingerprint(self.ner.model, self.ner.processor)
