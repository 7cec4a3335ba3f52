"""The records of a CSV or TSV file with a header."""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ..corpora.files import MAX_RECORD_CHARACTERS, TOO_LARGE
from ..model.errors import BartNerError
from .rows import RowMaker, find_name
from .streams import LenientFile, Line

_HEADER_WITHIN_LINES = 20


def read_table(file: LenientFile, maker: RowMaker, *, prefer_tabs: bool) -> Iterator[tuple[int, Any]]:
    """Each record with its first line. A row that cannot be read gives its error."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    lines = file.bounded_lines(maker.encoding)
    start = list(islice(lines, _HEADER_WITHIN_LINES))
    if (found := _find_header(start, maker.text_column, "\t,;|" if prefer_tabs else ",;\t|")) is None:
        raise BartNerError(f'no header with a column "{maker.text_column}"; name one with --text-column')
    header_line, delimiter, header = found
    if any(str(line).strip(f'{delimiter}" \r\n') for _, line in start[: header_line - 1]):
        maker.tell("lines above the header are left out", file.name)
    names = _distinct(header)
    width = max(index for index, name in enumerate(header, 1) if name)
    written = str(start[header_line - 1][1])
    is_spaced = delimiter != "\t" and written.count(f"{delimiter} ") == written.count(delimiter) > 0
    for number, cells in _rows(chain(start[header_line:], lines), delimiter, is_spaced):
        if isinstance(cells, BartNerError):
            yield number, cells
        elif not any(map(str.strip, cells)):
            continue
        elif len(cells) > 1 and [cell.lstrip("\ufeff").strip() for cell in cells] == header:
            maker.tell("repeats of the header are left out", f"{file.name}:{number}")
        elif len(cells) < width or any(map(str.strip, cells[width:])):
            yield number, BartNerError(f"the row has {len(cells)} cell(s) and the header {width}")
        else:
            yield number, dict(zip(names[:width], cells, strict=False))


def _find_header(lines: list[Line], text_column: str, delimiters: str) -> tuple[int, str, list[str]] | None:
    """The first line that has the text column's name as a cell, and the delimiter that makes it one."""
    for number, line in lines:
        for delimiter in delimiters if isinstance(line, str) else "":
            with suppress(csv.Error):
                cells = next(csv.reader([str(line)], delimiter=delimiter, skipinitialspace=True), [])
                if find_name(names := [cell.strip() for cell in cells], text_column) is not None:
                    return number, delimiter, names
    return None


def _distinct(header: list[str]) -> list[str]:
    names: list[str] = []
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name or 'column'}_{number}"
        names.append(name)
    return names


def _rows(lines: Iterator[Line], delimiter: str, is_spaced: bool) -> Iterator[tuple[int, list[str] | BartNerError]]:
    """A quote that never closes takes in the rows after it, so they are read again once that has shown."""
    again: deque[Line] = deque()
    taken: list[Line] = []

    def feed() -> Iterator[str]:
        size = 0
        while entry := again.popleft() if again else next(lines, None):
            taken.append(entry)
            if isinstance(line := entry[1], BartNerError) or (size := size + len(line)) > MAX_RECORD_CHARACTERS:
                raise BartNerError(TOO_LARGE)
            yield line

    while True:
        taken.clear()
        cells: list[str] | BartNerError
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=is_spaced, strict=True))
        except StopIteration:
            return
        except (csv.Error, BartNerError) as error:
            again.extendleft(reversed(taken[1:]))
            first = taken[0][1]
            if delimiter == "\t" and isinstance(first, str):  # many programs write TSV without quoting
                cells = first.rstrip("\r\n").split("\t")
            else:
                cause = "a quote is not closed, or one inside a quoted cell is not doubled"
                cells = error if isinstance(error, BartNerError) else BartNerError(cause)
        yield taken[0][0], cells
