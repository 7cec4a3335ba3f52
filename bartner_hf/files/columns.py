"""Records as Arrow tables, with one schema however late a key or a value first appears.

A shape says what values hold: a Python type, an Arrow type, a list of one shape, a dict of shapes, or None for nothing
so far. Any other shape, such as `object`, stands for values that fit no one type. Those are stored as JSON.
"""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from decimal import Decimal
from functools import reduce
from typing import Any

import pyarrow as pa

from .json_records import json_line

_TYPES: dict[type | None, Any] = {
    None: pa.null(),
    str: pa.string(),
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
}
_TYPES |= {bytes: pa.binary(), date: pa.date32(), datetime: pa.timestamp("us")}
_MOST_KEYS = 1_000  # an object with more is a map, whose keys are data


def widened(shape: Any, value: Any) -> Any:
    """A shape that holds `value` too."""
    if value is None or isinstance(shape, pa.DataType):
        return shape
    if isinstance(value, Mapping) and isinstance(shape, dict | None) and all(type(key) is str for key in value):
        wider = (shape or {}) | {key: widened((shape or {}).get(key), each) for key, each in value.items()}
        return wider if len(wider) <= _MOST_KEYS else object
    if isinstance(value, list | tuple) and isinstance(shape, list | None):
        return [reduce(widened, value, shape[0] if shape else None)]
    kind = float if isinstance(value, float | Decimal) else type(value)
    if kind is int and abs(value) >= 2**63:
        return object
    return kind if shape in (None, kind) else float if (shape, kind) in ((int, float), (float, int)) else object


def column_shapes(records: Iterable[Mapping[str, Any]], known: Mapping[str, Any]) -> dict[str, Any]:
    """Each column's shape. Those that are known come first."""
    shapes = dict(known)
    for record in records:
        shapes.update({key: widened(shapes.get(key), value) for key, value in record.items()})
    return shapes


def arrow_type(shape: Any, other: pa.DataType | None = None) -> pa.DataType:
    if isinstance(shape, list):
        return pa.list_(arrow_type(shape[0], other))
    if isinstance(shape, dict) and shape:  # Parquet has no form for an object without keys
        return pa.struct({key: arrow_type(each, other) for key, each in shape.items()})
    return shape if isinstance(shape, pa.DataType) else _TYPES.get(shape) if shape in [*_TYPES] else other or pa.json_()


def _stored(value: Any, shape: Any) -> Any:
    if value is None or isinstance(shape, pa.DataType):
        return value
    if isinstance(shape, list):
        return [_stored(each, shape[0]) for each in value]
    if isinstance(shape, dict) and shape:
        return {key: _stored(each, shape.get(key)) for key, each in value.items()}
    return float(value) if shape is float else value if shape in [*_TYPES] else json_line(value)[:-1]


def arrow_table(records: Iterable[Mapping[str, Any]], shapes: Mapping[str, Any]) -> pa.Table:
    # pyarrow builds no JSON inside a list or an object, but it casts strings to it.
    as_text = pa.schema({key: arrow_type(shape, pa.string()) for key, shape in shapes.items()})
    rows = [{key: _stored(value, shapes.get(key)) for key, value in record.items()} for record in records]
    return pa.Table.from_pylist(rows, as_text).cast(pa.schema({key: arrow_type(each) for key, each in shapes.items()}))
