"""Linear layers as they are written into a graph."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ...model.kernels import Kernel, Kernels, joined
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
        self._ready = {
            _key(each): _int8(*joined(each), channels[each]) if each in channels else _fp32(*joined(each))
            for each in groups
        }

    def __getitem__(self, linears: tuple[Any, ...]) -> Kernel | None:
        return self._ready.get(_key(linears))


def _key(linears: Sequence[Any]) -> tuple[int | None, ...]:
    return tuple(getattr(linear, "number_in_graph", None) for linear in linears)


def _fp32(weight: Tensor, bias: Tensor) -> Kernel:
    transposed = weight.T.contiguous()
    return lambda hidden: hidden @ transposed + bias


def _int8(weight: Tensor, bias: Tensor, channels: Channels) -> Kernel:
    codes, scales, shift, bias = coded_layer(weight, bias, channels)
    codes, one, zero = codes.T.contiguous().to(torch.int8), torch.tensor(1.0), channels.zero
    zero_point = torch.tensor(zero, dtype=torch.uint8)

    def kernel(hidden: Tensor) -> Tensor:
        rows = hidden * channels.factors + shift
        steps = torch.maximum(rows.amax(-1, keepdim=True) / (255 - zero), rows.amin(-1, keepdim=True) / -zero) + 1e-12
        coded = torch.onnx.ops.symbolic(
            "QuantizeLinear", (rows * steps.reciprocal(), one, zero_point), dtype=torch.uint8, shape=rows.shape
        )
        product = torch.onnx.ops.symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (coded, codes, one, scales, zero_point),
            dtype=torch.float32,
            shape=(*rows.shape[:-1], len(scales)),
            version=1,
        )
        return product * steps + bias

    return kernel
