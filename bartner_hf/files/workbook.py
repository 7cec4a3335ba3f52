"""Writes records as an Excel workbook, a row at a time."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from ..model.errors import BartNerError, warn
from .json_records import json_line, plain
from .records import Cell

# Excel's own limits.
MAX_ROWS = 1_048_575
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
_DIGITS = 15
_MOST_NOTES = 5_000  # they are held in memory, here and in Excel

_SHADE = PatternFill("solid", fgColor="FFFFF2CC")
_WIDTHS = 10, 50
_SAMPLE_ROWS = 200
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

Records = Callable[[], Iterator[Mapping[str, Any]]]


def write_workbook(records: Records, path: Path, names: Sequence[str], about: str | None = None) -> None:
    """A cell's note is its comment. If there are too many for that, a second sheet lists them all."""

    def rows() -> Iterator[list[Cell]]:
        values = (map(record.get, names) for record in records())
        return ([each if isinstance(each, Cell) else Cell(each) for each in row] for row in values)

    def sources() -> Iterator[list[Cell]]:
        for row in rows():
            noted = ((name, cell) for name, cell in zip(names, row, strict=True) if cell.note)
            yield from ([Cell(row[0].value), Cell(name), Cell(cell.value), Cell(cell.note)] for name, cell in noted)

    workbook = Workbook(write_only=True)
    workbook.properties.description = about
    if _Sheet(workbook, "Table", names).fill(rows) > _MOST_NOTES:
        _Sheet(workbook, "Sources", [names[0], "column", "value", "source"]).fill(sources)
    workbook.save(path)


class _Sheet:
    def __init__(self, workbook: Workbook, title: str, names: Sequence[str]) -> None:
        self._sheet: Any = workbook.create_sheet(title)
        self._names, self._notes, self._cut = names, 0, 0

    def fill(self, rows: Callable[[], Iterable[list[Cell]]]) -> int:
        """Returns the number of notes."""
        sheet, count = self._sheet, sum(1 for _ in rows())
        if count > MAX_ROWS or len(self._names) > MAX_COLUMNS:
            raise BartNerError(f"a sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns; write CSV or Parquet")
        samples: dict[int, list[Any]] = defaultdict(list)
        for row in islice(rows(), _SAMPLE_ROWS):
            for column, cell in enumerate(row):
                samples[column] += [] if cell.value is None else [cell.value]
        for column, name in enumerate(self._names):
            longest = max(len(str(each)) for each in (f"{name}  ", *samples[column]))
            sheet.column_dimensions[get_column_letter(column + 1)].width = sorted((*_WIDTHS, longest + 2))[1]
        # What is typed into an empty cell of such a column stays text too, and keeps its zeros.
        are_texts = [{*map(type, samples[column])} == {str} for column in range(len(self._names))]
        if self._names:
            sheet.freeze_panes = "A2"
            sheet.auto_filter.ref = f"A1:{get_column_letter(len(self._names))}{count + 1}"
        header = [self._cell(Cell(name), is_text=True) for name in self._names]
        for cell in header:
            cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.append(header)
        for row in rows():
            sheet.append([self._cell(cell, is_text=is_text) for cell, is_text in zip(row, are_texts, strict=True)])
        if self._cut:
            warn(f"cells that were cut at Excel's limit of {MAX_CELL_CHARACTERS:,} characters: {self._cut:,}")
        return self._notes

    def _cell(self, given: Cell, *, is_text: bool) -> Any:
        value, format = _typed(given.value)
        if isinstance(value, str):
            self._cut += len(value := _escaped(value)) > MAX_CELL_CHARACTERS
        cell = WriteOnlyCell(self._sheet, value)
        if isinstance(value, str):
            cell.data_type = "s"  # or one that starts with = would be a formula
        if format := format or ("@" if value is None and is_text else None):
            cell.number_format = format
        if given.doubtful:
            cell.fill = _SHADE
        self._notes += bool(given.note)
        if given.note and self._notes <= _MOST_NOTES:
            note = _escaped(given.note)[:MAX_CELL_CHARACTERS]
            cell.comment = Comment(note, "bartner", width=420, height=min(400, 50 + len(note) // 3))
        return cell


def _typed(value: Any) -> tuple[Any, str | None]:
    """A value that Excel holds exactly, or else its text, and its number format."""
    if value is None or isinstance(value, bool) or (isinstance(value, float) and math.isfinite(value)):
        return value, None
    if isinstance(value, int | Decimal) and Decimal(value).is_finite():
        _, digits, exponent = Decimal(value).as_tuple()
        if len(digits) <= _DIGITS:
            return value, f"0.{'0' * -int(exponent)}".rstrip(".")
    elif isinstance(value, date) and value.year >= 1900 and getattr(value, "tzinfo", None) is None:
        return value, "yyyy-mm-dd hh:mm:ss" if isinstance(value, datetime) else "yyyy-mm-dd"
    text = json_line(value)[:-1] if isinstance(value, dict | list | tuple) else str(plain(value))
    return text, "@" if len(text) < 256 else None  # Excel shows a longer text in that format as ###


def _escaped(text: str) -> str:
    return _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text.replace("\r\n", "\n"))
