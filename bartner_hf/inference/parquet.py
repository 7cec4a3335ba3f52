"""Writes tagged rows as Parquet, with one schema however late a field or an entity first appears."""

import json
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..files.batches import batched
from ..files.parquet import parquet_schema
from ..model.errors import BartNerError, BartNerWarning
from .inputs import Input
from .tasks import Row, Task, plain

ENTITIES = pa.list_(pa.struct({"label": pa.string(), "spans": pa.list_(pa.list_(pa.int64())), "score": pa.float64()}))

_GROUP_ROWS = 5_000
_GROUP_CHARACTERS = 20_000_000


def write_parquet(tagged: Callable[[], Iterator[Row]], path: Path, source: Input) -> None:
    """`tagged` is called for each of two passes: one to find the types, and one to write."""
    stated = _stated_types(source)

    def rows() -> Iterator[Row]:
        if not stated:
            yield from tagged()
            return
        # JSON has no dates, decimals or bytes, so the other fields are taken from the input once more.
        for row, task in zip(tagged(), (task for task in source if isinstance(task, Task)), strict=True):
            yield task.fields | {"entities": row["entities"]}

    types: dict[str, pa.DataType | None] = {"id": pa.null(), "text": pa.string(), "entities": ENTITIES}
    with warnings.catch_warnings(action="ignore", category=BartNerWarning):  # they were given while tagging
        for group in _groups(rows()):
            for name in dict.fromkeys(name for row in group for name in row):
                if name in stated:
                    types[name] = stated[name][0]
                elif name not in ("text", "entities"):
                    types[name] = _widen(types.get(name, pa.null()), [row.get(name) for row in group])
        # Parquet has no form for an object without keys.
        mixed = [name for name, kind in types.items() if kind is None or "struct<>" in str(kind)]
        features = {name: stated[name][1] for name in types if name in stated and stated[name][1]}
        metadata = {"huggingface": json.dumps({"info": {"features": features}})} if features else None
        schema = pa.schema(types | dict.fromkeys(mixed, pa.string()), metadata)
        with pq.ParquetWriter(path, schema) as writer:
            for group in _groups(rows()):
                group = [row | {name: _as_string(row.get(name)) for name in mixed} for row in group]
                try:
                    writer.write_table(pa.Table.from_pylist(group, schema))
                except (pa.ArrowInvalid, pa.ArrowTypeError) as error:
                    raise BartNerError("a field's values fit no one Parquet type; write JSON Lines") from error
    if mixed:
        message = f"fields whose values have no one type are written as strings: {', '.join(mixed)}"
        warnings.warn(message, BartNerWarning, stacklevel=2)


def _stated_types(source: Input) -> dict[str, tuple[pa.DataType, Any]]:
    """Each column's type and `datasets` feature, where the input is all Parquet files and they agree."""
    found: dict[str, list[tuple[pa.DataType, Any]]] = {}
    for file in () if source.is_corpus else source.files.values():
        with suppress(BartNerError, OSError):  # already a reject
            if not file.is_parquet():
                return {}
            schema, features = parquet_schema(file), {}
            with suppress(ValueError, LookupError, TypeError):
                features = dict(json.loads(schema.metadata[b"huggingface"])["info"]["features"])
            for field in schema:
                found.setdefault(field.name, []).append((field.type, features.get(field.name)))
    stated = {}
    for name in found.keys() - {"id", "text", "entities"}:
        (kind, feature), *others = found[name]
        if all(other == kind for other, _ in others):
            stated[name] = kind, feature if all(other == feature for _, other in others) else None
    return stated


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    def characters(row: Row) -> int:
        return sum(len(value) for value in row.values() if isinstance(value, str | bytes | list))

    return batched(rows, (lambda _: 1, _GROUP_ROWS), (characters, _GROUP_CHARACTERS))


def _widen(kind: pa.DataType | None, values: list[object]) -> pa.DataType | None:
    """A type that also holds `values`, or None if there is none."""
    if kind is None:
        return None
    try:
        schemas = [pa.schema({"": kind}), pa.schema({"": pa.array(values).type})]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except (pa.ArrowException, OverflowError):
        return None


def _as_string(value: object) -> str | None:
    value = plain(value)
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
