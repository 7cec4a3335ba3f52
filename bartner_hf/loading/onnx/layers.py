"""A graph with the layers of a transformer. Subwords are packed, as in `model/backbone.py`: (subwords, width)."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor, nn

from ...model.kernels import joined
from ..quantization import coded_weight, smoothing, zero_point
from .graph import Graph, Value

ACTIVATIONS = {"gelu": "Gelu", "relu": "Relu"}
_ALIKE = 3  # rows share a fixed scale if the range of them all is at most this many times a usual row's
_HEADROOM = 1.1  # that scale's range, as a multiple of the sample's
_ONE_SIDED = 100  # a zero point below this marks an input that is seldom far below 0, as after GELU


class Layout:
    """A `Packing`, from the inputs that `model.packing` makes. `packed[layout.grid]` unpacks."""

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph = graph
        self.cells, self.grid, self.lengths = (graph.input(f"{name}_{part}") for part in ("cells", "grid", "lengths"))
        self.positions = graph.Mod(self.cells, graph.Shape(self.grid, start=1))
        self._thirds = [self.grid * 3 + part for part in range(3)]

    def pack(self, grid: Value) -> Value:
        return self.graph.Flatten(grid, axis=2)[self.cells]

    def unpack_thirds(self, packed: Value, width: int) -> list[Value]:
        """Queries, keys and values, from side by side."""
        rows = self.graph.Reshape(packed, [-1, width])
        return [rows[third] for third in self._thirds]


class Layers(Graph):
    """The linear layers that have `samples` of their input multiply in int8. `count` is told of each layer written."""

    def __init__(self, path: Path, samples: Mapping[nn.Module, Tensor], count: Callable[[int], Any]) -> None:
        super().__init__(path)
        self._samples, self._count = samples, count

    def look_up(self, table: nn.Embedding, ids: Value) -> Value:
        """Beside int8 layers, tables and other layers are stored in half precision."""
        return self.Cast(self.Gather(table.weight.half() if self._samples else table.weight, ids), to=self.FLOAT)

    def norm(self, x: Value, layer: Any) -> Value:
        """`layer` is a `LayerNorm`, or the width of one that has learned nothing."""
        layer = nn.LayerNorm(layer) if isinstance(layer, int) else layer
        return self.LayerNormalization(x, layer.weight, layer.bias, epsilon=layer.eps)

    def attend(self, heads: int, grids: list[Value], keys: Layout | None, bias: Value | None = None) -> Value:
        """`grids` are the queries, keys and values. Without the keys' layout, a query sees those up to its place."""
        rest = () if keys is None else (bias, None, None, keys.lengths)
        return self.Attention(*grids, *rest, is_causal=int(keys is None), q_num_heads=heads, kv_num_heads=heads)

    def linear(self, x: Value, *linears: Any) -> Value:
        """The outputs of layers that share an input, side by side."""
        weight, bias = joined(linears)
        self._count(len(linears))
        if (sample := self._samples.get(linears[0])) is not None:
            return self._int8(x, weight, bias, sample)
        return self.Gemm(x, self.Cast(weight.half(), to=self.FLOAT) if self._samples else weight, bias, transB=1)

    def _int8(self, x: Value, weight: Tensor, bias: Tensor, sample: Tensor) -> Value:
        """No scale depends on another row, so no text's result depends on its batch."""
        factors, product = smoothing(sample, weight), partial(self.MatMulIntegerToFloat, domain="com.microsoft")
        (codes, scales), (lows, highs) = coded_weight(weight, factors), (sample * factors).aminmax(dim=1)
        rows, low, high = x * factors, min(float(lows.min()), -1e-10), max(float(highs.max()), 1e-10)
        if high - low < _ALIKE * (highs - lows).median():
            step, code = _HEADROOM * (high - low) / 255, np.uint8(255 * low / (low - high))
            return product(self.QuantizeLinear(rows, step, code), codes.T, step, scales, code, None, bias)
        zero = zero_point(lows, highs)
        lowest: Any = low if zero < _ONE_SIDED else self.ReduceMin(rows, [1])
        tops = self.Max(self.ReduceMax(rows, [1]), lowest * ((zero - 255) / zero), 1e-10)
        step, code = 1 / (255 - zero), np.uint8(zero)
        return product(self.QuantizeLinear(rows / tops, step, code), codes.T, step, scales, code) * tops + bias
