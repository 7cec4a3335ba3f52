"""A word on each line with its tags in columns: CoNLL and its relatives, and CSV or TSV with a header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...files.file import MAX_RECORD_CHARACTERS, TOO_LARGE, File
from ...model.entities import Document
from ...model.errors import BartNerError
from ..cells import split_cells
from ..column_layout import DOCUMENT_START, MAX_COLUMNS, NO_TAG, Layout, find_layout
from ..reading import ReadState
from ..records import make_sentence
from ..spaced_rows import regroup
from ..tagging import (
    BRACKETS,
    NOTATIONS,
    Found,
    Tags,
    decode_brackets,
    decode_tags,
    name_of_tag,
    notation_of,
    parse_bare_label,
    parse_tag,
)
from ..writing import Sentence, Writing

_NEW_DOCUMENT = re.compile(r"#\s*(?:begin document|newdoc(?: id\s*=)?)(.*)")
_SENTENCE_ID = re.compile(r"# id = (.+)")
_NO_WORD = re.compile(r"\d+[-.]\d+")  # the index of a multiword token or an empty node, as in CoNLL-U
_WRITABLE = re.compile(r"[^\s\ufeff]([^\t\r\n]*\S)?")


@dataclass
class _Rows:
    """The numbered rows of one sentence."""

    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    id: str | None = None
    document: str | None = None
    size: int = 0


def read(file: File, reading: ReadState) -> Iterator[Document]:
    if (layout := reading.layout or find_layout(file, reading)) is None:
        raise BartNerError(f"{file.name}: found no column of tags such as B-PER and O; name it with --columns")
    notation = notation_of(Counter(reading.tag_names or ()))
    for sentence in read_sentences(file, layout, reading):
        position = reading.next_id()
        with reading.record(f"{file.name}:{sentence.rows[0][0]}"):
            found = _entities(sentence, layout, notation, file, reading)
            entities = [(label, [(first, stop)]) for label, first, stop in found]
            words = [cells[layout.word] for _, cells in sentence.rows]
            yield make_sentence(sentence.id or position, words, entities, document=sentence.document)


def read_sentences(file: File, layout: Layout, reading: ReadState) -> Iterator[_Rows]:
    header = layout.header
    sentence, document, key = _Rows(), None, ""
    for number, line in file.lines(reading.codec):
        cells = split_cells(line, layout.delimiter, is_quoted=layout.is_quoted)
        if header and (number <= header.line or cells == header.names):
            reading.place = f"{file.name}:{number}"
            reading.note("lines above the header, left out", number < header.line and any(cells) and line[0] != "#")
            continue
        if layout.has_word_index and cells and _NO_WORD.fullmatch(cells[0]):
            reading.place = f"{file.name}:{number}"
            is_tagged = any(_cell(cells, column) not in (*NO_TAG, "O") for column in layout.schemes)
            reading.note("tags of multiword tokens and empty nodes, which are no words, left out", is_tagged)
            continue
        if len(cells) > layout.width and layout.delimiter == " " and "\t" not in line.strip():
            reading.place = f"{file.name}:{number}"
            cells = regroup(cells, layout, reading)
        is_row = is_going_on = False
        id = None
        if not any(cells) or line.isspace():
            is_going_on = layout.sentence is not None
        elif DOCUMENT_START in (cells[0], _cell(cells, layout.word)):
            document = reading.next_document()
        elif cells[0].startswith("#") and _is_comment(line, cells, layout, inside=bool(sentence.rows)):
            if match := _NEW_DOCUMENT.match(line.strip()):
                document = match[1].strip() or reading.next_document()
            id = match[1] if (match := _SENTENCE_ID.fullmatch(line.strip())) else None
        else:
            # A table may name a sentence or a document on its first row only.
            before = key, document
            key, document = _cell(cells, layout.sentence) or key, _cell(cells, layout.document) or document
            is_row, is_going_on = True, (key, document) == before
        if sentence.rows and not is_going_on:
            yield sentence
            sentence = _Rows()
        sentence.id = id or sentence.id
        if is_row:
            sentence.rows.append((number, cells))
            sentence.document = document
            sentence.size += len(line)
            if sentence.size > MAX_RECORD_CHARACTERS:
                raise BartNerError(f"{file.name}:{sentence.rows[0][0]}: {TOO_LARGE}; end sentences with a blank line")
    if sentence.rows:
        yield sentence


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _is_comment(line: str, cells: list[str], layout: Layout, *, inside: bool) -> bool:
    """`#` and `#hashtag` are words wherever the line has the shape of a row."""
    if "\t" not in line.strip() and re.match(r"#(begin|end) document|# \S+( id)? = ", line.strip()):
        return True
    column, scheme = next(iter(layout.schemes.items()))
    tag = _cell(cells, column)
    is_tag = parse_tag(tag, scheme) if scheme in NOTATIONS else parse_tag(tag) or len(cells) == layout.width
    return not inside and not (is_tag and _fits(cells, layout))


def _fits(cells: list[str], layout: Layout) -> bool:
    """Rows may differ in length only by further levels of tags, or by CoNLL-2012's columns of arguments."""
    if not max(layout.word, min(layout.schemes)) < len(cells) <= MAX_COLUMNS:
        return False
    return "brackets" in layout.schemes.values() or all(
        not cell.strip() or parse_tag(cell) for cell in cells[layout.width :]
    )


