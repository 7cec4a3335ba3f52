"""Spares training in bf16 on a CPU some conversions, and changes no result."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from peft.helpers import disable_input_dtype_casting
from torch import nn


@contextmanager
def fewer_casts(backbone: nn.Module) -> Iterator[None]:
    """Autocast would round each frozen weight again at every call, and peft would widen each input for it to round."""
    layers = (each for each in backbone.modules() if isinstance(each, nn.Linear))
    exact = {layer.weight: layer.weight.data for layer in layers if not layer.weight.requires_grad}
    try:
        for weight, values in exact.items():
            weight.data = values.to(torch.bfloat16)
        with disable_input_dtype_casting(backbone):
            yield
    finally:
        for weight, values in exact.items():
            weight.data = values
