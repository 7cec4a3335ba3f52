"""Linear layers as they are written into a graph."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from ...model.kernels import Kernel, Kernels, RoutedLinear, joined
from ..quantization import Channels, coded_layer


class GraphKernels(Kernels):
    """Layers that share an input are joined. Those with `channels` multiply in int8, as `int8_kernel` does.

    They are all made beforehand, since the exporter runs the model without its weights' values.
    """

    def __init__(self, groups: Sequence[Any], channels: dict[Any, Channels]) -> None:
        super().__init__()
        # The exporter hands over stand-ins for the layers, which have their attributes but not their identity.
        for number, linear in enumerate({linear for group in groups for linear in group}):
            linear.number_in_graph = number
        self._ready: dict[Any, Kernel] = {}
        for group in groups:
            kernel = _int8(*joined(group), channels[group]) if group in channels else _fp32(*joined(group))
            self._ready[_key(group)] = kernel
            if len(group) > 1 and all(type(linear) is RoutedLinear for linear in group):
                parts = _parts(kernel, [linear.out_features for linear in group])
                self._ready |= {_key([linear]): part for linear, part in zip(group, parts, strict=True)}

    def __getitem__(self, linears: tuple[Any, ...]) -> Kernel | None:
        return self._ready.get(_key(linears))


def with_shared_inputs_joined(samples: dict[Any, Tensor]) -> dict[Any, Tensor]:
    """Another encoder calls its layers for queries, keys and values one by one. Equal samples give them away."""
    groups: list[tuple[Any, Tensor]] = []
    for linears, inputs in samples.items():
        if groups and type(linears[0]) is type(groups[-1][0][0]) is RoutedLinear and inputs.equal(groups[-1][1]):
            linears = (*groups.pop()[0], *linears)
        groups.append((linears, inputs))
    return dict(groups)


def _parts(kernel: Kernel, sizes: list[int]) -> list[Kernel]:
    """A kernel for each layer of a group. The first that is called does the work of all."""
    last: list[Any] = [None, None]

    def part(index: int, hidden: Tensor) -> Tensor:
        if last[0] is not hidden:
            last[:] = hidden, kernel(hidden).split(sizes, dim=-1)
        return last[1][index]

    return [partial(part, index) for index in range(len(sizes))]


def _key(linears: Sequence[Any]) -> tuple[int | None, ...]:
    return tuple(getattr(linear, "number_in_graph", None) for linear in linears)


def _fp32(weight: Tensor, bias: Tensor) -> Kernel:
    transposed = weight.T.contiguous()
    return lambda hidden: hidden @ transposed + bias


def _int8(weight: Tensor, bias: Tensor, channels: Channels) -> Kernel:
    codes, scales, shift, bias = coded_layer(weight, bias, channels)
    codes, zero = codes.T.contiguous().to(torch.int8), channels.zero
    zero_point, step, least = torch.tensor(zero, dtype=torch.uint8), torch.tensor(1 / (255 - zero)), torch.tensor(1e-10)

    def kernel(hidden: Tensor) -> Tensor:
        # For one sentence, an operator costs more than its arithmetic, so constants are folded together.
        rows = hidden * channels.factors + shift
        ends = rows.amax(-1, keepdim=True), rows.amin(-1, keepdim=True) * ((zero - 255) / zero)
        tops = torch.onnx.ops.symbolic("Max", (*ends, least), dtype=torch.float32, shape=ends[0].shape)
        coded = torch.onnx.ops.symbolic(
            "QuantizeLinear", (rows / tops, step, zero_point), dtype=torch.uint8, shape=rows.shape
        )
        product = torch.onnx.ops.symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (coded, codes, step, scales, zero_point),
            dtype=torch.float32,
            shape=(*rows.shape[:-1], len(scales)),
            version=1,
        )
        return product * tops + bias

    return kernel
