"""The records of a CSV or TSV file with a header."""

import csv
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..model.errors import BartNerError
from .file import MAX_RECORD_CHARACTERS, File, Place, Records, decoding_fault, numbered
from .table_rows import split_rows

_HEADER_WITHIN_LINES = 20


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
    for number, line in enumerate(islice(file.look_ahead(encoding), _HEADER_WITHIN_LINES), 1):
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
    names = _distinct(header.names[:width])
    for number, cells, doubt in split_rows(lines, header.delimiter, len(header.names), header.is_spaced, quotes):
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


def _distinct(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name or 'column'}_{number}"
        names[name] = None
    return list(names)
