"""The output of `bartner extract`: answers as JSON Lines, or as a table with typed cells."""

import sys
from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from rich.console import Console

from ..display.records import print_records
from ..files.guard import Name
from ..files.json_records import plain
from ..files.records import Cell, table_format, write_records
from ..model.entities import PLACE_KEYS, Row
from ..steps.fields.spec import Field
from ..steps.fields.step import Wanted, answers_in
from .outputs import Output
from .tasks import Task

SEPARATOR = "; "  # between a list's values in one cell
# After a field's name, for the columns that go with it.
COMPANIONS = CURRENCY, TEXT, LINK, LINK_NAME = " currency", " text", " link id", " link name"

_SURE = 0.75
_TYPES = {"date": date.fromisoformat, "money": lambda value: Decimal(value.split()[0]), "number": Decimal}


def field_output(wanted: Wanted, path: str, to: str | None, *, overwrite: bool, doubts: Counter[str]) -> Output:
    """`doubts` counts the values that were left as text, by the flag that would settle them."""
    is_drawn = path == "-" and to is None and sys.stdout.isatty()
    format = "csv" if is_drawn else table_format(path, to)

    def row_of(task: Task) -> Row:
        rows = answers_in(task.document, wanted)
        doubts.update(each["needs"] for row in rows for found in row.values() for each in found if "needs" in each)
        id = task.row["id"] if str(task.row["id"]) == task.document.id else task.document.id
        others = {key: value for key, value in plain(task.document.extra).items() if key not in ("id", "fields")}
        return {"id": id, "fields": rows if wanted.rows else rows[0]} | others

    def write(rows: Iterator[Row], target: Name) -> None:
        # A document with no such entity still has a row, so that it is plain that it was read.
        empty: list[Row] = [{each.name: [] for each in wanted.all_fields}]
        if wanted.rows:
            rows = (row | {"fields": fields} for row in rows for fields in row["fields"] or empty)
        if format not in ("jsonl", "json"):
            rows = (_table_row(row, wanted, format) for row in rows)
        if is_drawn:
            print_records(rows, Console(file=sys.stdout))
        else:
            write_records(rows, target, format, columns=_columns(wanted), about=wanted.stored({}).model_dump_json())

    is_direct = format == "jsonl" and not wanted.rows
    return Output(
        path, format, None if is_direct else write, row_of, overwrite=overwrite, summary="read, {entities:,} answers"
    )


def _columns(wanted: Wanted) -> dict[str, Any]:
    """Only Parquet states types, which must hold even if a column is empty."""
    import pyarrow as pa

    types = {None: pa.string(), "date": pa.date32(), "money": pa.float64(), "number": pa.float64()}
    columns: dict[str, Any] = {"id": None}
    for field in wanted.all_fields:
        columns[field.name] = [types[field.type]] if field.is_list else types[field.type]
        columns |= {field.name + CURRENCY: pa.string()} if field.type == "money" else {}
    return columns


def _table_row(row: Row, wanted: Wanted, format: str) -> Row:
    cells = {"id": row["id"]}
    beside: Row = {}
    for field in wanted.all_fields:
        found = row["fields"][field.name]
        texts = [" ".join(each["text"].split()) for each in found]
        if format == "parquet":  # a column has one type, so a date that is in doubt is only in the column of texts
            values = [_typed(field, each, text, None) for each, text in zip(found, texts, strict=True)]
            values = [float(each) if isinstance(each, Decimal) else each for each in values]
            cells[field.name] = values if field.is_list else next(iter(values), None)
            beside |= {field.name + TEXT: SEPARATOR.join(texts) or None} if field.type else {}
        else:
            cells[field.name] = _cell(field, found, texts) if found else None
        if field.type == "money":
            currencies = (each.get("value", "").partition(" ")[2] or each.get("currency") for each in found)
            beside[field.name + CURRENCY] = SEPARATOR.join(dict.fromkeys(filter(None, currencies))) or None
        if not field.type and (links := [each["link"] for each in found if each.get("link")]):
            beside[field.name + LINK] = SEPARATOR.join(each["id"] for each in links)
            beside[field.name + LINK_NAME] = SEPARATOR.join(each["name"] for each in links)
        for name in dict.fromkeys(name for each in found for name in each.get("attributes", ())):
            own = [each.get("attributes", {}).get(name) for each in found]
            value = SEPARATOR.join(map(str, own)) if field.is_list else own[0]
            if field == wanted.rows or not wanted.rows:
                beside[name if wanted.rows else f"{field.name} {name}"] = value
    for name, value in [*beside.items(), *((key, value) for key, value in row.items() if key not in ("id", "fields"))]:
        while name in cells:
            name = f"input_{name}"
        cells[name] = SEPARATOR.join(value) if name == "unread" and isinstance(value, list) else value
    return cells


def _typed(field: Field, entity: Row, text: str, otherwise: str | None) -> Any:
    return text if not field.type else _TYPES[field.type](entity["value"]) if "value" in entity else otherwise


def _cell(field: Field, found: list[Row], texts: list[str]) -> Cell:
    values = [_typed(field, each, text, text) for each, text in zip(found, texts, strict=True)]
    is_doubtful = any(each["score"] < _SURE or (field.type and "value" not in each) for each in found)
    note = "\n\n".join(dict.fromkeys(map(_source, found[:10])))
    return Cell(values[0] if len(values) == 1 else SEPARATOR.join(map(str, values)), is_doubtful, note)


def _source(entity: Row) -> str:
    place = ", ".join(f"{key} {entity[key]}" for key in PLACE_KEYS if key in entity).replace("part ", "")
    advice = f"\nIt can be read in two ways; {entity['needs']} settles it." if "needs" in entity else ""
    return entity["sentence"] + (f" ({place})" if place else "") + advice
