"""Any other encoder, such as ModernBERT, goes into a graph through torch's exporter. That takes a minute or so."""

import logging
import warnings
from functools import partial
from typing import Any

import torch
from onnx import numpy_helper
from torch import Tensor, nn

from ...extras import require
from ...model.errors import BartNerError
from ...model.kernels import Kernel, Kernels, RoutedLinear
from .graph import Value
from .layers import Layers, Layout

_OPSET = 22  # the last without Attention, whose masks ONNX Runtime does not broadcast as the exporter expects


class _Marks(Kernels):
    """Leaves a mark in place of each linear layer, so that it can be written as those of any other graph are."""

    def __getitem__(self, linears: tuple[Any, ...]) -> Kernel:
        # The exporter hands over stand-ins for the layers, which have their attributes but not their identity.
        mark = partial(torch.onnx.ops.symbolic, "bartner::Linear", attrs={"number": linears[0].number}, version=1)
        return lambda x: mark((x,), dtype=torch.float32, shape=(*x.shape[:-1], linears[0].out_features))


class _States(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, embedded: Tensor, mask: Tensor) -> Tensor:
        return self.encoder(inputs_embeds=embedded, attention_mask=mask)[0]


def traced(graph: Layers, encoder: Any, embedded: Value, layout: Layout) -> Value:
    linears = [each for each in encoder.modules() if type(each) is RoutedLinear]
    for number, linear in enumerate(linears):
        linear.number = number
    theirs = _export(encoder)
    known = {each.name: graph.value(numpy_helper.to_array(each)) for each in theirs.initializer}
    known |= {"embedded": embedded[layout.grid], "mask": graph.CastLike(graph.input("source_mask", bool), 0)}
    for node in theirs.node:
        if node.domain == "bartner":
            grid, linear = known[node.input[0]], linears[node.attribute[0].i]
            shape = graph.Concat(graph.Shape(grid, end=-1), [-1], axis=0)
            known[node.output[0]] = graph.Reshape(graph.linear(graph.Flatten(grid, axis=-1), linear), shape)
        else:
            node.input[:] = [name and known[name].name for name in node.input]
            known |= {name: Value(graph, name) for name in node.output}
            graph.proto.node.append(node)
    return layout.pack(known[theirs.output[0].name])


def _export(encoder: Any) -> Any:
    require("onnx", "onnxscript")
    mask = (torch.arange(9) < torch.tensor([[9], [7], [4]])).long()
    example = torch.ones(*mask.shape, encoder.get_input_embeddings().embedding_dim), mask
    axes, before = [dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)] * 2, logging.root.manager.disable
    logging.disable(logging.WARNING)  # the exporter tells of its own affairs, such as that torchvision is absent
    try:
        with warnings.catch_warnings(action="ignore"), _Marks().in_use():
            program = torch.export.export(_States(encoder).eval(), example, dynamic_shapes=axes)
            exported: Any = torch.onnx.export(program, opset_version=_OPSET, optimize=False, verbose=False)
    except RuntimeError as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0][:300]
        raise BartNerError(f"{encoder.config.model_type} cannot be converted to ONNX ({cause})") from error
    finally:
        logging.disable(before)
    return exported.model_proto.graph
