"""What makes a step faster: the precision that suits the processor, and LoRA with fewer passes over memory."""

import ctypes
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from peft.tuners.lora import Linear
from torch import Tensor, nn
from torch.nn.functional import linear
from transformers import TrainerCallback, TrainerState, TrainingArguments

from .int8 import Int8Layer

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_STEPS_TO_KEEP = 5
_LEAST_WIDTH = 256  # of a backbone whose products take longer than the conversions around them


def is_faster_in_bf16(width: int, *, on_cpu: bool) -> bool:
    """Only where the hardware multiplies in bf16. Emulated, it is several times slower than fp32."""
    if on_cpu:
        return width >= _LEAST_WIDTH and any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)


def frozen_type(args: TrainingArguments, given: Collection[str]) -> torch.dtype:
    """What frozen layers multiply in. int8 stands in for a bf16 that the processor lacks, unless the user chose."""
    if args.bf16:
        return torch.bfloat16
    has_int8 = args.device.type == "cpu" and torch.cpu.get_capabilities().get("avx2")
    return torch.int8 if has_int8 and {"bf16", "fp16"}.isdisjoint(given) else torch.float32


class KeepFreedMemory(TrainerCallback):
    """glibc would hand each step's tensors back, and the next step fault their pages in again.

    Kept for good, they would scatter over twice the memory, so they still go back every few steps.
    """

    def __init__(self) -> None:
        self._libc = ctypes.CDLL(None)
        self._libc.mallopt(_M_MMAP_THRESHOLD, 2**25)  # the most that it takes
        self._libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)

    def on_step_end(self, args: TrainingArguments, state: TrainerState, *_: object, **__: object) -> None:
        if state.global_step % _STEPS_TO_KEEP == 0:
            self._libc.malloc_trim(0)


@contextmanager
def lean_lora(model: nn.Module, dtype: torch.dtype) -> Iterator[None]:
    """Keeps the frozen weights in `dtype` meanwhile, or autocast would round each of them again at every call."""
    layers = {each: each.weight.data for each in model.modules() if isinstance(each, Linear)}
    try:
        for layer, exact in layers.items():
            if dtype != torch.int8:
                layer.weight.data = exact.to(dtype)
            in_int8 = dtype == torch.int8 and min(exact.shape) >= _LEAST_WIDTH
            vars(layer)["forward"] = Int8Layer(layer) if in_int8 else partial(_adapted, layer)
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
