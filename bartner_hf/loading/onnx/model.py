"""Draft and verify over a converted model's folder: `ONNX_SETTINGS`, the tokenizers, and a file for each graph."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Lock
from types import SimpleNamespace
from typing import Any

import numpy as np

from ...model.drafting import draft
from ...model.errors import BartNerError
from ...model.generation_settings import decoding_of
from ...model.indexing import Array, Runs, Steps, batches, padded
from ...model.joining import Weighing, join, opinions_of
from ...model.labels import LABEL_TOKENIZER, LabelVectors, describe_labels
from ...model.linearization import Reading
from ...model.questions import QuestionInputs
from ...model.settings import BATCH_SIZE, ONNX_SETTINGS, Cutting, values_of
from ...model.tagging import tag_texts
from ...model.text_processor import TextProcessor
from ...model.windows import CutText, Window, read_by_text
from .sessions import Session, usable_cores
from .tokenizer import PlainTokenizer

FORMAT = 2  # format 1 differs only in that its graphs take fewer of the inputs
TOKENIZER = "tokenizer.json"
# More states at once, as subwords times their width, would leave a core's cache. More padding would cost another call.
_STATES, _PADDING = 192 * 768, 64
_MOST_SIDE_BY_SIDE = 8  # with more, the threads would wait for Python
_OPENING = Lock()


def graphs_of(config: Any) -> list[str]:
    needs = {"draft": True, "verify": config.verifier_share, "labels": config.is_open}
    return [name for name, is_needed in needs.items() if is_needed] + ["states", "answers"] * config.answers


def packing(name: str, mask: Array) -> dict[str, Array]:
    """The inputs that stand for a `Packing` in a graph."""
    cells, grid = mask.ravel().nonzero()[0], mask.cumsum().reshape(mask.shape) - 1  # padding repeats a cell
    return {f"{name}_mask": mask, f"{name}_cells": cells, f"{name}_grid": grid, f"{name}_lengths": mask.sum(axis=1)}


def step_inputs(steps: Steps) -> dict[str, Array]:
    return steps.inputs._asdict() | packing("row", steps.by_row) | packing("window", steps.by_window)


class OnnxProcessor(TextProcessor):
    def __init__(self, folder: Path, settings: Mapping[str, Any]) -> None:
        vars(self).update(settings["processor"], asked=None, _around=settings["around"])
        self.tokenizer = PlainTokenizer(folder / TOKENIZER, settings["unk_token_id"])


def _read_settings(path: Path) -> dict[str, Any]:
    """Those of an older release are brought up to date here."""
    try:
        settings = json.loads(path.read_bytes())
    except ValueError as error:
        raise BartNerError(f"{path}: damaged or incomplete: {error}") from error
    if settings["format"] > FORMAT:
        raise BartNerError(f"{path.parent} has format {settings['format']}, which needs a newer bartner_hf")
    newer = {"answers": False, "attributes": None, "relations": None, "encoder_width": 768}
    settings["config"] = newer | settings["config"]
    settings["processor"] = values_of(Cutting, Cutting) | settings["processor"]
    return settings


class OnnxModel:
    def __init__(self, folder: Path) -> None:
        self.folder, self.settings = folder, _read_settings(folder / ONNX_SETTINGS)
        self.config = SimpleNamespace(**self.settings["config"])
        self.generation_config: Any = SimpleNamespace(threshold=self.settings["threshold"], num_beams=1)
        self._cores, self._label_vectors = usable_cores(), LabelVectors()
        self._label_tokenizer: Any = self.config.is_open and PlainTokenizer(folder / LABEL_TOKENIZER)
        self._opened: dict[tuple[int, str, int], Session] = {}
        for name in graphs_of(self.config):  # now, since a newer conversion may replace the folder
            self._graph(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return OnnxModel, (self.folder,)

    def _graph(self, name: str, threads: int | None = None) -> Session:
        """A forked process opens its own, since the threads of its parent's are not there."""
        threads = 1 if name in ("states", "answers") else threads or self._cores
        with _OPENING:
            if (key := (os.getpid(), name, threads)) not in self._opened:
                self._opened[key] = Session(self.folder / f"{name}.onnx", threads, seldom=name == "labels")
            return self._opened[key]

    def _map_batches(self, read: Callable[..., list[Reading]], batches: list[list[Window]]) -> list[list[Reading]]:
        """A core for each batch leaves none idle during small operators, or while Python runs."""
        is_many = 1 < self._cores <= _MOST_SIDE_BY_SIDE and len(batches) >= 2 * self._cores
        if not is_many or not self.folder.exists():
            return list(map(read, batches))
        with ThreadPoolExecutor(self._cores) as pool:
            return list(pool.map(partial(read, threads=1), batches))

    def make_processor(self) -> OnnxProcessor:
        return OnnxProcessor(self.folder, self.settings)

    def tag(self, processor: OnnxProcessor, texts: Sequence[Any], **options: Any) -> list[list[dict[str, Any]]]:
        return tag_texts(self, processor, texts, **options)

    def read_labels(self, descriptions: Sequence[str]) -> Array:
        def read(rows: list[list[int]]) -> Array:
            ids, mask = padded(rows, self.settings["label_pad_id"]), padded([[1] * len(row) for row in rows], 0)
            return self._graph("labels")({"input_ids": ids, "mask": mask} | packing("source", mask > 0))[0]

        return np.stack(self._label_vectors.get(descriptions, self._label_tokenizer, read))

    def answer(self, states: Array, asked: QuestionInputs, vectors: Array | None) -> list[Array]:
        return self._graph("answers")({"states": states, "label_vectors": vectors} | asked._asdict())

    def read_windows(
        self,
        processor: OnnxProcessor,
        cuts: Sequence[CutText],
        *,
        batch_size: int = BATCH_SIZE,
        decoding: str | None = None,
        find: bool = True,
        keep_states: bool = False,
        **search: Any,
    ) -> list[list[Reading]]:
        if decoding_of(self.generation_config, decoding, search, can_verify=True) == "search":
            raise BartNerError("the search and its options need the torch backend: ONNX drafts and verifies")
        processor.check_fits(self)
        labels = {}
        if self.config.is_open:
            asked = processor.asked or describe_labels(self.config.labels, self.config.label_descriptions).values()
            labels["label_vectors"] = self.read_labels(list(asked))
        read: Any = partial(self._read, labels, find, keep_states)
        subwords = _STATES // self.config.encoder_width
        grouped = partial(batches, batch_size=batch_size, subwords=subwords, padding=_PADDING)
        return read_by_text(cuts, read, grouped, self._map_batches)

    def _read(
        self, labels: dict[str, Array], find: bool, keep_states: bool, windows: list[Window], threads: int | None = None
    ) -> list[Reading]:
        config, ids = self.config, padded([window.input_ids for window in windows], -1)
        word_ids, mask = padded([window.word_ids for window in windows], -1), ids >= 0
        runs = Runs(word_ids, mask, config.longest_run if find else 1)
        inputs = labels | packing("source", mask) | {"input_ids": np.where(mask, ids, self.settings["pad_token_id"])}
        logits, *states = self._graph("draft", threads)(inputs | runs.inputs._asdict())
        likely = runs.likely(logits, is_open=config.is_open) if find else [{} for _ in windows]
        verified = drafts = list(map(draft, likely, runs.word_counts.tolist()))
        if config.verifier_share and any(drafts):
            steps = Steps(word_ids, drafts)
            inputs |= {"embedded": states[0], "encoded": states[1]} | step_inputs(steps)
            verified = steps.probabilities(self._graph("verify", threads)(inputs)[0], drafts)
        weighing = Weighing.of(config)
        readings = [join(each, weighing) for each in opinions_of(drafts, verified)]
        if keep_states:
            [narrowed] = self._graph("states")({"normal": states[-1]})
            for reading, own in zip(readings, np.split(narrowed, inputs["source_lengths"].cumsum()), strict=False):
                reading.states = own
        return readings
