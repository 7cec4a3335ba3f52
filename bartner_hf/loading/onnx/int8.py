"""Int8 products in a graph. For one sentence an operator costs more than its arithmetic, so they are few."""

from collections.abc import Callable

import torch
from torch import Tensor

from ...model.kernels import Kernel
from ..quantization import Channels, coded_layer, describe_channels

_HEADROOM = 1.1  # a fixed scale's range, as a multiple of the sample's
_ONE_SIDED = 100  # a zero point below this marks an input that is seldom far below 0, as after GELU


def is_narrow(width: int) -> bool:
    """Whether coding rows of this width each by itself would take about as long as multiplying them."""
    return width < 512


def int8_layer(weight: Tensor, bias: Tensor, channels: Channels) -> Kernel:
    """Does what `int8_kernel` does in torch."""
    codes, scales, shift, bias = coded_layer(weight, bias, channels)
    multiply, least = _by_row(codes, scales, channels.zero), torch.tensor(1e-10)

    def kernel(hidden: Tensor) -> Tensor:
        rows = hidden * channels.factors + shift
        lows = rows.amin(-1, keepdim=True) * ((channels.zero - 255) / channels.zero)
        return multiply(rows, lows, least) + bias

    return kernel


def narrow_int8_layer(weight: Tensor, bias: Tensor, inputs: Tensor) -> Kernel:
    """For a narrow encoder. Nothing is centred, and the sample `inputs` fix those ends of a range that vary little."""
    channels = describe_channels(inputs, weight, centre=False)
    codes, scales, _, bias = coded_layer(weight, bias, channels)
    factors, zero = channels.factors, channels.zero
    low, high = map(float, (inputs * factors).aminmax())
    low, high = min(low, -1e-10), max(high, 1e-10)
    if is_narrow(len(factors)):
        fixed = _product(codes, scales, _HEADROOM * (high - low) / 255, int(255 * low / (low - high)), bias)
        return lambda hidden: fixed(hidden * factors)
    if zero >= _ONE_SIDED:
        return int8_layer(weight, bias, channels)
    multiply, least = _by_row(codes, scales, zero), torch.tensor(low * (zero - 255) / zero)
    return lambda hidden: multiply(hidden * factors, least) + bias


def _by_row(codes: Tensor, scales: Tensor, zero: int) -> Callable[..., Tensor]:
    """The top code stands for a row's largest value, or for any larger one of `floors`."""
    product = _product(codes, scales, 1 / (255 - zero), zero)

    def multiply(rows: Tensor, *floors: Tensor) -> Tensor:
        highs = rows.amax(-1, keepdim=True)
        tops = torch.onnx.ops.symbolic("Max", (highs, *floors), dtype=torch.float32, shape=highs.shape)
        return product(rows / tops) * tops

    return multiply


def _product(codes: Tensor, scales: Tensor, step: float, zero: int, bias: Tensor | None = None) -> Kernel:
    step_size, zero_point = torch.tensor(step), torch.tensor(zero, dtype=torch.uint8)
    rest = [codes.T.contiguous().to(torch.int8), step_size, scales, zero_point]
    if bias is not None:
        rest += [torch.tensor(0, dtype=torch.int8), bias]  # the weights' zero point comes before it

    def product(rows: Tensor) -> Tensor:
        coding = (rows, step_size, zero_point)
        coded = torch.onnx.ops.symbolic("QuantizeLinear", coding, dtype=torch.uint8, shape=rows.shape)
        shape = (*rows.shape[:-1], len(scales))
        name = "com.microsoft::MatMulIntegerToFloat"
        return torch.onnx.ops.symbolic(name, (coded, *rest), dtype=torch.float32, shape=shape, version=1)

    return product
