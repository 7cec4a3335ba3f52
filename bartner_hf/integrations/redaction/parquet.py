"""A Parquet file's copy, with the types of the original and none of its metadata."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ...files.file import File
from ...files.guard import Name
from ...files.parquet import parquet_schema, read_parquet
from ...files.records import write_records
from ...model.entities import Row


def write_parquet_copy(
    rows: Iterator[Row], target: Name, original: File, names: Sequence[str], kept: Collection[str]
) -> bool:
    """`names` are the columns' new ones. True if a value is null now, since its type cannot hold a placeholder."""
    import pyarrow as pa

    emptied, originals = False, read_parquet(original)

    def typed(old: Any, new: Any) -> Any:
        """JSON has no dates or decimals, so what is unchanged comes from the original."""
        nonlocal emptied
        if isinstance(new, dict):
            pairs = zip(dict(old).items(), new.items(), strict=True)
            own = {
                (key, name): was if str(key).casefold() in kept else typed(was, now)
                for (key, was), (name, now) in pairs
            }
            return {
                name if isinstance(key, str) else key: value
                for (key, name), value in own.items()
                if isinstance(key, str) or str(key) == name
            }
        if isinstance(new, list):
            return list(map(typed, old, new)) if len(old) == len(new) else []  # annotations were left out
        is_lost = isinstance(old, bytes) or (isinstance(new, str) and "[" in new and not isinstance(old, str))
        emptied |= is_lost
        return None if is_lost else new if isinstance(old, str) else old

    def bare(field: Any) -> Any:
        type = field.type
        if pa.types.is_struct(type):
            type = pa.struct(map(bare, type))
        elif pa.types.is_list(type) or pa.types.is_large_list(type) or pa.types.is_fixed_size_list(type):
            type = pa.list_(bare(type.value_field))
        return pa.field(field.name, type)

    schema = pa.schema(bare(field).with_name(name) for field, name in zip(parquet_schema(original), names, strict=True))
    records = (typed(next(old for place, old in originals if place.line == row["line"]), row["record"]) for row in rows)
    write_records(records, target, "parquet", schema=schema)
    return emptied
