"""Linear layers as they are written into a graph."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from torch import Tensor

from ...model.configuration_bartner import BartNerConfig
from ...model.kernels import Kernel, Kernels, RoutedLinear, joined
from ..quantization import Channels
from .int8 import int8_layer, is_narrow, narrow_int8_layer


class GraphKernels(Kernels):
    """Layers that share an input are joined. Those with `channels` multiply in int8.

    They are all made beforehand, since the exporter runs the model without its weights' values.
    """

    def __init__(self, config: BartNerConfig, samples: dict[Any, Tensor], channels: dict[Any, Channels]) -> None:
        super().__init__()
        # The exporter hands over stand-ins for the layers, which have their attributes but not their identity.
        for number, linear in enumerate({linear for group in samples for linear in group}):
            linear.number_in_graph = number
        self._ready: dict[Any, Kernel] = {}
        for group, inputs in samples.items():
            is_encoders = all(type(linear) is RoutedLinear for linear in group)
            if group not in channels:
                kernel = _fp32(*joined(group))
            elif is_encoders and is_narrow(config.encoder_width):
                kernel = narrow_int8_layer(*joined(group), inputs)
            else:
                kernel = int8_layer(*joined(group), channels[group])
            self._ready[_key(group)] = kernel
            if len(group) > 1 and is_encoders:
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
