"""Reads a table that `bartner extract` wrote and a person has corrected, sorted, trimmed or saved again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from ..files.documents import kind_of
from ..files.file import File, Place
from ..files.tables import find_header, read_table
from ..inference.field_tables import COMPANIONS, CURRENCY, SEPARATOR
from ..model.errors import BartNerError
from ..steps.fields.spec import Field, parse_fields
from ..steps.fields.stored import StoredFields
from ..steps.values.amounts import Amounts
from ..steps.values.dates import Dates

_NO_IDS = 'has no column "id", which names each row\'s document; give a table that `bartner extract` wrote'


class TableRow(NamedTuple):
    place: Place
    id: str
    cells: dict[str, str]


def read_corrected(path: Path, encoding: str) -> list[TableRow]:
    if not path.is_file():
        raise BartNerError(f"{path}: no such file; with --texts, --train is a table that `bartner extract` wrote")
    file, rows = File(str(path), path), []
    for place, cells in _sheet_records(file) if kind_of(path) == "xlsx" else _csv_records(file, encoding):
        # An apostrophe keeps a cell of a CSV file from being run as a formula.
        cells = {
            name.strip(): re.sub(r"^'(?=[=+@-])", "", cell.strip()) for name, cell in cells.items() if name.strip()
        }
        rows.append(TableRow(place, cells.pop(next(name for name in cells if name.lower() == "id")), cells))
    if not rows:
        raise BartNerError(f"{path} has no rows")
    return rows


def remembered_by(path: Path) -> StoredFields | None:
    """What `bartner extract` was asked for, if the table is a workbook that still says so."""
    from openpyxl import load_workbook

    if kind_of(path) != "xlsx":
        return None
    with path.open("rb") as stream:
        about = load_workbook(stream, read_only=True, keep_links=False).properties.description
    try:
        return StoredFields.model_validate_json(about or "")
    except ValidationError:  # a person's own words
        return None


def _is_header(names: Sequence[str]) -> bool:
    return "id" in (name.strip().lower() for name in names) and sum(map(bool, names)) > 1


def _sheet_records(file: File) -> Iterator[tuple[Place, dict[str, str]]]:
    """Those of the first sheet that has such a header."""
    from ..files.documents.excel import sheet_rows

    for _, rows in groupby(sheet_rows(file), lambda row: row[0]):
        if header := next((cells for *_, cells in rows if _is_header(cells)), None):
            for _, number, cells in rows:
                yield Place(file.name, number), dict(zip(header, cells + [""] * len(header), strict=False))
            return
    raise BartNerError(f"{file.name} {_NO_IDS}")


def _csv_records(file: File, encoding: str) -> Iterator[tuple[Place, dict[str, str]]]:
    if file.first_bytes().startswith(b"PAR1") or not (header := find_header(file, encoding, _is_header)):
        raise BartNerError(f"{file.name} {_NO_IDS}, as XLSX or CSV")
    for place, record in read_table(file, encoding, header, lambda *_: None):
        if isinstance(record, BartNerError):
            raise BartNerError(f"{place}: {record}")
        yield place, record


def fields_of(rows: Sequence[TableRow], others: set[str], known: Sequence[Field]) -> list[Field]:
    """A field for each column but `others`. Its type is as its heading says, or as `known`, or as its cells show."""
    columns, by_name = rows[0].cells, {each.name.casefold(): each for each in known}
    beside = others | {name + suffix for name in columns for suffix in COMPANIONS}
    if not (names := [name for name in columns if name not in beside or name.casefold() in by_name]):
        raise BartNerError(f"{rows[0].place.file} has no column to learn from")
    written = (name if re.search(r":(date|money|number|list)$", name) else name.replace(":", " ") for name in names)
    fields = []
    for name, field in zip(names, parse_fields(written), strict=True):
        cells = [row.cells[name] for row in rows if row.cells[name]]
        is_list = field.is_list or sum(SEPARATOR in cell for cell in cells) > len(cells) / 20
        values = [value for cell in cells for value in values_in(cell, is_list)]
        type = field.type or ("money" if name + CURRENCY in columns else _type_of(field, values))
        fields.append(by_name.get(name.casefold()) or replace(field, type=type, is_list=is_list))
    return fields


def values_in(cell: str, is_list: bool) -> list[str]:
    return [each.strip() for each in (re.split(r"[;\n]", cell) if is_list else [cell]) if each.strip()]


def _type_of(field: Field, values: Sequence[str]) -> str | None:
    def are_mostly(spans: Iterator[list[tuple[int, int]]]) -> bool:
        return 2 * sum(found == [(0, len(value))] for found, value in zip(spans, values, strict=True)) > len(values)

    if are_mostly([day.span for day in Dates(value).days] for value in values):
        return "date"
    are_codes = any(re.match(r"0\d|\d{6}", value) for value in values) and field.kind == "text"
    may_count = field.kind in ("money", "number", "text") and not are_codes
    if may_count and are_mostly([amount.span for amount in Amounts(value).amounts] for value in values):
        return "money" if field.kind == "money" else "number"
    return None
