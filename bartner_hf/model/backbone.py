"""Runs transformers' BART modules on packed subwords, so that padding costs next to nothing."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

import torch
import torch.utils.checkpoint
from torch import Tensor
from torch.nn.functional import embedding, scaled_dot_product_attention

from .kernels import project

# Without gradients a CPU encodes this many subwords at a time: more would leave its cache, and fewer starve its cores.
_SUBWORDS_AT_ONCE = 640
_TILE = 16

# Takes a `BartAttention` module and its input; gives the attended values, before the output projection.
Attend = Callable[[Any, Tensor], Tensor]


class Packing:
    """Moves values between a grid padded on the right, (rows, length, ...), and its real cells only, (cells, ...)."""

    def __init__(self, mask: Tensor) -> None:
        self.mask = mask.bool()
        cells = self.mask.flatten().nonzero()[:, 0]
        self._cells = cells if len(cells) < mask.numel() else None
        self.positions = self.pack(self.mask.cumsum(dim=1) - 1)
        self.lengths = self.mask.sum(dim=1)
        self.first_cells = self.lengths.cumsum(dim=0) - self.lengths

    def pack(self, grid: Tensor) -> Tensor:
        flat = grid.flatten(0, 1)
        return flat if self._cells is None else flat.index_select(0, self._cells)

    def unpack(self, packed: Tensor) -> Tensor:
        if self._cells is not None:
            packed = packed.new_zeros(self.mask.numel(), *packed.shape[1:]).index_copy_(0, self._cells, packed)
        return packed.unflatten(0, self.mask.shape)


def dropout(hidden: Tensor, rate: float, training: bool) -> Tensor:
    """PyTorch's dropout, but on a CPU each random number decides four cells: drawing them took a tenth of a step."""
    if not training or not 0 < rate < 1 or hidden.device.type != "cpu":
        return torch.nn.functional.dropout(hidden, rate, training)
    noise = torch.empty((hidden.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None).view(torch.int16)
    kept = noise[: hidden.numel()].view(hidden.shape) >= int(rate * 2**16) - 2**15
    return hidden * kept.to(hidden.dtype).div_(1 - rate)


def split_heads(attention: Any, grid: Tensor) -> Tensor:
    """(rows, length, d_model) to (rows, heads, length, head size)."""
    return grid.unflatten(2, (attention.num_heads, -1)).transpose(1, 2)


def project_source(attention: Any, encoded: Tensor, source: Packing) -> Tensor:
    """Keys and values, side by side. Shape: (rows, length, 2 * d_model)."""
    return source.unpack(project(encoded, attention.k_proj, attention.v_proj))


def attend_across(attention: Any, queries: Tensor, projected: Tensor, mask: Tensor) -> Tensor:
    return attend(attention, queries, *(split_heads(attention, each) for each in projected.chunk(2, dim=2)), mask=mask)


def project_for_self(attention: Any, hidden: Tensor) -> Tensor:
    """Queries, keys and values, side by side."""
    return project(hidden, attention.q_proj, attention.k_proj, attention.v_proj)


def _attend_within(attention: Any, projected: Tensor, **options: Any) -> Tensor:
    queries, keys, values = projected.chunk(3, dim=2)
    return attend(attention, queries, split_heads(attention, keys), split_heads(attention, values), **options)


def attend(
    attention: Any, queries: Tensor, keys: Tensor, values: Tensor, *, mask: Tensor | None = None, causal: bool = False
) -> Tensor:
    """Shapes: `queries` and the result (rows, length, d_model); `mask` (rows, keys)."""
    if attention.training and queries.is_cpu and torch.is_autocast_enabled("cpu"):
        with torch.autocast("cpu", enabled=False):  # the backward pass is several times slower in half precision
            return attend(attention, queries.float(), keys.float(), values.float(), mask=mask, causal=causal)
    attended = scaled_dot_product_attention(
        split_heads(attention, queries),
        keys,
        values,
        attn_mask=None if mask is None else mask[:, None, None],
        dropout_p=attention.dropout if attention.training else 0.0,
        is_causal=causal,
    )
    return attended.transpose(1, 2).flatten(2)


def run_stack(
    stack: Any, embedded: Tensor, positions: Tensor, attend_self: Attend, attend_source: Attend | None = None
) -> Tensor:
    """Run a BART encoder or decoder. The callers' `attend` functions know how the subwords are laid out."""
    pre_norm = hasattr(stack, "layer_norm")
    hidden = embedded + embedding(positions + stack.embed_positions.offset, stack.embed_positions.weight)
    hidden = dropout(stack.layernorm_embedding(hidden), stack.dropout, stack.training)
    for layer in stack.layers:
        if stack.training and stack.layerdrop and torch.rand([]) < stack.layerdrop:
            continue
        run = partial(_run_layer, layer, attend_self, attend_source, pre_norm)
        if layer.gradient_checkpointing and stack.training:
            hidden = torch.utils.checkpoint.checkpoint(run, hidden, use_reentrant=False)
        else:
            hidden = run(hidden)
    return stack.layer_norm(hidden) if pre_norm else hidden


def _run_layer(layer: Any, attend_self: Attend, attend_source: Attend | None, pre_norm: bool, hidden: Tensor) -> Tensor:
    def block(x: Tensor, norm: Any, transform: Callable[[Tensor], Tensor], output: Any) -> Tensor:
        x = x + dropout(project(transform(norm(x) if pre_norm else x), output), layer.dropout, layer.training)
        return x if pre_norm else norm(x)

    def expand(x: Tensor) -> Tensor:
        return dropout(layer.activation_fn(project(x, layer.fc1)), layer.activation_dropout, layer.training)

    own = layer.self_attn
    hidden = block(hidden, layer.self_attn_layer_norm, partial(attend_self, own), own.out_proj)
    if attend_source is not None:
        cross = layer.encoder_attn
        hidden = block(hidden, layer.encoder_attn_layer_norm, partial(attend_source, cross), cross.out_proj)
    return block(hidden, layer.final_layer_norm, expand, layer.fc2)


def run_padded_encoder(encoder: Any, embedded: Tensor, source: Packing) -> Tensor:
    """With one call to attention a layer, which suits a GPU."""

    def attend_padded(attention: Any, x: Tensor) -> Tensor:
        return source.pack(_attend_within(attention, source.unpack(project_for_self(attention, x)), mask=source.mask))

    return run_stack(encoder, embedded, source.positions, attend_padded)


def run_encoder(encoder: Any, embedded: Tensor, source: Packing) -> Tensor:
    """Packed in, packed out."""
    if torch.compiler.is_exporting() or not embedded.is_cpu or not len(embedded):
        return run_padded_encoder(encoder, embedded, source)
    lengths = [length for length in source.lengths.tolist() if length]
    if encoder.training and torch.is_autocast_enabled("cpu"):
        (x, own), (positions, _) = (in_whole_tiles(each, lengths) for each in (embedded, source.positions))
        return run_stack(encoder, x, positions, partial(_attend_by_length, own))[: len(embedded)]
    groups = [lengths] if torch.is_grad_enabled() else _even_groups(lengths)
    sizes = list(map(sum, groups))
    parts = zip(groups, embedded.split(sizes), source.positions.split(sizes), strict=True)
    return torch.cat([run_stack(encoder, x, positions, partial(_attend_by_length, own)) for own, x, positions in parts])


def _even_groups(lengths: list[int]) -> list[list[int]]:
    total = sum(lengths)
    count = max(1, round(total / _SUBWORDS_AT_ONCE))
    groups: list[list[int]] = [[] for _ in range(count)]
    start = 0
    for length in lengths:
        groups[start * count // total].append(length)
        start += length
    return list(filter(None, groups))


def in_whole_tiles(packed: Tensor, lengths: list[int]) -> tuple[Tensor, list[int]]:
    """With a row of zeros added. oneDNN compiles a kernel for each number of subwords, and is slow on an odd one."""
    spare = -len(packed) % _TILE
    return torch.cat([packed, packed.new_zeros(spare, *packed.shape[1:])]), [*filter(None, [*lengths, spare])]


def _attend_by_length(lengths: list[int], attention: Any, hidden: Tensor) -> Tensor:
    return attend_by_length(attention, project_for_self(attention, hidden), lengths)


def attend_by_length(attention: Any, projected: Tensor, lengths: list[int]) -> Tensor:
    """Neighbouring rows of one length are a grid as they lie, with no padding to copy or to mask."""
    grids = [(len(list(rows)), length) for length, rows in groupby(lengths)]
    parts = projected.split([rows * length for rows, length in grids])
    attended = [_attend_within(attention, part.unflatten(0, grid)) for part, grid in zip(parts, grids, strict=True)]
    return torch.cat([each.flatten(0, 1) for each in attended])


def run_decoder(
    decoder: Any, embedded: Tensor, target: Packing, encoded: Tensor, source: Packing, by_window: Packing | None = None
) -> Tensor:
    """All steps at once, for teacher forcing. Packed in, packed out.

    Where a window has several rows of `target`, `by_window` lays the same steps out with one row for each window.
    """
    grid = by_window or target

    def attend_self(attention: Any, x: Tensor) -> Tensor:
        return target.pack(_attend_within(attention, target.unpack(project_for_self(attention, x)), causal=True))

    def attend_source(attention: Any, x: Tensor) -> Tensor:
        queries = grid.unpack(project(x, attention.q_proj))
        return grid.pack(attend_across(attention, queries, project_source(attention, encoded, source), source.mask))

    return run_stack(decoder, embedded, target.positions, attend_self, attend_source)
