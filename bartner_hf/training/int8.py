"""A LoRA layer whose frozen weight is multiplied in int8, forward and backward. What is learned stays in fp32."""

from typing import Any

import torch
from torch import Tensor

# So many channels of a batch, its largest, are multiplied in fp32, as in LLM.int8() (Dettmers et al. 2022).
_OUTLIERS = 16


class Int8Layer:
    """Stands in for the `forward` of peft's layer. Each row of the weight and of the input has its own scale."""

    def __init__(self, layer: Any) -> None:
        self.layer, self.weight = layer, layer.weight.detach()
        self.scales = self.weight.abs().amax(dim=1).clamp(min=1e-12) / 127
        self.codes = (self.weight / self.scales[:, None]).round_().to(torch.int8)
        self.transposed = self.codes.T.contiguous()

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
        output, outliers = _multiply(rows.clone(), frozen.transposed)
        left, right = [low, rows.index_select(1, outliers)], [b, frozen.weight.index_select(1, outliers)]
        if (bias := frozen.layer.bias) is not None:
            left, right = [*left, rows.new_ones(len(rows), 1)], [*right, bias[:, None]]
        return output.mul_(frozen.scales).addmm_(torch.cat(left, dim=1), torch.cat(right, dim=1).T)

    @staticmethod
    def backward(ctx: Any, gradient: Any) -> tuple[Tensor | None, Tensor, Tensor, None]:
        (rows, low, a, b), frozen = ctx.saved_tensors, ctx.frozen
        of_low, of_rows = gradient @ b, None
        if ctx.needs_input_grad[0]:
            of_rows, outliers = _multiply(gradient * frozen.scales, frozen.codes)
            left = torch.cat([of_low, gradient.index_select(1, outliers)], dim=1)
            of_rows.addmm_(left, torch.cat([a, frozen.weight[outliers]]))
        return of_rows, of_low.T @ rows, (low.T @ gradient).T, None


def _multiply(rows: Tensor, codes: Tensor) -> tuple[Tensor, Tensor]:
    """The product without the largest channels, and which those are. `rows` is used up."""
    outliers = rows[::7].abs().sum(dim=0).topk(min(_OUTLIERS, rows.shape[1])).indices
    rows.index_fill_(1, outliers, 0)
    steps = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).div_(127).clamp_(min=1e-30)
    product = torch._int_mm(rows.div_(steps).round_().to(torch.int8), codes)
    return product.view(torch.float32).copy_(product).mul_(steps), outliers
