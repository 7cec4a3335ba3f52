"""Faster ways to multiply by linear layers on a CPU, made from the weights and used only while tagging."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from math import inf
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

Kernel = Callable[[Tensor], Tensor]

# From here on, PyTorch's own product is the faster one. Not so with AVX-512, which it uses poorly on AMD's.
_MANY_ROWS = inf if torch.backends.cpu.get_cpu_capability() == "AVX512" else 128
# oneDNN compiles and keeps about 3 MB of code for each number of rows, so larger numbers are rounded up, by under 1/8.
_ROUNDED_FROM = 40

_IN_USE: ContextVar["Kernels | None"] = ContextVar("kernels", default=None)


def project(hidden: Tensor, *linears: Any) -> Tensor:
    """The outputs of layers that share an input, side by side."""
    if (kernels := _IN_USE.get()) is not None and (kernel := kernels[linears]) is not None:
        return kernel(hidden)
    return call_each(hidden, linears)


class RoutedLinear(nn.Linear):
    """A layer that is called by another encoder's own `forward`, and so goes to its kernel by itself."""

    number: int  # its place in an encoder that is being traced

    def forward(self, input: Tensor) -> Tensor:
        if (kernels := _IN_USE.get()) is not None and (kernel := kernels[self,]) is not None:
            return kernel(input)
        return super().forward(input)


def call_each(hidden: Tensor, linears: Sequence[Any]) -> Tensor:
    outputs = [nn.Linear.forward(each, hidden) if type(each) is RoutedLinear else each(hidden) for each in linears]
    return outputs[0] if len(outputs) == 1 else torch.cat(outputs, dim=-1)


def is_plain(linear: Any) -> bool:
    """Whether a layer's fp32 weights say all that it does here, so that a product may be rearranged."""
    return (kernels := _IN_USE.get()) is not None and kernels.exact and _stamp(linear) is not None


def joined(linears: Sequence[nn.Linear]) -> tuple[Tensor, Tensor]:
    """The weight and the bias of one layer that does the work of several."""
    biases: list[Tensor] = [
        each.weight.new_zeros(each.out_features) if each.bias is None else each.bias for each in linears
    ]
    return torch.cat([each.weight for each in linears]), torch.cat(biases)


class Kernels:
    """A model's fp32 kernels: layers that share an input are joined, and laid out once for oneDNN.

    PyTorch's own product lays the weights out again at every call, which is half the time for a single sentence. The
    price is a second copy of them. Kernels are made on first use, and again when the weights have changed.
    """

    exact = True

    def __init__(self) -> None:
        self._made: dict[tuple[Any, ...], Kernel | None] = {}
        self._stamps: dict[tuple[Any, ...], list[Any]] = {}

    def make(self, linears: Sequence[nn.Linear]) -> Kernel | None:
        if not _onednn_works():
            return None
        multiply = cache(lambda: _onednn_product(*joined(linears)))

        def kernel(hidden: Tensor) -> Tensor:
            rows = hidden.numel() // hidden.shape[-1]
            if rows >= _MANY_ROWS:
                return call_each(hidden, linears)
            if rows < _ROUNDED_FROM:
                return multiply()(hidden)
            rounded = pad(hidden.flatten(0, -2), (0, 0, 0, -rows % max(8, 2 ** (rows.bit_length() - 4))))
            return multiply()(rounded)[:rows].view(*hidden.shape[:-1], -1)

        return kernel

    def __getitem__(self, linears: tuple[Any, ...]) -> Kernel | None:
        if linears not in self._made:
            self._stamps[linears] = stamps = list(map(_stamp, linears))
            self._made[linears] = self.make(linears) if all(stamps) else None
        return self._made.get(linears)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        if any(list(map(_stamp, linears)) != stamps for linears, stamps in self._stamps.copy().items()):
            self.clear()
        token = _IN_USE.set(None if torch.is_autocast_enabled("cpu") else self)
        try:
            yield
        finally:
            _IN_USE.reset(token)

    def clear(self) -> None:
        self._made, self._stamps = {}, {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_made": {}, "_stamps": {}}  # oneDNN's layouts can be neither copied nor pickled


def _onednn_product(weight: Tensor, bias: Tensor) -> Kernel:
    operators: Any = torch.ops.mkldnn
    multiply, packed = operators._linear_pointwise.default, operators._reorder_linear_weight(weight, 64)
    return lambda hidden: multiply(hidden, packed, bias, "none", [], "")


def _onednn_works() -> bool:
    """Its operators are PyTorch's private ones, and a checkpoint's copy of this file outlives many releases of that."""
    if not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return False
    weight = torch.arange(-8, 8, dtype=torch.float32, device="cpu").view(4, 4)
    hidden, bias = weight.T.reshape(2, 2, 4), weight[0]
    try:
        return torch.equal(_onednn_product(weight, bias)(hidden), hidden @ weight.T + bias)
    except Exception:
        return False


def _stamp(linear: Any) -> list[Any] | None:
    """What changes when a layer's weights do. None for a layer that a kernel cannot stand in for."""
    is_hooked = linear._forward_hooks or linear._forward_pre_hooks or "forward" in vars(linear)
    if is_hooked or type(linear) not in (nn.Linear, RoutedLinear):
        return None
    stamp = []
    for each in (linear.weight,) if linear.bias is None else (linear.weight, linear.bias):
        if type(each) is not nn.Parameter or not each.is_cpu or each.dtype != torch.float32:
            return None
        # A write through `.data`, as in peft's merging, leaves the version as it was: hence the sample of values.
        sample = each.detach().numpy().flat[:8].tobytes()
        stamp.append((each.data_ptr(), each.is_inference() or each._version, sample))
    return stamp