def _entities(sentence: _Rows, layout: Layout, notation: str, file: File, reading: ReadState) -> list[Found]:
    start = reading.place
    schemes = dict(layout.schemes)
    for number, cells in sentence.rows:
        if len(cells) != layout.width or not cells[layout.word]:
            reading.place = f"{file.name}:{number}"
            if not _fits(cells, layout) or (len(cells) > layout.width and "bare" in schemes.values()):
                raise BartNerError(f"expected {layout.width} columns but found {len(cells)}")
            if not cells[layout.word]:
                raise BartNerError("the word is missing")
            if "brackets" not in schemes.values():
                schemes |= dict.fromkeys(range(layout.width, len(cells)), "tags")
    found: list[Found] = []
    for column, scheme in schemes.items():
        tags = []
        for number, cells in sentence.rows:
            reading.place = f"{file.name}:{number}"
            tags.append(_tags(_cell(cells, column), column, scheme, notation, reading))
        reading.place = start
        found += (
            decode_brackets([row[column] for _, row in sentence.rows]) if scheme == "brackets" else decode_tags(tags)
        )
    repeats = len(found) - len(set(found))
    reading.note("entities tagged twice (if one column holds predictions, choose with --columns)", repeats)
    return found


def _tags(cell: str, column: int, scheme: str, notation: str, reading: ReadState) -> Tags:
    """`notation` is that of the names of integer tags."""
    if reading.word_tags:
        return (("S", cell),)
    if cell.strip() in NO_TAG:
        return ()
    if scheme == "brackets":
        tags: Tags | None = () if BRACKETS.fullmatch(cell) else None
    elif scheme == "integers":
        name = name_of_tag(int(cell[:18]), reading.tag_names) if cell.isdecimal() else None
        tags = None if name is None else parse_tag(name, notation) or parse_bare_label(name, reading)
    else:
        tags = parse_bare_label(cell, reading) if scheme == "bare" else parse_tag(cell, scheme)
    if tags is None:
        example = "(PER* or *" if scheme == "brackets" else "B-PER or O"
        raise BartNerError(f"column {column + 1} holds {cell[:30]!r}, not a tag such as {example}")
    return tags


def write(documents: Iterable[Document], writing: Writing) -> Iterator[str]:
    """Two columns with a tab between them, in IOB2."""
    document, begun = None, 0
    for sentence in writing.sentences(documents):
        if not all(_WRITABLE.fullmatch(word) and word != DOCUMENT_START for word in sentence.words):
            raise writing.refusal(f"a word that is empty, padded, {DOCUMENT_START}, or has a tab or a line break")
        if sentence.document not in (None, document):
            document, begun = sentence.document, begun + 1
            writing.note("documents whose names became numbers", document != str(begun))
            yield f"{DOCUMENT_START}\tO\n\n"
        if sentence.id is not None and _WRITABLE.fullmatch(sentence.id):
            yield f"# id = {sentence.id}\n"
        elif sentence.id is not None:
            writing.note("sentences whose ids became their positions")
        yield from (f"{word}\t{tag}\n" for word, tag in zip(sentence.words, _iob2(sentence, writing), strict=True))
        yield "\n"


def _iob2(sentence: Sentence, writing: Writing) -> list[str]:
    tags = ["O"] * len(sentence.words)
    for label, indices in sorted(sentence.entities, key=lambda entity: -len(entity[1])):
        if indices[-1] - indices[0] >= len(indices):
            writing.lose("discontinuous")
        elif not _WRITABLE.fullmatch(label) or parse_tag(f"B-{label}") != (("B", label),):
            writing.lose("with a label that does not fit in a tag")
        elif any(tags[index] != "O" for index in indices):
            writing.lose("overlapping another")
        else:
            tags[indices[0] : indices[-1] + 1] = [f"B-{label}", *[f"I-{label}"] * (len(indices) - 1)]
    return tags
