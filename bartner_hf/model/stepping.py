"""The model as the search sees it: one decoding step at a time, with a cache or without."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

from .backbone import Packing, attend, attend_across, project_for_self, project_source, run_stack
from .kernels import project
from .linearization import END
from .pointer_head import Source


class CachedStepper:
    """Projects the source and makes the pointer keys once, and keeps every earlier step's keys and values.

    A window's beams share its source: they attend to it as several queries of one row.
    """

    def __init__(self, model: Any, source: Source) -> None:
        self._model, self._source = model, source
        self._mask, self._first_subwords = source.packing.mask, source.packing.first_cells
        self._keys = model.head.keys(source)
        cross_attentions = [layer.encoder_attn for layer in model.model.decoder.layers]
        self._projected = {each: project_source(each, source.encoded, source.packing) for each in cross_attentions}
        self._past: dict[Any, Tensor] = {}  # (windows * beams, keys or values, heads, steps, head size)

    def next_logits(self, written: Tensor) -> Tensor:
        _, num_beams, step = written.shape
        previous = written[..., -1] if step else written.new_full(written.shape[:2], END)
        first_subwords = self._first_subwords.repeat_interleave(num_beams)
        embedded = self._model.feedback(previous.flatten(), first_subwords, self._source).unflatten(0, previous.shape)
        position = written.new_full((), step)
        states = run_stack(self._model.model.decoder, embedded, position, self._attend_self, self._attend_source)
        anchors = self._model.head.anchors(pad(written, (1, 0), value=END))[..., -1]
        return self._model.score(states, self._keys, self._mask, anchors, self._source.end)

    def select(self, windows: Tensor, beams: Tensor) -> None:
        rows = (windows[:, None] * beams.shape[1] + beams).flatten()
        self._past = {attention: past.index_select(0, rows) for attention, past in self._past.items()}
        if len(windows) < len(self._mask):
            self._mask, self._first_subwords = self._mask[windows], self._first_subwords[windows]
            moved = (windows != torch.arange(len(windows), device=windows.device)).nonzero()[:, 0]

            def keep(grid: Tensor) -> Tensor:
                return grid.index_copy_(0, moved, grid.index_select(0, windows[moved]))[: len(windows)]

            self._keys = keep(self._keys)
            self._projected = {each: keep(grid) for each, grid in self._projected.items()}

    def _attend_self(self, attention: Any, hidden: Tensor) -> Tensor:
        projected = project_for_self(attention, hidden).view(-1, 3, attention.num_heads, 1, attention.head_dim)
        queries, past = projected[:, 0].flatten(1)[:, None], projected[:, 1:]
        if attention in self._past:
            past = torch.cat([self._past[attention], past], dim=3)
        self._past[attention] = past
        return attend(attention, queries, past[:, 0], past[:, 1]).reshape(hidden.shape)

    def _attend_source(self, attention: Any, hidden: Tensor) -> Tensor:
        return attend_across(attention, project(hidden, attention.q_proj), self._projected[attention], self._mask)


class PlainStepper:
    """Decodes each whole prefix again, the way training does. Slow: it is what the cache is checked against."""

    def __init__(self, model: Any, source: Source) -> None:
        self._model, self._source = model, source
        self._windows = torch.arange(len(source.packing.mask), device=source.encoded.device)

    def next_logits(self, written: Tensor) -> Tensor:
        rows = self._windows.repeat_interleave(written.shape[1])
        whole, packing = self._source, Packing(self._source.packing.mask[rows])
        embedded, encoded = (packing.pack(whole.packing.unpack(x)[rows]) for x in (whole.embedded, whole.encoded))
        source = Source(packing, embedded, encoded, whole.start, whole.end)
        logits = self._model.teacher_force(source, pad(written.flatten(0, 1), (0, 1)))
        return logits[:, -1].unflatten(0, written.shape[:2])

    def select(self, windows: Tensor, beams: Tensor) -> None:
        self._windows = self._windows[windows]
