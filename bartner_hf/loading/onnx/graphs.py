"""The model's own layers as graphs with no loop and no branch. `model/indexing.py` works out their inputs."""

import logging
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from onnxscript.optimizer import optimize_ir, remove_unused_nodes
from torch import Tensor, nn

from ...model.backbone import Packing
from ...model.indexing import Array, RunInputs, Runs, StepInputs, Steps, mask_of
from ...model.kernels import Kernels
from ...model.linearization import WordEntity
from ...model.modeling_bartner import BartForPointerNER
from ...model.pointer_head import Source
from ...model.span_scorer import SpanScorer
from ...model.verifier import step_logits
from .model import packing, step_inputs
from .operators import OPSET, TRANSLATIONS, skip_round_trips

Inputs = Mapping[str, Tensor]


class _GivenPacking(Packing):
    """Its cells are an input, so no shape depends on values. Unpacked padding repeats a cell, and is always masked."""

    def __init__(self, name: str, inputs: Inputs) -> None:
        self.mask, self._cells = inputs[f"{name}_mask"], inputs[f"{name}_cells"]
        counts = self.mask.long()
        self._grid = (counts.flatten().cumsum(dim=0) - 1).view(self.mask.shape)
        self.positions, self.first_cells = self.pack(counts.cumsum(dim=1) - 1), self._grid[:, 0]

    def unpack(self, packed: Tensor) -> Tensor:
        return nn.functional.embedding(self._grid, packed)


class _Graph(nn.Module):
    def __init__(self, model: nn.Module, names: list[str], run: Callable[[Inputs], Any]) -> None:
        super().__init__()
        self.model, self._names, self._run = model, names, run

    def forward(self, *inputs: Tensor) -> Any:
        return self._run(dict(zip(self._names, inputs, strict=True)))


@torch.no_grad()
def write_graphs(model: BartForPointerNER, kernels: Kernels, folder: Path) -> None:
    """`kernels` stand in for the linear layers, but for those that read labels."""
    mask = mask_of(np.array([9, 7, 4]))
    word_ids = np.where(mask, [-1, 0, 1, 1, 2, 3, 4, 5, 6], -1)
    shared = packing("source", mask)
    if model.config.is_open:
        shared["label_vectors"] = np.ones((5, model.config.label_width), np.float32)
    input_ids, asks_decoder = np.full(mask.shape, 5), model.config.verifier_share > 0

    def draft(inputs: Inputs) -> tuple[Tensor, ...]:
        source = model.encode_packed(inputs["input_ids"], _GivenPacking("source", inputs), inputs.get("label_vectors"))
        runs = RunInputs(*(inputs[name] for name in RunInputs._fields))
        logits = cast(SpanScorer, model.head.span_scorer).logits(source.states, runs, source.label_vectors)
        return (logits, source.embedded, source.encoded) if asks_decoder else (logits,)

    def verify(inputs: Inputs) -> Tensor:
        embedded, encoded, vectors = inputs["embedded"], inputs["encoded"], inputs.get("label_vectors")
        layout, labels = _GivenPacking("source", inputs), model.head.embed_labels(vectors)
        source = Source(layout, embedded, encoded, start, end, encoded, labels, vectors)
        steps = StepInputs(*(inputs[name] for name in StepInputs._fields))
        return step_logits(model, source, steps, _GivenPacking("row", inputs), _GivenPacking("window", inputs))

    sample = model.encode(torch.from_numpy(input_ids), torch.from_numpy(mask))
    start, end = sample.start.clone(), sample.end.clone()
    states = {"embedded": sample.embedded.numpy(), "encoded": sample.encoded.numpy()}
    steps = Steps(word_ids, [[WordEntity((0, 1, 3, 4), 0), WordEntity((2,), 0)], [WordEntity((1, 2), 0)], []])
    runs = Runs(word_ids, mask, 4)
    with kernels.in_use():
        _export(model, draft, shared | {"input_ids": input_ids} | runs.inputs._asdict(), folder / "draft.onnx")
        if asks_decoder:
            _export(model, verify, shared | states | step_inputs(steps), folder / "verify.onnx")
    if reader := model.label_reader:
        texts = {"input_ids": input_ids, "mask": mask.astype(np.int64)}
        _export(reader, lambda inputs: reader(**inputs), texts, folder / "labels.onnx")


def _export(model: nn.Module, run: Callable[[Inputs], Any], example: Mapping[str, Array], path: Path) -> None:
    """Every axis of every input may vary, but for the width of vectors."""
    inputs = tuple(torch.tensor(each) for each in example.values())
    axes = [dict.fromkeys(range(each.dim() - each.is_floating_point()), torch.export.Dim.DYNAMIC) for each in inputs]
    with _quietly():
        program = torch.export.export(_Graph(model, list(example), run).eval(), inputs, dynamic_shapes=(tuple(axes),))
        options: dict[str, Any] = {"opset_version": OPSET, "custom_translation_table": TRANSLATIONS, "verbose": False}
        # The exporter's own optimising would also fuse rotary embeddings, into an operator that fails on batches.
        graph: Any = torch.onnx.export(program, (), input_names=list(example), optimize=False, **options)
        optimize_ir(graph.model)
        skip_round_trips(graph.model.graph)
        remove_unused_nodes(graph.model)
        graph.save(path, external_data=True)


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter tells of its own affairs, such as that torchvision is absent."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
