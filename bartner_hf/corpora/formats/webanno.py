"""WebAnno TSV 3, which INCEpTION exports: a document's sentences as `#Text=` lines, each followed by a row a token.

Offsets count UTF-16 units from the start of the document. A cell such as `PER[1]|TITLE[2]` stacks annotations, and a
number joins the rows of one that has several.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...files.file import MAX_RECORD_CHARACTERS, TOO_LARGE, File
from ...model.entities import Document, Span
from ...model.errors import BartNerError
from ..countings import UTF16, Counting
from ..reading import ReadState
from ..records import make_document, make_entity
from .brat import id_of
from .webanno_layers import FIRST_COLUMN, LabelColumn, label_columns

START = re.compile(r"^#FORMAT=WebAnno TSV 3|^#Text=.*\n\s*\d+-1\t\d+-\d+\t", re.MULTILINE)

_ROW = re.compile(r"\d+-\d+(\.\d+)?\t(\d{1,18})-(\d{1,18})\t")
_STACKED = re.compile(r"(?:\\.|[^|])+")
_NUMBERED = re.compile(r"(.*)\[(\d+)\]")  # an escaped bracket has a backslash after the number
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}

Row = tuple[str, list[str]]  # its place and its cells


@dataclass
class _Sentence:
    lines: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


@dataclass
class _Annotation:
    place: str
    label: str
    span: Span
    last_token: int


def read(file: File, reading: ReadState) -> Iterator[Document]:
    for header, sentences in _documents(file, reading):
        rows = [cells for sentence in sentences for _, cells in sentence.rows]
        reading.place = file.name
        if any(line.startswith(("#FORMAT=", "#T_")) for line in header):
            columns, width = label_columns(header, rows, reading)
        else:  # an excerpt
            width = max(map(len, rows), default=0)
            columns = [LabelColumn(index, "entity", "value") for index in range(FIRST_COLUMN, width)]
        text, located = _lay_out(sentences, width, reading)
        entities = []
        for column in columns:
            for annotation in _annotations(located, column, reading):
                with reading.record(annotation.place):
                    if text[slice(*annotation.span)].strip():
                        entities.append(make_entity(text, annotation.label, [annotation.span]))
                    else:
                        reading.note("annotations that cover no text, left out")
        with reading.record(file.name):
            yield make_document(id_of(reading.name) if reading.name.stem != "-" else reading.next_id(), text, entities)


def _documents(file: File, reading: ReadState) -> Iterator[tuple[list[str], list[_Sentence]]]:
    """The header and the sentences of each document. There are several if files were joined."""
    header: list[str] = []
    sentences: list[_Sentence] = []
    for number, line in file.lines(reading.codec):
        line = line.strip("\t").lstrip(" ")
        if line.startswith("#FORMAT=") and sentences:
            yield header, sentences
            header, sentences = [], []
        if line.startswith("#Text="):
            if not sentences or sentences[-1].rows:
                sentences.append(_Sentence())
            sentences[-1].lines.append(line.removeprefix("#Text="))
        elif line.startswith("#"):
            header.append(line)
        elif line.strip():
            with reading.record(f"{file.name}:{number}"):
                if not sentences or not _ROW.match(line):
                    raise BartNerError("expected #Text=, or below it a row such as 1-1<tab>0-4<tab>Anna<tab>PER")
                sentences[-1].rows.append((reading.place, line.rstrip(" \t").split("\t")))
    yield header, sentences


def _unescape(text: str) -> str:
    """Before version 3.2, a character outside ASCII was written as Java writes it, in UTF-16."""
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(
        lambda match: chr(int(code[1:], 16)) if (code := match[1])[1:] else _CONTROLS.get(code, code), text
    )
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _lay_out(sentences: list[_Sentence], width: int, reading: ReadState) -> tuple[str, list[tuple[Row, Span]]]:
    """The text, and each row's span in it. The gap between two sentences becomes a line break and spaces."""
    parts: list[str] = []
    located: list[tuple[Row, Span]] = []
    length = reached = 0  # in code points, and as the file counts
    for sentence in sentences:
        text = _unescape("\n".join(sentence.lines))
        offsets = [tuple(map(int, cells[1].split("-"))) for _, cells in sentence.rows]
        begin = offsets[0][0] - (len(text) - len(text.lstrip())) if offsets else reached + 1
        gap = begin - reached if begin >= reached else 1
        if length + gap + len(text) > MAX_RECORD_CHARACTERS:
            raise BartNerError(f"{sentence.rows[0][0] if sentence.rows else reading.place}: {TOO_LARGE}")
        parts += [("\n" if parts else " ").ljust(gap)[:gap], text]
        length += gap
        counting = Counting.of(text, [UTF16])
        spans = [(start - begin, end - begin) for start, end in offsets]
        if _agreeing(text, sentence.rows, spans) > _agreeing(text, sentence.rows, counting.to_code_points(spans)):
            counting = Counting()  # as scripts in Python write the format
        for row, span in zip(sentence.rows, spans, strict=True):
            with reading.record(row[0]):
                [(start, end)] = counting.to_code_points([span])
                if len(row[1]) != width:
                    raise BartNerError(f"expected {width} columns but found {len(row[1])}")
                if not _agreeing(text, [row], [(start, end)]):
                    raise BartNerError(f"the token is not what the #Text= line above it has at {row[1][1]}")
                located.append((row, (length + start, length + end)))
        length, reached = length + len(text), begin + counting.offset_of(len(text))
    return "".join(parts), located


def _agreeing(text: str, rows: list[Row], spans: list[Span]) -> int:
    pairs = (("".join(cells[2:3]), span) for (_, cells), span in zip(rows, spans, strict=True))
    return sum(0 <= a <= b <= len(text) and text[a:b] in (token, _unescape(token)) for token, (a, b) in pairs)


def _annotations(located: list[tuple[Row, Span]], column: LabelColumn, reading: ReadState) -> list[_Annotation]:
    """An annotation is one stretch of text, so a number that comes again after a gap begins another."""
    found: list[_Annotation] = []
    numbered: dict[str, _Annotation] = {}
    token = 0
    for (reading.place, cells), (start, end) in located:
        token += "." not in cells[0]  # 1-3.1 is a part of the token 1-3
        for item in _STACKED.findall(cells[column.index].strip()):
            if (begun := numbered.get(item)) and token <= begun.last_token + 1:
                begun.span, begun.last_token = (min(start, begun.span[0]), max(end, begun.span[1])), token
            elif item != "_":
                reading.note("annotations whose number came again after a gap, read as two", begun is not None)
                value = match[1] if (match := _NUMBERED.fullmatch(item)) else item
                is_blank = value == "*" and column.feature is not None
                reading.note("annotations without a label, given their layer's name", is_blank)
                label = column.layer if is_blank or column.feature is None else _unescape(value)
                found.append(_Annotation(reading.place, label, (start, end), token))
                if match:
                    numbered[item] = found[-1]
    return found
