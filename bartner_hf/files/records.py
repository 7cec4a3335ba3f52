"""Writes plain records as JSON or as a table, whole or not at all, in steady memory."""

import csv
import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from typing import Any, NamedTuple

from ..model.errors import BartNerError
from .batches import batched, spooled
from .endings import format_by_name
from .guard import Name
from .json_records import json_line
from .writing import atomic_file, atomic_path

TABLE_FORMATS = ("jsonl", "json", "csv", "tsv", "parquet", "xlsx")

Record = Mapping[str, Any]

_FORMULA = re.compile(r"[\t\r]|\s*[=@]|\s*[+-](?![\d.,]+\Z)")
_GROUP_ROWS = 5_000
_GROUP_CHARACTERS = 20_000_000


class Cell(NamedTuple):
    """A workbook shades it if it is `doubtful`, and has `note` as its comment. Other formats take the value."""

    value: Any
    doubtful: bool = False
    note: str | None = None


def table_format(path: Name, format: str | None = None) -> str:
    """`format`, or else the one that the name says, or else JSON Lines."""
    return format_by_name(path, format, TABLE_FORMATS)


def write_records(
    records: Iterable[Record],
    path: Name,
    format: str,
    *,
    columns: Iterable[str] | Mapping[str, Any] = (),
    schema: Any = None,
    delimiter: str | None = None,
    bom: bool = True,
    about: str | None = None,
) -> None:
    """A table has `columns`, then any other keys of the records.

    For Parquet, `columns` may map to the shapes of `files.columns`, and an Arrow `schema` states types and metadata.
    Without a BOM, Excel does not read CSV as UTF-8. A workbook keeps `about` among its properties.
    """
    known = dict(columns) if isinstance(columns, Mapping) else dict.fromkeys(columns)
    if format == "xlsx":
        from .workbook import write_workbook

        with atomic_path(path) as staged, spooled(records) as again:
            write_workbook(again, staged, list(known | {key: None for record in again() for key in record}), about)
        return
    records = map(_values, records)
    if format == "parquet":
        _write_parquet(records, path, known, schema)
        return
    with atomic_file(path) as stream, ExitStack() as stack:
        if format == "jsonl":
            stream.writelines(map(json_line, records))
        elif format == "json":
            stream.write("[")
            stream.writelines((",\n" if index else "\n") + json_line(each)[:-1] for index, each in enumerate(records))
            stream.write("\n]\n")
        else:
            again = stack.enter_context(spooled(records))
            names = known | {key: None for record in again() for key in record}
            stream.write("\ufeff" * bom)
            table = csv.writer(stream, delimiter=delimiter or ("\t" if format == "tsv" else ","))
            table.writerows([map(_cell, names)] if names else [])
            table.writerows([_cell(record.get(name)) for name in names] for record in again())


def _values(record: Any) -> Any:
    if not isinstance(record, dict) or Cell not in map(type, record.values()):
        return record
    return {key: each.value if isinstance(each, Cell) else each for key, each in record.items()}


def _cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    if isinstance(value, dict | list | tuple):
        return json_line(value)[:-1]
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _write_parquet(records: Iterable[Record], path: Name, known: dict[str, Any], schema: Any) -> None:
    from pyarrow import ArrowInvalid, ArrowNotImplementedError, ArrowTypeError
    from pyarrow.parquet import ParquetWriter

    from .columns import arrow_table, column_shapes

    def size(record: Record) -> int:
        return sum(len(value) for value in record.values() if isinstance(value, str | bytes | list))

    with atomic_path(path) as staged, spooled(records) as again:
        shapes = column_shapes(again(), known | {field.name: field.type for field in schema or ()})
        whole = arrow_table([], shapes).schema.with_metadata(schema and schema.metadata or {})
        with ParquetWriter(staged, whole) as writer:
            for group in batched(again(), (lambda _: 1, _GROUP_ROWS), (size, _GROUP_CHARACTERS)):
                try:
                    writer.write_table(arrow_table(group, shapes))
                except (ArrowInvalid, ArrowTypeError, ArrowNotImplementedError) as error:
                    raise BartNerError("a column's values fit no one Parquet type; write JSON Lines") from error
