"""Divides the lines of a file with a word on each line into cells, and finds its header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .tagging import parse_tag

WORD_NAMES = ("word", "words", "token", "tokens", "form", "text")
TAG_NAMES = ("ner", "nertag", "nertags", "tag", "tags", "label", "labels")

_QUOTED = re.compile(r'"((?:[^"]|"")+)"')


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


def split_cells(line: str, delimiter: str = " ", *, is_quoted: bool = False) -> list[str]:
    """With the default, tabs divide a line that has any, so that a word or a label may hold a space."""
    if delimiter == " ":
        line = line.strip(" \t")
        # A word may be a no-break or an ideographic space, and nothing else.
        cells = [
            word for cell in line.split("\t" if "\t" in line else " ") if (word := cell.strip() or cell.strip(" "))
        ]
        return list(map(_unquoted, cells)) if is_quoted else cells
    cells = line.split(delimiter)
    if '"' in line and delimiter == "\t":  # a lone quotation mark is a word here, which `csv` would take as an opening
        cells = list(map(_unquoted, cells))
    elif '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell


def is_quoted(lines: Iterable[str]) -> bool:
    """Whether a spreadsheet wrote the quotes: none stands bare, and some enclose a tag or a mark that needs them."""
    cells = {cell for line in lines if '"' in line and line[0] != "#" for cell in split_cells(line) if '"' in cell}
    if not all(map(_QUOTED.fullmatch, cells)):
        return False
    return any(re.search('[",;]', cell[1:-1]) or cell == '"O"' for cell in cells)


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def find_header(lines: Iterable[tuple[int, str]], word_names: Sequence[str]) -> Header | None:
    """A header names the word column, and comes before any line with a tag. A title may stand above it."""
    for number, line in lines:
        line = line.removeprefix("# global.columns =")
        if line.startswith("#") and " = " in line:
            continue
        splits = {delimiter: split_cells(line, delimiter) for delimiter in "\t,;| "}
        if any(parse_tag(cell) for cells in splits.values() for cell in cells) or line.split()[-1:] == ["o"]:
            break
        for delimiter, cells in splits.items():
            names = [plain_name(cell) for cell in cells]
            is_prose = delimiter == " " and (line.startswith("#") or not set(names) & set(TAG_NAMES))
            if len(cells) > 1 and set(names) & set(word_names) and not is_prose and not any(map(str.isdecimal, names)):
                return Header(number, delimiter, cells)
    return None


def find_delimiter(lines: Sequence[str]) -> str:
    """Without a header, commas or semicolons divide the cells if they set off a tag at the end of most lines."""
    for delimiter in ",;":
        rows = [cells for line in lines if any(cells := split_cells(line, delimiter)) and line[0] != "#"]
        ends = [cells[-1] for cells in rows if len(cells) > 1 and cells[0]]
        if 4 * sum(" " not in cell and bool(parse_tag(cell)) for cell in ends) > 3 * len(rows):
            return delimiter
    return " "


def is_labelled_tag(cell: str) -> bool:
    """`B-PER` is, but `O` and `B` may as well be words."""
    return len(cell) > 1 and parse_tag(cell) is not None


def spaced_width(rows: Counter[tuple[str, ...]]) -> int | None:
    """The number of columns where spaces divide them and tags come last, though a word or a label may hold a space."""
    widths: Counter[int] = Counter()
    for cells, count in rows.items():
        if cells[1:3] == ("-X-", "_") and len(cells) > 3 and not is_labelled_tag(cells[-1]):  # Label Studio's
            widths[4] += count
        elif len(cells) > 1 and (cells[-1] == "O" or is_labelled_tag(cells[-1])):
            widths[len(cells)] += count
    width = max(sorted(widths), key=widths.__getitem__, default=0)
    tagged = (
        n for cells, n in rows.items() if len(cells) >= width and (parse_tag(cells[width - 1]) or parse_tag(cells[-1]))
    )
    return width if width and 2 * sum(tagged) > rows.total() else None
