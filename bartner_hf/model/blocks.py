"""What the decoder needs from the source, kept in blocks of windows of similar length so that little is padding."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from .backbone import Packing, attend_across, project_source
from .kernels import is_plain, project
from .pointer_head import Source
from .protocol import PointerModel

# On a CPU, the padded size of a block: small enough to stay in the cache while it is made.
_BLOCK_SUBWORDS = 1536
# With fewer windows, a step's time goes into reading weights, of which folding has more.
_WINDOWS_TO_FOLD = 32


@dataclass
class Block:
    """Padded grids, (windows, subwords, ...), and the `rows` that those windows have in the batch.

    `attended` has each attention module's keys and values or, when they are folded, the encoder's states under None.
    """

    rows: Tensor
    mask: Tensor
    keys: Tensor
    attended: dict[Any, Tensor]

    def renumber(self, new_rows: Tensor) -> None:
        """Drop the windows whose new row is -1. The last ones take their places, so that few are copied."""
        self.rows = new_rows[self.rows]
        kept = (self.rows >= 0).nonzero()[:, 0]
        if len(kept) == len(self.rows):
            return
        gaps = (self.rows[: len(kept)] < 0).nonzero()[:, 0]
        last = kept[len(kept) - len(gaps) :]

        def keep(grid: Tensor) -> Tensor:
            return grid.index_copy_(0, gaps, grid.index_select(0, last))[: len(kept)]

        self.rows, self.mask, self.keys = keep(self.rows), keep(self.mask), keep(self.keys)
        self.attended = {each: keep(grid) for each, grid in self.attended.items()}


class SourceBlocks:
    """Attention to the source, for the windows that are still being decoded.

    Usually each subword is projected to a key and a value, once. But greedy search takes far fewer steps than there are
    subwords, so for many windows the two projections are folded into the step: q . (K h) = (K'q) . h, and likewise V.
    """

    def __init__(self, model: PointerModel, source: Source, num_beams: int) -> None:
        attentions = [layer.encoder_attn for layer in model.model.decoder.layers]
        self._folded = (
            num_beams == 1
            and len(source.packing.mask) >= _WINDOWS_TO_FOLD
            and all(is_plain(each.k_proj) and is_plain(each.v_proj) for each in attentions)
        )
        self.blocks = []
        for rows, part in split_source(source):
            if self._folded:
                attended = {None: part.packing.unpack(part.encoded.clone())}
            else:
                attended = {each: project_source(each, part.encoded, part.packing) for each in attentions}
            self.blocks.append(Block(rows, part.packing.mask.clone(), model.head.keys(part), attended))

    def renumber(self, new_rows: Tensor) -> None:
        for block in self.blocks:
            block.renumber(new_rows)
        self.blocks = [block for block in self.blocks if len(block.rows)]

    def attend(self, attention: Any, hidden: Tensor) -> Tensor:
        """Shape of `hidden` and of the result: (windows, beams, d_model)."""
        queries = project(hidden, attention.q_proj)
        for block in self.blocks:
            own = queries.index_select(0, block.rows)
            if self._folded:
                own = _attend_folded(attention, own, block.attended[None], block.mask)
            else:
                own = attend_across(attention, own, block.attended[attention], block.mask)
            queries.index_copy_(0, block.rows, own)
        return queries


def _attend_folded(attention: Any, queries: Tensor, encoded: Tensor, mask: Tensor) -> Tensor:
    """The keys' bias is the same for every subword, so the softmax ignores it."""
    heads = (attention.num_heads, attention.head_dim)
    queries = (queries.view(-1, *heads).transpose(0, 1) @ attention.k_proj.weight.unflatten(0, heads)).transpose(0, 1)
    encoded, scale = encoded[:, None], attention.head_dim**-0.5
    mixed = scaled_dot_product_attention(queries[:, None], encoded, encoded, mask[:, None, None], scale=scale)
    values = mixed[:, 0].transpose(0, 1) @ attention.v_proj.weight.unflatten(0, heads).mT
    return values.transpose(0, 1).flatten(1)[:, None] + attention.v_proj.bias


def split_source(source: Source) -> Iterator[tuple[Tensor, Source]]:
    """Runs of neighbouring windows, with their rows."""
    lengths = source.packing.lengths.tolist()
    limit = _BLOCK_SUBWORDS if source.encoded.is_cpu else inf
    first = first_cell = width = 0
    for stop, (length, following) in enumerate(pairwise([*lengths, 0]), 1):
        width = max(width, length)
        if stop == len(lengths) or (stop + 1 - first) * max(width, following) > limit:
            cells = slice(first_cell, first_cell + sum(lengths[first:stop]))
            packing = Packing(source.packing.mask[first:stop, :width])
            packed = {name: getattr(source, name)[cells] for name in ("embedded", "encoded", "states")}
            part = replace(source, packing=packing, **packed)
            yield torch.arange(first, stop, device=source.encoded.device), part
            first, first_cell, width = stop, cells.stop, 0
