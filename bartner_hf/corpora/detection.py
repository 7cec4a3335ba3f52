"""Tells the format of each file from its content, and hands it to its reader."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from ..files.file import File, Records
from ..files.folders import Files
from ..files.json_records import read_json
from ..model.entities import Document
from ..model.errors import BartNerError
from .answers import Answer, one_for_each_task
from .arrow import parquet_records
from .column_layout import find_layout
from .formats import (
    LINE_FORMATS,
    READ_FORMATS,
    RECORD_FORMATS,
    brat,
    conll,
    conllu,
    inline,
    plain_text,
    pubtator,
    spacy_docs,
    tables,
    webanno,
)
from .label_check import with_labels_checked
from .reading import ReadState
from .record_detection import parse_records

_JSON_START = re.compile(r"""\{\s*["'}]|\[\s*(\{|\]\s*$|\[\s*"|".*",\s*\{)|[\[{]\s*$""")
_JSON_LINE = re.compile(r'^(\[\s*)?\{\s*"', re.MULTILINE)  # so that a damaged first line is told of as such


def read_files(files: Files, reading: ReadState) -> Iterator[Document]:
    return one_for_each_task(with_labels_checked(_read_files(files, reading), reading), reading)


def read_records(records: Records, reading: ReadState) -> Iterator[Document]:
    return one_for_each_task(with_labels_checked(_read_records(records, reading), reading), reading)


def _read_files(files: Files, reading: ReadState) -> Iterator[Document | Answer]:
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


def _read_file(name: PurePosixPath, file: File, reading: ReadState) -> Iterator[Document | Answer]:
    if file.is_parquet():
        yield from _read_records(parquet_records(file), reading)
        return
    if reading.format in (None, "spacy") and spacy_docs.matches(file):
        yield from spacy_docs.read(file, reading)
        return
    head = file.head(reading.codec)
    may_be_table = reading.format in (None, "conll", *RECORD_FORMATS) and not _JSON_START.match(head)
    if reading.format == "text" or (reading.accept_text and not head and name.suffix == ".txt"):
        yield from plain_text.read_whole(name, file, reading)
    elif not head:
        reading.note("empty files")
    elif reading.format == "webanno" or (reading.format in (None, "conll") and webanno.START.search(head)):
        yield from webanno.read(name, file, reading)
    elif may_be_table and (header := tables.header_of(file, head, reading)):
        yield from parse_records(tables.read_rows(file, header, reading), reading)
    elif reading.format in (None, "conll") and conllu.matches(file, reading):
        yield from conllu.read(file, reading)
    elif reading.format in LINE_FORMATS:
        yield from LINE_FORMATS[reading.format].read(file, reading)
    elif reading.format or _JSON_START.match(head) or _JSON_LINE.search(head):
        yield from _read_records(read_json(file, reading.codec), reading)
    elif pubtator.PASSAGE.match(head):
        yield from pubtator.read(file, reading)
    elif not reading.columns and inline.matches(file, reading):
        yield from inline.read(file, reading)
    elif (layout := find_layout(file, reading)) is not None:
        yield from conll.read(file, reading, layout)
    elif reading.accept_text:
        yield from plain_text.read_whole(name, file, reading)
    elif conllu.fields_of(file, reading):
        yield from conllu.read(file, reading)
    else:
        raise BartNerError(
            f"{file.name}: cannot tell the format: it is not JSON and has no column of tags such as B-PER and O; "
            f"name it with --from: {', '.join(READ_FORMATS)}"
        )


def _read_records(records: Records, reading: ReadState) -> Iterator[Document | Answer]:
    if reading.format not in (None, *RECORD_FORMATS):
        raise BartNerError(f"a dataset cannot be read as {reading.format}; it can as {', '.join(RECORD_FORMATS)}")
    yield from parse_records(records, reading)
