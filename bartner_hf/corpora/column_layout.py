"""Works out which columns of a file with a word on each line hold the words and the tags."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ..files.file import File
from ..files.folders import listed
from ..model.errors import BartNerError
from .cells import (
    TAG_NAMES,
    WORD_NAMES,
    Header,
    find_delimiter,
    find_header,
    is_quoted,
    plain_name,
    spaced_width,
    split_cells,
)
from .reading import ReadState
from .tagging import BRACKETS, NOTATIONS, notation_of, parse_tag

MAX_COLUMNS = 200
DOCUMENT_START = "-DOCSTART-"
NO_TAG = ("", "_", "-")

Column = Counter[str]

_SENTENCE_NAME = re.compile(r"(sent|sentence)(id|idx|index|no|num|number)?")
_DOCUMENT_NAME = re.compile(r"(doc|document)(id|idx|index|no|num|number)?")
_CHUNKS = frozenset(("NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP", "NC", "VC", "PC"))
_INTEGER = re.compile(r"\d+")
_NUMBERED = re.compile(r"\D*\d.*")  # 7, 3-4, t12 or doc1_s2_w3


@dataclass(frozen=True)
class Layout:
    """Columns count from 0. `schemes` maps each tag column to a notation, "bare", "integers" or "brackets"."""

    header: Header | None
    delimiter: str
    is_quoted: bool
    width: int
    columns: list[Column]
    word: int
    schemes: dict[int, str]
    sentence: int | None
    document: int | None
    has_word_index: bool


def _profile(lines: Counter[str], delimiter: str, *, quoted: bool, width: int | None) -> tuple[list[Column], int]:
    """The values of each column, and the number of rows."""
    rows: Counter[tuple[str, ...]] = Counter()
    spaced: Counter[tuple[str, ...]] = Counter()
    widths: Counter[int] = Counter()
    for line, count in lines.items():
        cells = tuple(split_cells(line, delimiter, is_quoted=quoted))
        if not any(cells) or cells[0] == DOCUMENT_START:
            continue
        if cells[0].startswith("#") and (" = " in line or not any(parse_tag(cells[-1], n) for n in NOTATIONS)):
            continue
        widths[len(cells)] += count
        (spaced if delimiter == " " and "\t" not in line.strip() else rows)[cells] += count
    if spaced.total() > rows.total() and (narrow := spaced_width(spaced)):
        width = width or narrow
        # In a longer row, the cells may be out of their columns.
        spaced = Counter({cells: count for cells, count in spaced.items() if len(cells) <= width}) or spaced
    width = min(width or max(widths, key=widths.__getitem__, default=0), max(widths, default=0), MAX_COLUMNS)
    columns: list[Column] = [Counter() for _ in range(width)]
    for cells, count in (*rows.items(), *spaced.items()):
        for column, cell in zip(columns, cells, strict=False):
            column[cell] += count
    return columns, widths.total()


def _count(column: Column, pattern: re.Pattern[str]) -> int:
    return sum(count for cell, count in column.items() if pattern.fullmatch(cell))


def _scheme(column: Column, *, is_expected: bool) -> str | None:
    """How the column tags words, if it does. Where tags are expected, weaker signs will do."""
    filled = Counter({cell: count for cell, count in column.items() if cell not in NO_TAG})
    outside = filled["O"] + filled["o"]
    may_be_tags = is_expected or (4 * outside > filled.total() and any(len(cell) > 1 for cell in filled))
    if may_be_tags and (notation := notation_of(filled)) != "tags":
        return notation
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


def holds_chunks(column: Column) -> bool:
    notation = notation_of(column)
    labels = {label for cell in column for _, label in parse_tag(cell, notation) or () if label}
    return 2 * len(labels & _CHUNKS) > len(labels)


def _is_numbering(column: Column) -> bool:
    return _count(column, _NUMBERED) >= 0.9 * column.total()


def _chosen(choice: str, names: Sequence[str], width: int, file: File) -> int:
    if plain_name(choice) in names:
        return names.index(plain_name(choice))
    if choice.isdecimal() and 1 <= int(choice) <= width:
        return int(choice) - 1
    known = f"its columns are {listed(names, 20)}" if names else f"it has {width} columns and no header of that name"
    raise BartNerError(f"{file.name} has no column {choice}: {known}")


def _tag_columns(columns: list[Column], names: Sequence[str], word: int | None) -> dict[int, str]:
    expected = next((names.index(name) for name in TAG_NAMES if name in names), len(columns) - 1)
    found = {index: _scheme(column, is_expected=index == expected) for index, column in enumerate(columns)}
    schemes = {index: scheme for index, scheme in found.items() if scheme and index != word}
    if len(schemes) == len(columns):  # words such as "O" and "B-cell" look like tags
        del schemes[0]
    if NOTATIONS.keys() & schemes.values():
        schemes = {index: scheme for index, scheme in schemes.items() if scheme in (*NOTATIONS, "bare")}
    return {index: scheme for index, scheme in schemes.items() if not holds_chunks(columns[index])} or schemes


def _is_convincing(columns: list[Column], rows: int, schemes: dict[int, str], reading: ReadState) -> bool:
    """Prose can pass for columns: "Blood type O", "The B-cell count fell", "Seen on day 3"."""
    index, scheme = next(iter(schemes.items()))
    if reading.accept_text and not reading.expected:
        notation = scheme if scheme in NOTATIONS else "tags"
        tags = sum(count for cell, count in columns[index].items() if parse_tag(cell, notation))
        return scheme == "brackets" or (tags >= 3 and 2 * tags > rows)
    return scheme not in NOTATIONS or "O" in columns[index] or bool({0, len(columns) - 1} & schemes.keys())


def _word_column(columns: list[Column], schemes: dict[int, str], reading: ReadState) -> int:
    """Words vary more than lemmas, parts of speech and the names of documents do. Ids vary even more."""
    others = [index for index in range(len(columns)) if index not in schemes]
    others = [index for index in others if not _is_numbering(columns[index])] or others
    is_cased = {index: any(cell != cell.upper() for cell in columns[index]) for index in others}
    word = max(others, key=lambda i: (_count(columns[i], _INTEGER) < columns[i].total(), len(columns[i]), is_cased[i]))
    never_repeats = len(columns[word]) == columns[word].total()
    for rival in others:
        comes_close = rival < word and 2 * len(columns[rival]) >= len(columns[word])
        repeats_as_words_do = is_cased[rival] and len(columns[rival]) < columns[rival].total()
        if len(columns[rival]) > 1 and (comes_close or (never_repeats and repeats_as_words_do)):
            doubt = f"files whose words were taken from column {word + 1} but may be in column {rival + 1}"
            reading.note(f"{doubt} (choose with --columns)")
            break
    return word


def find_layout(file: File, reading: ReadState) -> Layout | None:
    """None if the file has no column of words beside a column of tags."""
    first_lines = list(islice(file.lines(reading.codec), 20))
    is_named = reading.columns and not reading.columns[0].isdecimal()
    header = find_header(first_lines, [plain_name(reading.columns[0])] if reading.columns and is_named else WORD_NAMES)
    # The whole file is read, since a column may hold nothing but O for a long time.
    lines = Counter(line for number, line in file.lines(reading.codec) if not header or number > header.line)
    delimiter = header.delimiter if header else find_delimiter([line for _, line in first_lines])
    quoted = delimiter == " " and is_quoted(lines)
    columns, rows = _profile(lines, delimiter, quoted=quoted, width=len(header.names) if header else None)
    if len(columns) < 2:
        return None
    names = [plain_name(name) for name in header.names[: len(columns)]] if header else []
    word = next((names.index(name) for name in WORD_NAMES if name in names), None)
    if reading.columns:
        word, *tags = (_chosen(choice, names, len(columns), file) for choice in reading.columns)
        schemes = {
            index: (not reading.word_tags and _scheme(columns[index], is_expected=True)) or "bare" for index in tags
        }
        schemes = schemes or _tag_columns(columns, names, word)
    elif len(columns) >= 11 and _is_numbering(columns[2]) and _scheme(columns[10], is_expected=True) == "brackets":
        word, schemes = 3, {10: "brackets"}
    else:
        schemes = _tag_columns(columns, names, word)
    is_asked_for = header or reading.format or reading.columns
    if not schemes or not (is_asked_for or _is_convincing(columns, rows, schemes, reading)):
        return None
    reading.place = file.name
    reading.note("files whose quotation marks were read as a spreadsheet's", quoted)
    word = _word_column(columns, schemes, reading) if word is None else word
    has_spaces = 2 * sum(count for cell, count in columns[word].items() if " " in cell) > columns[word].total()
    reading.note("files where most words hold a space, so tabs and spaces may both divide columns", has_spaces)
    sentence, document = (
        next((index for index, name in enumerate(names) if pattern.fullmatch(name) and index != word), None)
        for pattern in (_SENTENCE_NAME, _DOCUMENT_NAME)
    )
    has_word_index = 0 not in (word, sentence, document) and 2 * _count(columns[0], _INTEGER) > columns[0].total()
    width = len(header.names) if header else len(columns)
    return Layout(header, delimiter, quoted, width, columns, word, schemes, sentence, document, has_word_index)
