"""The model as the search sees it: one decoding step at a time, with a cache or without."""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

from .backbone import Packing, attend, project_for_self, run_stack
from .blocks import SourceBlocks
from .linearization import END, FIRST_LABEL
from .pointer_head import IMPOSSIBLE, Source
from .protocol import PointerModel


class CachedStepper:
    """Prepares the source and makes the pointer keys once, and keeps every earlier step's keys and values.

    A step reads all the decoder's weights however few rows it has, so it takes many, of any lengths. Only attention to
    the source goes block by block. A window's beams share its source: they attend to it as several queries of one row.
    """

    def __init__(self, model: PointerModel, source: Source, num_beams: int) -> None:
        self._model, self._source = model, source
        self._first_subwords = source.packing.first_cells
        self._blocks = SourceBlocks(model, source, num_beams)
        self._past: dict[Any, Tensor] = {}  # (windows * beams, keys or values, heads, steps, head size)

    def next_logits(self, written: Tensor) -> Tensor:
        model, source = self._model, self._source
        _, num_beams, step = written.shape
        previous = written[..., -1] if step else written.new_full(written.shape[:2], END)
        first_subwords = self._first_subwords.repeat_interleave(num_beams)
        embedded = model.feedback(previous.flatten(), first_subwords, source).unflatten(0, previous.shape)
        position = written.new_full((), step)
        states = run_stack(model.model.decoder, embedded, position, self._attend_self, self._blocks.attend)
        anchors = model.head.anchors(pad(written, (1, 0), value=END), len(source.labels))[..., -1]
        outputs = FIRST_LABEL + len(source.labels) + source.packing.mask.shape[1]
        logits = states.new_full((*previous.shape, outputs), IMPOSSIBLE, dtype=torch.float32)
        for block in self._blocks.blocks:
            own = model.score(
                states[block.rows], block.keys, block.mask, anchors[block.rows], source.end, source.labels
            )
            logits[block.rows, :, : own.shape[2]] = own
        return logits

    def select(self, windows: Tensor, beams: Tensor) -> None:
        rows = (windows[:, None] * beams.shape[1] + beams).flatten()
        self._past = {attention: past.index_select(0, rows) for attention, past in self._past.items()}
        if len(windows) < len(self._first_subwords):
            new_rows = torch.full_like(self._first_subwords, -1)
            new_rows[windows] = torch.arange(len(windows), device=windows.device)
            self._first_subwords = self._first_subwords[windows]
            self._blocks.renumber(new_rows)

    def _attend_self(self, attention: Any, hidden: Tensor) -> Tensor:
        projected = project_for_self(attention, hidden).view(-1, 3, attention.num_heads, 1, attention.head_dim)
        queries, past = projected[:, 0].flatten(1)[:, None], projected[:, 1:]
        if attention in self._past:
            past = torch.cat([self._past[attention], past], dim=3)
        self._past[attention] = past
        return attend(attention, queries, past[:, 0], past[:, 1]).reshape(hidden.shape)


class PlainStepper:
    """Decodes each whole prefix again, the way training does. Slow: it is what the cache is checked against."""

    def __init__(self, model: PointerModel, source: Source) -> None:
        self._model, self._source = model, source
        self._windows = torch.arange(len(source.packing.mask), device=source.encoded.device)

    def next_logits(self, written: Tensor) -> Tensor:
        rows = self._windows.repeat_interleave(written.shape[1])
        whole, packing = self._source, Packing(self._source.packing.mask[rows])
        embedded, encoded = (packing.pack(whole.packing.unpack(x)[rows]) for x in (whole.embedded, whole.encoded))
        source = replace(whole, packing=packing, embedded=embedded, encoded=encoded)
        logits = self._model.teacher_force(source, pad(written.flatten(0, 1), (0, 1)))
        return logits[:, -1].unflatten(0, written.shape[:2])

    def select(self, windows: Tensor, beams: Tensor) -> None:
        self._windows = self._windows[windows]
