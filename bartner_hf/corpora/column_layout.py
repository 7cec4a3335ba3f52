"""Works out how a file with a word on each line is divided, and which of its columns hold words and tags."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ..files.file import File
from ..files.folders import listed
from ..model.errors import BartNerError
from .reading import ReadState
from .tagging import BRACKETS, parse_tag

MAX_COLUMNS = 200
DOCUMENT_START = "-DOCSTART-"
NO_TAG = ("", "_", "-")

_WORD_NAMES = ("word", "words", "token", "tokens", "form", "text")
_TAG_NAMES = ("ner", "nertag", "nertags", "tag", "tags", "label", "labels")
_SENTENCE_NAME = re.compile(r"(sent|sentence)(id|idx|index|no|num|number)?")
_DOCUMENT_NAME = re.compile(r"(doc|document)(id|idx|index|no|num|number)?")
_CHUNKS = frozenset(("NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP", "NC", "VC", "PC"))
_NUMBER = re.compile(r"\d+([-.:]\d+)*")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


@dataclass(frozen=True)
class Layout:
    """Columns count from 0. `schemes` maps each tag column to "tags", "bare", "integers" or "brackets"."""

    header: Header | None
    width: int
    word: int
    schemes: dict[int, str]
    sentence: int | None
    document: int | None


def split_cells(line: str, delimiter: str = " ") -> list[str]:
    """With the default, tabs divide a line that has any, so that a word or a label may hold a space."""
    if delimiter == " ":
        line = line.strip(" \t")
        if "\t" not in line:
            return list(filter(None, line.split(" ")))
        return [word for cell in line.split("\t") if (word := cell.strip(" "))]
    cells = line.split(delimiter)
    if '"' in line and delimiter == "\t":  # a lone quotation mark is a word here, which `csv` would take as an opening
        cells = [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell for cell in cells]
    elif '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _find_header(file: File, reading: ReadState) -> Header | None:
    """A header names the word column, and comes before any line with a tag. A title may stand above it."""
    wanted = [_plain(reading.columns[0])] if reading.columns and not reading.columns[0].isdecimal() else _WORD_NAMES
    for number, line in islice(file.lines(reading.codec), 20):
        line = line.removeprefix("# global.columns =")
        splits = {delimiter: split_cells(line, delimiter) for delimiter in "\t,;| "}
        if any(parse_tag(cell) for cells in splits.values() for cell in cells):
            break
        for delimiter, cells in splits.items():
            names = [_plain(cell) for cell in cells]
            is_prose = delimiter == " " and (line.startswith("#") or not set(names) & set(_TAG_NAMES))
            if len(cells) > 1 and set(names) & set(wanted) and not is_prose and not any(map(str.isdecimal, names)):
                return Header(number, delimiter, cells)
    return None


def _profile(file: File, header: Header | None, reading: ReadState) -> list[Counter[str]]:
    """The values of each column. The whole file is read, since a column may hold nothing but O for a long time."""
    columns: list[Counter[str]] = []
    widths: Counter[int] = Counter()
    first, delimiter = (header.line, header.delimiter) if header else (0, " ")
    for line, count in Counter(line for number, line in file.lines(reading.codec) if number > first).items():
        cells = split_cells(line, delimiter)
        if not any(cells) or cells[0] == DOCUMENT_START:
            continue
        if cells[0].startswith("#") and (" = " in line or not parse_tag(cells[-1])):
            continue
        widths[len(cells)] += count
        if len(columns) < len(cells):
            columns.extend(Counter() for _ in range(min(len(cells), MAX_COLUMNS) - len(columns)))
        for column, cell in zip(columns, cells, strict=False):
            column[cell] += count
    return columns[: len(header.names) if header else max(widths, key=widths.__getitem__, default=0)]


def _count(column: Counter[str], pattern: re.Pattern[str]) -> int:
    return sum(count for cell, count in column.items() if pattern.fullmatch(cell))


def _scheme(column: Counter[str], *, is_expected: bool) -> str | None:
    """How the column tags words, if it does. Where tags are expected, weaker signs will do."""
    filled = Counter({cell: count for cell, count in column.items() if cell not in NO_TAG})
    tags = {cell: count for cell, count in filled.items() if parse_tag(cell)}
    prefixed = sum(tags.values()) - filled["O"]
    others = filled.total() - sum(tags.values())
    has_sure_tag = any(cell == "O" or len(cell) > 1 for cell in tags)
    if (has_sure_tag or is_expected) and tags and prefixed >= others:
        return "tags"
    if filled["O"] > filled.total() * (0.25 if is_expected else 0.5):
        return "bare"
    if is_expected and any("*" in cell for cell in filled) and 2 * _count(filled, BRACKETS) > filled.total():
        return "brackets"
    if is_expected and filled and all(cell.isdecimal() for cell in filled):
        return "integers"
    return None


def _holds_chunks(column: Counter[str]) -> bool:
    labels = {label for cell in column for _, label in parse_tag(cell) or () if label}
    return 2 * len(labels & _CHUNKS) > len(labels)


def _is_numbering(column: Counter[str]) -> bool:
    return _count(column, _NUMBER) >= 0.9 * column.total()


def _chosen(choice: str, names: Sequence[str], width: int, file: File) -> int:
    if _plain(choice) in names:
        return names.index(_plain(choice))
    if choice.isdecimal() and 1 <= int(choice) <= width:
        return int(choice) - 1
    known = f"its columns are {listed(names, 20)}" if names else f"it has {width} columns and no header of that name"
    raise BartNerError(f"{file.name} has no column {choice}: {known}")


def _tag_columns(columns: list[Counter[str]], names: Sequence[str], word: int | None) -> dict[int, str]:
    expected = next((names.index(name) for name in _TAG_NAMES if name in names), len(columns) - 1)
    found = {index: _scheme(column, is_expected=index == expected) for index, column in enumerate(columns)}
    schemes = {index: scheme for index, scheme in found.items() if scheme and index != word}
    if len(schemes) == len(columns):  # words such as "O" and "B-cell" look like tags
        del schemes[0]
    if "tags" in schemes.values():
        schemes = {index: scheme for index, scheme in schemes.items() if scheme in ("tags", "bare")}
    return {index: scheme for index, scheme in schemes.items() if not _holds_chunks(columns[index])} or schemes


def _is_convincing(columns: list[Counter[str]], schemes: dict[int, str], reading: ReadState) -> bool:
    """Prose can pass for columns: "Blood type O", "The B-cell count fell", "Seen on day 3"."""
    index, scheme = next(iter(schemes.items()))
    if reading.accept_text:
        tags = sum(count for cell, count in columns[index].items() if parse_tag(cell))
        return scheme == "brackets" or (tags >= 3 and 2 * tags > columns[0].total())
    return scheme != "tags" or "O" in columns[index] or bool({0, len(columns) - 1} & schemes.keys())


def find_layout(file: File, reading: ReadState) -> Layout | None:
    """None if the file has no column of words beside a column of tags."""
    header = _find_header(file, reading)
    columns = _profile(file, header, reading)
    if len(columns) < 2:
        return None
    names = [_plain(name) for name in header.names[: len(columns)]] if header else []
    word = next((names.index(name) for name in _WORD_NAMES if name in names), None)
    if reading.columns:
        word, *tags = (_chosen(choice, names, len(columns), file) for choice in reading.columns)
        schemes = {index: _scheme(columns[index], is_expected=True) or "bare" for index in tags}
        schemes = schemes or _tag_columns(columns, names, word)
    elif len(columns) >= 11 and _is_numbering(columns[2]) and _scheme(columns[10], is_expected=True) == "brackets":
        word, schemes = 3, {10: "brackets"}
    else:
        schemes = _tag_columns(columns, names, word)
    if not schemes or not (header or reading.format or reading.columns or _is_convincing(columns, schemes, reading)):
        return None
    if word is None:
        # Words vary more than lemmas, parts of speech and the names of documents do.
        word = max(
            (index for index in range(len(columns)) if index not in schemes),
            key=lambda i: (not _is_numbering(columns[i]), len(columns[i]), any(c != c.upper() for c in columns[i])),
        )
    sentence, document = (
        next((index for index, name in enumerate(names) if pattern.fullmatch(name) and index != word), None)
        for pattern in (_SENTENCE_NAME, _DOCUMENT_NAME)
    )
    return Layout(header, len(header.names) if header else len(columns), word, schemes, sentence, document)
