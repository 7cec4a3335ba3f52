"""Writes an ONNX graph, operator by operator. Large weights go straight to a file beside it, which is mapped later."""

from collections.abc import Callable, Sequence
from functools import partial, partialmethod
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_OPSETS = {"": 24, "com.microsoft": 1}
_IR_VERSION = 11
_PAGE = 2**16  # a mapping starts at a multiple of this, on any system


class Value:
    """A tensor in a graph. Indexing picks rows."""

    def __init__(self, graph: "Graph", name: str) -> None:
        self.graph, self.name = graph, name

    def _apply(self, operator: str, other: Any) -> "Value":
        return self.graph.node(operator, self, other)

    __add__, __sub__ = partialmethod(_apply, "Add"), partialmethod(_apply, "Sub")
    __mul__, __truediv__ = partialmethod(_apply, "Mul"), partialmethod(_apply, "Div")
    __matmul__, __getitem__ = partialmethod(_apply, "MatMul"), partialmethod(_apply, "Gather")


class Graph:
    """`graph.Relu(x)` adds that operator. An input is a `Value`, None, or a constant: a number, a list or a tensor."""

    FLOAT = onnx.TensorProto.FLOAT

    def __init__(self, path: Path) -> None:
        self._path, self._weights = path, path.with_suffix(".onnx.data")
        self.proto = onnx.GraphProto(name=path.stem)

    def __getattr__(self, operator: str) -> Callable[..., Any]:
        return partial(self.node, operator)

    def input(self, name: str, kind: Any = np.int64) -> Value:
        if all(each.name != name for each in self.proto.input):
            element = helper.np_dtype_to_tensor_dtype(np.dtype(kind))
            self.proto.input.append(helper.make_tensor_value_info(name, element, None))
        return Value(self, name)

    def node(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = ["" if each is None else self.value(each).name for each in inputs]
        results = [f"{operator}:{len(self.proto.node)}:{number}" for number in range(outputs)]
        self.proto.node.append(helper.make_node(operator, names, results, **attributes))
        return Value(self, results[0]) if outputs == 1 else [Value(self, name) for name in results]

    def value(self, given: Any) -> Value:
        if isinstance(given, Value):
            return given
        array = given.contiguous().numpy(force=True) if hasattr(given, "numpy") else np.asarray(given)
        array = np.asarray(array, np.float32 if array.dtype == np.float64 else None, order="C")
        name, is_large = f"constant:{len(self.proto.initializer)}", array.nbytes >= _PAGE
        tensor = numpy_helper.from_array(array[:0] if is_large else array, name)
        if is_large:
            with self._weights.open("ab") as stream:
                stream.write(bytes(-stream.tell() % _PAGE))
                onnx.external_data_helper.set_external_data(tensor, self._weights.name, stream.tell(), array.nbytes)
                stream.write(array.data)
            tensor.dims[0] = len(array)
            tensor.ClearField("raw_data")
        self.proto.initializer.append(tensor)
        return Value(self, name)

    def save(self, outputs: Sequence[Value]) -> None:
        self.proto.output.extend(helper.make_empty_tensor_value_info(each.name) for each in outputs)
        opsets = [helper.make_opsetid(*each) for each in _OPSETS.items()]
        model = helper.make_model(self.proto, opset_imports=opsets, ir_version=_IR_VERSION)
        self._path.write_bytes(model.SerializeToString())
