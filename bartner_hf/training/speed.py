"""What makes a step faster: the precision that suits the processor, and LoRA with fewer passes over memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from peft.tuners.lora import Linear
from torch import Tensor, nn
from torch.nn.functional import linear

_LEAST_WIDTH = 256  # of a backbone whose products take longer than the conversions around them


def is_faster_in_bf16(width: int, *, on_cpu: bool) -> bool:
    """Only where the hardware multiplies in bf16. Emulated, it is several times slower than fp32."""
    if on_cpu:
        return width >= _LEAST_WIDTH and any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)


@contextmanager
def lean_lora(model: nn.Module, dtype: torch.dtype) -> Iterator[None]:
    """Keeps the frozen weights in `dtype` meanwhile, or autocast would round each of them again at every call."""
    layers = {each: each.weight.data for each in model.modules() if isinstance(each, Linear)}
    try:
        for layer, exact in layers.items():
            layer.weight.data, vars(layer)["forward"] = exact.to(dtype), partial(_adapted, layer)
        yield
    finally:
        for layer, exact in layers.items():
            layer.weight.data = exact
            vars(layer).pop("forward", None)


def _adapted(layer: Any, hidden: Tensor) -> Tensor:
    """peft widens the input, and then scales and adds its product in two more passes over the output."""
    rows = hidden.to(layer.weight.dtype).flatten(0, -2)
    output, low = linear(rows, layer.weight, layer.bias), linear(rows, layer.lora_A.default.weight)
    output.addmm_(low, layer.lora_B.default.weight.T.to(output.dtype), alpha=layer.scaling["default"])
    return output.unflatten(0, hidden.shape[:-1])
