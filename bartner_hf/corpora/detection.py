"""Tells the format of a file and of a record, with or without annotations, and hands each to its reader."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from ..files.documents import KINDS, kind_of
from ..files.endings import FORMAT_OF_ENDING, ending
from ..files.file import MAX_RECORD_CHARACTERS, File, Pipe, Place, Records
from ..files.folders import Files, listed
from ..files.json_records import read_json
from ..model.entities import Document
from ..model.errors import BartNerError
from .answers import Answer
from .arrow import parquet_records
from .column_layout import find_layout
from .formats import FORMATS, READ_FORMATS, RECORD_FORMATS, brat, conllu, inline, pubtator, spacy_docs, tables, webanno
from .formats.documents import document_records, sheet_records
from .reading import ReadState
from .record_shapes import note_unread, unpack, usual_shape
from .records import Record, name_in

RECORD_FILES = ("jsonl", "csv", "tsv", "parquet", "text", "lines", *KINDS)
_OF_ANY_LAYOUT = (None, "conll", "csv", "tsv", *RECORD_FORMATS)  # with these names, the content has a say too
_JSON_START = re.compile(r"""\{\s*["'}]|\[\s*(\{|\]\s*$|\[\s*"|".*",\s*\{)|[\[{]\s*$""")
_JSON_LINE = re.compile(r'^(\[\s*)?\{\s*"', re.MULTILINE)  # so that a damaged first line is told of as such


def format_of(name: PurePosixPath, file: File, reading: ReadState) -> str:
    """One of `FORMATS`, or "empty". All the formats of JSON records are "jsonl" here, and "spacy" is its binary one."""
    named, by_name, start = reading.format, FORMAT_OF_ENDING.get(ending(name)), file.first_bytes()
    expected = named or {"json": "jsonl"}.get(by_name or "", by_name) or ("csv" if reading.has_columns else None)
    reading.name, reading.place, reading.expected, reading.layout = name, file.name, expected, None
    if start.startswith(b"PAR1") or expected == "parquet":
        return "parquet"
    if named in (None, "spacy") and start.startswith(spacy_docs.SIGNATURE):
        return "spacy"
    # A text or a table may begin like a page or a message, but never like a PDF or a zip file.
    is_binary, is_unsaid = start.startswith((b"%PDF-", b"PK\x03\x04")), not by_name and name.suffix != ".txt"
    if named in KINDS:
        return str(named)
    if not named and (kind := kind_of(name, start if is_binary or is_unsaid else b"")):
        if reading.accept_text:
            return kind
        advice = "`bartner tag` reads it, and `bartner train` a corrected table with --texts"
        if is_binary or kind_of(name):
            raise BartNerError(f"{file.name}: this {kind.upper()} file is no annotated corpus; {advice}")
    head = file.head(reading.codec)
    if named == "text" or (not head and reading.accept_text and not expected):
        return "text"
    if not head or named not in _OF_ANY_LAYOUT:
        return named if named and head else "empty"
    if reading.text_column is None:
        if (found := _by_content(file, head, reading)) or reading.accept_text:
            return found or "text"
        if conllu.fields_of(file, reading):
            return "conllu"
        raise BartNerError(
            f"{file.name}: cannot tell the format: it is not JSON and has no column of tags such as B-PER and O; "
            f"name it with --from: {', '.join(READ_FORMATS)}"
        )
    may_be_json = not (named or by_name) and (name.suffix != ".txt" or reading.has_columns)
    if expected == "jsonl" or (may_be_json and _JSON_LINE.match(head)):
        return "jsonl"
    if isinstance(file, Pipe) or reading.has_columns:
        return expected or "text"
    found = _by_content(file, head, reading)
    if expected or not found:
        return found or expected or "text"
    # Prose can pass for annotations at a glance, but then no document can be read from it.
    with suppress(BartNerError, StopIteration):
        next(read_file(found, file, replace(reading, skip_bad=False)))
        reading.note("files that were read as annotated corpora; if they are plain text, say --from text")
        return found
    return "text"


def _by_content(file: File, head: str, reading: ReadState) -> str | None:
    named, may_be_columns = reading.format, reading.format not in RECORD_FORMATS
    if may_be_columns and webanno.START.search(head):
        return "webanno"
    if not _JSON_START.match(head) and (header := tables.header_of(file, reading)):
        return "tsv" if header.delimiter == "\t" else "csv"
    if may_be_columns and conllu.matches(file, reading):
        return "conllu"
    if not may_be_columns or (not named and (_JSON_START.match(head) or _JSON_LINE.search(head))):
        return "jsonl"
    if not named and pubtator.PASSAGE.match(head):
        return "pubtator"
    if not named and not reading.columns and inline.matches(file, reading):
        return "dai"  # or Lu and Roth's, which its reader tells apart
    reading.layout = find_layout(file, reading)
    return "conll" if reading.layout or (named and not reading.text_column) else None


def records_of(format: str, file: File, reading: ReadState, most: int = MAX_RECORD_CHARACTERS) -> Records:
    """Those of a file in one of `RECORD_FILES`. Blank lines count too, so that an id is a line's number."""
    if format == "lines":
        lines = file.lines_and_faults(reading.codec)
        return ((Place(file.name, at), {"text": line} if isinstance(line, str) else line) for at, line in lines)
    keeps_ending = reading.text_column and reading.name.suffix != ".txt" and reading.name.name != "-"
    id = brat.id_of(PurePosixPath(f"{reading.name}.txt") if keeps_ending else reading.name)
    if format == "text":
        fault = f"the text is over the limit of {most:,} characters; if each line is a document, say --from lines"
        return iter([(Place(file.name), {"id": id, "text": file.text(reading.codec, most, fault)})])
    if format == "xlsx" and reading.has_columns:
        return sheet_records(file, reading)
    if format in KINDS:
        return document_records(format, file, id, reading, most)
    if format == "jsonl":
        return unpack(read_json(file, reading.codec, exact=not reading.wants_entities))
    return parquet_records(file, reading) if format == "parquet" else tables.read_rows(file, reading)


def read_file(format: str, file: File, reading: ReadState) -> Iterator[Document | Answer]:
    if format in RECORD_FILES:
        yield from parse_records(records_of(format, file, reading), reading)
    elif format == "empty":
        reading.note("empty files, which have no documents")
    else:
        yield from (spacy_docs if format == "spacy" else FORMATS[format]).read(file, reading)


def read_files(files: Files, reading: ReadState) -> Iterator[Document | Answer]:
    is_brat_folder = reading.format == "brat" or (not reading.format and any(name.suffix == ".ann" for name in files))
    for name, file in files.items():
        reading.place = file.name
        if reading.format == "text" and name.suffix == ".ann":
            reading.note(".ann files, left out")
        elif not is_brat_folder:
            yield from read_file(format_of(name, file, reading), file, reading)
        elif name.suffix in (".ann", ".txt"):
            yield from brat.read(name, files, reading)
        elif len(files) == 1:
            raise BartNerError(f"{file.name}: brat is a folder of .txt and .ann files")
        else:
            reading.note("files of a brat folder that are neither .txt nor .ann, left out")


def parse_records(records: Records, reading: ReadState) -> Iterator[Document | Answer]:
    """Each record's format is told from its own keys, since one without entities may fit several."""
    for place, value in records:
        position = reading.next_id()
        with reading.record(str(place)):
            if isinstance(value, BartNerError):
                raise value
            yield from parse_record(value, position, reading)


def parse_record(value: Any, position: str, reading: ReadState) -> Iterator[Document | Answer]:
    record = usual_shape(value)
    reader = RECORD_FORMATS.get(reading.format or "") or _reader_of(record, reading)
    for item in reader.read(record, name_in(record, "id") or position, reading):
        note_unread(item.document if isinstance(item, Answer) else item, reading)
        yield item


def _reader_of(record: Record, reading: ReadState) -> Any:
    if reading.columns and isinstance(record.get(reading.columns[0]), list):
        return RECORD_FORMATS["tags"]
    if reader := next((each for each in RECORD_FORMATS.values() if each.matches(record)), None):
        return reader
    if "text" in record:
        return RECORD_FORMATS["jsonl"]
    if reading.text_column:
        raise BartNerError(f'no "text" among the fields {listed(record) or "(none)"}; name one with --text-column')
    raise BartNerError(
        f'no known format has these keys: {listed(record) or "none"}; expected "text", or "tokens" and "ner_tags", '
        "or name the keys of words and tags with --columns"
    )
