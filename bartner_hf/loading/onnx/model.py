"""Draft and verify over a converted model's folder: `ONNX_SETTINGS`, the tokenizers, and a file for each graph."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnxruntime

from ...model.drafting import draft
from ...model.errors import BartNerError
from ...model.generation_settings import decoding_of
from ...model.indexing import Array, Runs, Steps, batches, padded
from ...model.joining import Weighing, join, opinions_of
from ...model.labels import LABEL_TOKENIZER, LabelVectors, describe_labels
from ...model.linearization import Reading
from ...model.settings import BATCH_SIZE, ONNX_SETTINGS
from ...model.tagging import tag_texts
from ...model.text_processor import TextProcessor
from ...model.windows import CutText, Window, read_by_text
from .tokenizer import PlainTokenizer

FORMAT = 1
TOKENIZER = "tokenizer.json"
# More subwords at once would leave a processor's cache. More padding would cost more than another call.
_SUBWORDS, _PADDING = 512, 32
_MOST_SIDE_BY_SIDE = 8  # with more, the threads would wait for Python
_SLOW_FUSIONS = ["SkipLayerNormFusion"]  # its operator takes eight times as long as the two that it stands for


def packing(name: str, mask: Array) -> dict[str, Array]:
    """The inputs that stand for a `Packing` in a graph."""
    return {f"{name}_mask": mask, f"{name}_cells": mask.ravel().nonzero()[0]}


def step_inputs(steps: Steps) -> dict[str, Array]:
    return steps.inputs._asdict() | packing("row", steps.by_row) | packing("window", steps.by_window)


class _Graph:
    def __init__(self, path: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.force_spinning_stop", "1")  # or one graph's threads slow the other's
        options.enable_mem_pattern, options.log_severity_level = False, 4
        try:
            self._session = onnxruntime.InferenceSession(
                path, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOW_FUSIONS
            )
        except Exception as error:  # its errors have no class in common
            raise BartNerError(f"{path}: damaged or incomplete: {error}") from error
        self._names = [each.name for each in self._session.get_inputs()]

    def __call__(self, inputs: Mapping[str, Array]) -> Any:
        return self._session.run(None, {name: inputs[name] for name in self._names})


_Graphs = tuple[_Graph, _Graph | None]  # the draft's, and the decoder's if it has a say


class OnnxProcessor(TextProcessor):
    def __init__(self, folder: Path, settings: Mapping[str, Any]) -> None:
        vars(self).update(settings["processor"], asked=None, _around=settings["around"])
        self.tokenizer = PlainTokenizer(folder / TOKENIZER, settings["unk_token_id"])


class OnnxModel:
    def __init__(self, folder: Path) -> None:
        try:
            settings = json.loads((folder / ONNX_SETTINGS).read_bytes())
        except ValueError as error:
            raise BartNerError(f"{folder / ONNX_SETTINGS}: damaged or incomplete: {error}") from error
        if settings["format"] != FORMAT:
            raise BartNerError(f"{folder} has format {settings['format']}, which needs a newer bartner_hf")
        self.folder, self.settings = folder, settings
        self.config = SimpleNamespace(**settings["config"])
        self.generation_config: Any = SimpleNamespace(threshold=settings["threshold"], num_beams=1)
        self._threads = int(os.environ.get("OMP_NUM_THREADS", "").partition(",")[0] or 0)  # 0 is all cores
        self._cores = self._threads or os.cpu_count() or 1
        self._graphs = self._open(self._threads)
        self._label_vectors = LabelVectors()

    def _open(self, threads: int) -> _Graphs:
        verifier = _Graph(self.folder / "verify.onnx", threads) if self.config.verifier_share else None
        return _Graph(self.folder / "draft.onnx", threads), verifier

    @cached_property
    def _one_thread_graphs(self) -> _Graphs:
        return self._open(1)

    def _map_batches(self, read: Callable[..., list[Reading]], batches: list[list[Window]]) -> list[list[Reading]]:
        """A core for each batch leaves none idle during small operators, or while Python runs."""
        if not 1 < self._cores <= _MOST_SIDE_BY_SIDE or len(batches) < 2 * self._cores:
            return [read(batch, self._graphs) for batch in batches]
        with ThreadPoolExecutor(self._cores) as pool:
            return list(pool.map(partial(read, graphs=self._one_thread_graphs), batches))

    def make_processor(self) -> OnnxProcessor:
        return OnnxProcessor(self.folder, self.settings)

    def tag(self, processor: OnnxProcessor, texts: Sequence[Any], **options: Any) -> list[list[dict[str, Any]]]:
        return tag_texts(self, processor, texts, **options)

    @cached_property
    def _label_reader(self) -> tuple[PlainTokenizer, _Graph]:
        return PlainTokenizer(self.folder / LABEL_TOKENIZER), _Graph(self.folder / "labels.onnx", self._threads)

    def read_labels(self, descriptions: Sequence[str]) -> Array:
        tokenizer, graph = self._label_reader

        def read(rows: list[list[int]]) -> Array:
            mask = padded([[1] * len(row) for row in rows], 0)
            return graph({"input_ids": padded(rows, self.settings["label_pad_id"]), "mask": mask})[0]

        return np.stack(self._label_vectors.get(descriptions, tokenizer, read))

    def read_windows(
        self,
        processor: OnnxProcessor,
        cuts: Sequence[CutText],
        *,
        batch_size: int = BATCH_SIZE,
        decoding: str | None = None,
        **search: Any,
    ) -> list[list[Reading]]:
        if decoding_of(self.generation_config, decoding, search, can_verify=True) == "search":
            raise BartNerError("the search and its options need the torch backend: ONNX drafts and verifies")
        processor.check_fits(self)
        labels = {}
        if self.config.is_open:
            asked = processor.asked or describe_labels(self.config.labels, self.config.label_descriptions).values()
            labels["label_vectors"] = self.read_labels(list(asked))
        read: Any = partial(self._read, labels)
        grouped = partial(batches, batch_size=batch_size, subwords=_SUBWORDS, padding=_PADDING)
        return read_by_text(cuts, read, grouped, self._map_batches)

    def _read(self, labels: dict[str, Array], windows: list[Window], graphs: _Graphs) -> list[Reading]:
        drafter, verifier = graphs
        config, ids = self.config, padded([window.input_ids for window in windows], -1)
        word_ids, mask = padded([window.word_ids for window in windows], -1), ids >= 0
        runs = Runs(word_ids, mask, config.longest_run)
        inputs = labels | packing("source", mask) | {"input_ids": np.where(mask, ids, self.settings["pad_token_id"])}
        logits, *states = drafter(inputs | runs.inputs._asdict())
        verified = drafts = list(map(draft, runs.likely(logits, is_open=config.is_open), runs.word_counts.tolist()))
        if verifier and any(drafts):
            steps = Steps(word_ids, drafts)
            inputs["embedded"], inputs["encoded"] = states
            verified = steps.probabilities(verifier(inputs | step_inputs(steps))[0], drafts)
        weighing = Weighing.of(config)
        return [join(each, weighing) for each in opinions_of(drafts, verified)]
