"""The records of a CSV or TSV file with a header."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from ..model.errors import BartNerError
from .file import MAX_RECORD_CHARACTERS, TOO_LARGE, File, Line, Place, Records, decoding_fault, numbered

HEADER_WITHIN_LINES = 20
_BAD_QUOTE = "a quote is not closed, or one inside a quoted cell is not doubled"
_READ_AS_ROWS = "whole rows between two quotes are read as rows; if they are one cell, say --quotes"
_READ_AS_CELL = "lines between two quotes are read as one cell; if each is a row, say --no-quotes"
_LIKE_AN_ID = re.compile(r"[\w-]{0,40}\d[\w-]{0,40}")


class Header(NamedTuple):
    """`is_spaced` says that a space follows each delimiter, as layout."""

    line: int
    delimiter: str
    names: list[str]
    is_spaced: bool = False


def find_header(
    file: File, encoding: str, is_header: Callable[[list[str]], object], delimiters: str = ",;\t|"
) -> Header | None:
    """The first line whose cells the caller knows as a header, with the first delimiter that makes it one."""
    for number, line in enumerate(islice(file.look_ahead(encoding), HEADER_WITHIN_LINES), 1):
        for delimiter in delimiters:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                if is_header(names := [cell.strip() for cell in cells]):
                    is_spaced = delimiter != "\t" and line.count(f"{delimiter} ") == line.count(delimiter) > 0
                    return Header(number, delimiter, names, is_spaced)
    return None


def read_table(
    file: File, encoding: str, header: Header, tell: Callable[[str, Place], None], *, quotes: bool | None = True
) -> Records:
    """Each row by the header's names, placed at its first line. `tell` hears of what is left out or in doubt.

    `quotes` says whether quotation marks enclose cells. With None, each cell of several lines is looked at.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    lines = numbered(file.pieces(encoding))
    *above, _ = islice(lines, header.line)
    if any(str(line).strip(f'{header.delimiter}" \r\n') for _, line in above):
        tell("lines above the header are left out", Place(file.name))
    width = max(index for index, name in enumerate(header.names, 1) if name)
    names = distinct_names(header.names[:width])
    for number, cells, doubt in _split_rows(lines, header.delimiter, len(header.names), header.is_spaced, quotes):
        place = Place(file.name, number)
        if doubt:
            tell(doubt, place)
        if isinstance(cells, BartNerError):
            yield place, cells
        elif not any(map(str.strip, cells)):
            continue
        elif len(cells) > 1 and [cell.lstrip("\ufeff").strip() for cell in cells] == header.names:
            tell("repeats of the header are left out", place)
        elif len(cells) < width or any(map(str.strip, cells[width:])):
            yield place, BartNerError(f"the row has {len(cells)} cell(s) and the header {width}")
        else:
            yield place, decoding_fault("".join(names + cells), encoding) or dict(zip(names, cells, strict=False))


def distinct_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name or 'column'}_{number}"
        names[name] = None
    return list(names)


def _split_rows(
    lines: Iterator[Line], delimiter: str, width: int, is_spaced: bool, quotes: bool | None
) -> Iterator[tuple[int, list[str] | BartNerError, str | None]]:
    """Each row's first line, its cells or its fault, and any doubt. A stray quotation mark swallows no later rows."""
    again: list[Line] = []
    taken: list[Line] = []
    failed_at = 0

    def feed() -> Iterator[str]:
        size = 0
        while entry := again.pop() if again else next(lines, None):
            taken.append(entry)
            if isinstance(line := entry[1], BartNerError) or (size := size + len(line)) > MAX_RECORD_CHARACTERS:
                raise BartNerError(TOO_LARGE)
            yield line
            if entry[0] < failed_at:  # an earlier row was inside quotes here too, and they never closed
                return

    quoting: Literal[0, 3] = csv.QUOTE_NONE if quotes is False else csv.QUOTE_MINIMAL
    reader = partial(csv.reader, delimiter=delimiter, quoting=quoting, skipinitialspace=is_spaced, strict=True)
    while True:
        taken.clear()
        cells: list[str] | BartNerError
        try:
            cells = next(reader(feed()))
        except StopIteration:
            return
        except (csv.Error, BartNerError) as error:
            cells = error if isinstance(error, BartNerError) else BartNerError(_BAD_QUOTE)
            failed_at = max(failed_at, taken[-1][0])
        is_broken = isinstance(cells, BartNerError)
        doubt = _doubt(taken, delimiter, width) if quotes is None and len(taken) > 1 and not is_broken else None
        if is_broken or doubt == _READ_AS_ROWS:
            again += reversed(taken[1:])
            if delimiter == "\t" and isinstance(first := taken[0][1], str):  # many programs do not quote TSV
                cells = first.rstrip("\r\n").split("\t")
        yield taken[0][0], cells, doubt


def _doubt(lines: list[Line], delimiter: str, width: int) -> str | None:
    """Whether the lines of one row could each be a row. Prose seldom has tabs, and puts a space after a comma."""
    rows = [str(line).rstrip("\r\n").split(delimiter) for _, line in lines if str(line).strip()]
    whole = [row for row in rows[1:] if len(row) == width]
    are_all_whole = width > 1 and all(len(row) == width for row in rows)
    if delimiter != "\t":
        has_id = width > 1 and any(_LIKE_AN_ID.fullmatch(cell) for row in whole for cell in (row[0], row[-1]))
        is_tight = are_all_whole and any(all(cell.strip('"')[:1].strip() for cell in row) for row in whole)
        return _READ_AS_CELL if has_id or is_tight else None
    if are_all_whole and all(row[0].strip() for row in rows):
        return _READ_AS_ROWS
    return _READ_AS_CELL if any(row[0].strip() or not rows[0][0].strip() for row in whole) else None
