"""What two of torch's operators become in a graph. The exporter's own way takes many small operators for each."""

from typing import Any

import torch
from onnxscript import ir, opset23

op: Any = opset23  # its own types allow no constants as inputs
OPSET = op.version  # the first with Attention
_MASKED = -1e30  # finite, so that a row of padding that sees nothing gives no NaN


def _attention(
    query: Any,
    key: Any,
    value: Any,
    attn_mask: Any = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Any:
    """With the heads side by side, as the layers around it have them, so that their transpositions cancel out."""
    heads, size = query.shape[1], value.shape[3]
    if attn_mask is not None:
        is_one_row = attn_mask.shape[-2] == 1  # ONNX Runtime wants a row for each query
        if attn_mask.dtype.name == "BOOL":
            attn_mask = op.Where(attn_mask, 0.0, _MASKED)
        if is_one_row:
            attn_mask = op.Expand(attn_mask, op.Pad(op.Shape(query, start=2, end=3), [0, 1], 1))
    joined = (op.Reshape(op.Transpose(each, perm=[0, 2, 1, 3]), [0, 0, -1]) for each in (query, key, value))
    attended = op.Attention(
        *joined, attn_mask, is_causal=int(is_causal), scale=scale, q_num_heads=heads, kv_num_heads=key.shape[1]
    )[0]
    return op.Transpose(op.Reshape(attended, [0, 0, heads, size]), perm=[0, 2, 1, 3])


def _index_select(self: Any, dim: int, index: Any) -> Any:
    return op.Gather(self, index if index.shape.rank() else op.Reshape(index, [1]), axis=dim)


TRANSLATIONS: dict[Any, Any] = {
    torch.ops.aten.scaled_dot_product_attention.default: _attention,
    torch.ops.aten.index_select.default: _index_select,
}


def skip_round_trips(graph: ir.Graph) -> None:
    """Around each Attention, heads are split and joined again. The optimiser leaves that if shapes vary."""
    for node in graph:
        if node.op_type == "Reshape":
            source: Any = node.inputs[0]
            while (before := source.producer()) is not None and before.op_type in ("Reshape", "Identity"):
                source = before.inputs[0]
            result = node.outputs[0]
            if result.shape and not result.shape.has_unknown_dim() and result.shape == source.shape:
                result.replace_all_uses_with(source)
