"""Tells the format of each file and each JSON record from its content, and hands it to its reader."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from types import ModuleType

from ..files.file import File, Records
from ..files.folders import Files, listed
from ..files.json_records import read_json
from ..model.entities import Document
from ..model.errors import BartNerError
from .arrow import parquet_records
from .column_layout import find_layout
from .formats import (
    LINE_FORMATS,
    READ_FORMATS,
    RECORD_FORMATS,
    brat,
    conll,
    inline,
    jsonl,
    plain_text,
    pubtator,
    tag_lists,
)
from .reading import ReadState
from .records import Record, expect, name_in

_JSON_START = re.compile(r"""\{\s*["'}]|\[\s*(\{|\]\s*$)|[\[{]\s*$""")
_JSON_LINE = re.compile(r'^(\[\s*)?\{\s*"', re.MULTILINE)  # so that a damaged first line is told of as such


def read_files(files: Files, reading: ReadState) -> Iterator[Document]:
    is_brat_folder = reading.format == "brat" or (not reading.format and any(name.suffix == ".ann" for name in files))
    for name, file in files.items():
        reading.place = file.name
        if reading.format == "text" and name.suffix == ".ann":
            reading.note(".ann files, left out")
        elif not is_brat_folder:
            yield from _read_file(name, file, reading)
        elif name.suffix in (".ann", ".txt"):
            yield from brat.read(name, files, reading)
        elif len(files) == 1:
            raise BartNerError(f"{file.name}: brat is a folder of .txt and .ann files")
        else:
            reading.note("files of a brat folder that are neither .txt nor .ann, left out")


def _read_file(name: PurePosixPath, file: File, reading: ReadState) -> Iterator[Document]:
    if file.is_parquet():
        yield from read_records(parquet_records(file), reading)
        return
    head = file.head(reading.codec)
    if reading.format == "text" or (reading.accept_text and not head and name.suffix == ".txt"):
        yield from plain_text.read_whole(name, file, reading)
    elif not head:
        reading.note("empty files")
    elif reading.format in LINE_FORMATS:
        yield from LINE_FORMATS[reading.format].read(file, reading)
    elif reading.format or _JSON_START.match(head) or _JSON_LINE.search(head):
        yield from read_records(read_json(file, reading.codec), reading)
    elif pubtator.PASSAGE.match(head):
        yield from pubtator.read(file, reading)
    elif not reading.columns and inline.matches(file, reading):
        yield from inline.read(file, reading)
    elif (layout := find_layout(file, reading)) is not None:
        yield from conll.read(file, reading, layout)
    elif reading.accept_text:
        yield from plain_text.read_whole(name, file, reading)
    else:
        raise BartNerError(
            f"{file.name}: cannot tell the format: it is not JSON and has no column of tags such as B-PER and O; "
            f"name it with --from: {', '.join(READ_FORMATS)}"
        )


def read_records(records: Records, reading: ReadState) -> Iterator[Document]:
    """Each record's format is told from its own keys, since one without entities may fit several."""
    if reading.format not in (None, *RECORD_FORMATS):
        raise BartNerError(f"a dataset cannot be read as {reading.format}; it can as {', '.join(RECORD_FORMATS)}")
    for place, record in records:
        position = reading.next_id()
        with reading.record(str(place)):
            if isinstance(record, BartNerError):
                raise record
            expect(record, dict, "a record")
            module = RECORD_FORMATS[reading.format] if reading.format else _format_of(record, reading)
            yield from module.parse(record, name_in(record, "id") or position, reading)


def _format_of(record: Record, reading: ReadState) -> ModuleType:
    if reading.columns and isinstance(record.get(reading.columns[0]), list):
        return tag_lists
    for module in RECORD_FORMATS.values():
        if module.matches(record):
            return module
    if "text" in record:
        return jsonl
    raise BartNerError(
        f'no known format has these keys: {listed(record) or "none"}; expected "text", or "tokens" and "ner_tags", '
        "or name the keys of words and tags with --columns"
    )
