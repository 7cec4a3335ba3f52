"""A LoRA layer whose frozen weight is multiplied in int8, forward and backward. What is learned stays in fp32."""

from typing import Any

import torch
from torch import Tensor

from ..loading.quantization import int8_product

# So many channels of a batch, its largest, are multiplied in fp32, as in LLM.int8() (Dettmers et al. 2022).
_OUTLIERS = 16
_ZERO = 128  # the code of an input's 0
_WHOLE = 2.0**23  # added to a float, it rounds that into the lowest bits, in a fraction of a conversion's time
_ROWS_STEP = 32  # oneDNN compiles code for each number of rows, so that is rounded up


class _Coded:
    """Multiplies as `linear` does by this weight. Each row of the weight and of the input has its own scale."""

    def __init__(self, weight: Tensor) -> None:
        copy = weight.clone(memory_format=torch.contiguous_format)
        self.multiply = int8_product(copy, torch.ones(()), zero=_ZERO, usual_rows=512)

    def __call__(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The product without the largest channels, and which those are."""
        outliers = rows[::7].abs().sum(dim=0).topk(min(_OUTLIERS, rows.shape[1])).indices
        rows = rows.index_fill(1, outliers, 0)
        steps = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).div_(127).clamp_(min=1e-30)
        codes = rows.new_empty(len(rows) + -len(rows) % _ROWS_STEP, rows.shape[1], dtype=torch.uint8)
        codes[: len(rows)] = rows.mul_(1 / steps).add_(_WHOLE + _ZERO).view(torch.int32)
        return self.multiply(codes)[: len(rows)].mul_(steps), outliers


class Int8Layer:
    """Stands in for the `forward` of peft's layer."""

    def __init__(self, layer: Any) -> None:
        self.layer, self.weight = layer, layer.weight.detach()
        self.forward, self.backward = _Coded(self.weight), _Coded(self.weight.T)

    def __call__(self, hidden: Tensor) -> Tensor:
        layer = self.layer
        a, b = layer.lora_A.default.weight, layer.lora_B.default.weight * layer.scaling["default"]
        return _Product.apply(hidden.flatten(0, -2), a, b, self).unflatten(0, hidden.shape[:-1])


class _Product(torch.autograd.Function):
    """The outliers and the bias ride along in LoRA's narrow product, so they take no pass over the output."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, a: Tensor, b: Tensor, frozen: Int8Layer) -> Tensor:
        low = rows @ a.T
        ctx.save_for_backward(rows, low, a, b)
        ctx.frozen = frozen
        output, outliers = frozen.forward(rows)
        left, right = [low, rows.index_select(1, outliers)], [b, frozen.weight.index_select(1, outliers)]
        if (bias := frozen.layer.bias) is not None:
            left, right = [*left, rows.new_ones(len(rows), 1)], [*right, bias[:, None]]
        return output.addmm_(torch.cat(left, dim=1), torch.cat(right, dim=1).T)

    @staticmethod
    def backward(ctx: Any, gradient: Any) -> tuple[Tensor | None, Tensor, Tensor, None]:
        (rows, low, a, b), frozen = ctx.saved_tensors, ctx.frozen
        of_low, of_rows = gradient @ b, None
        if ctx.needs_input_grad[0]:
            of_rows, outliers = frozen.backward(gradient)
            left = torch.cat([of_low, gradient.index_select(1, outliers)], dim=1)
            of_rows.addmm_(left, torch.cat([a, frozen.weight[outliers]]))
        return of_rows, of_low.T @ rows, (low.T @ gradient).T, None
