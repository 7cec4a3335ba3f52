"""Tells the kind of one input file, and reads its records one at a time."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from ..corpora.formats.brat import id_of
from ..corpora.json_records import check_nesting, json_fault, read_json_records
from ..model.errors import BartNerError
from .rows import RowMaker
from .streams import LenientFile
from .tables import read_table

KINDS = ("jsonl", "csv", "tsv", "parquet", "text", "lines")

Records = Iterator[tuple[int | None, Any]]

_KIND_OF_ENDING = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv"}
_JSON_START = re.compile(r'(\[\s*)?\{\s*"')
_NOT_ONE_A_LINE = re.compile(r"\[\s*(\{|\]\s*$)|\{ *\n")
_LINE_OF_PLACE = re.compile(r":(\d+)(: record \d+)?$")


def ending(name: PurePosixPath) -> str:
    return PurePosixPath(name.name.lower().removesuffix(".gz")).suffix


def document_id(name: PurePosixPath) -> str:
    """The id of a file that is one document. A .txt file's is the one that it has in a brat corpus."""
    return "1" if name.name == "-" else id_of(name if name.suffix == ".txt" else PurePosixPath(f"{name}.txt"))


def kind_of(name: PurePosixPath, file: LenientFile, encoding: str, *, has_columns: bool) -> str:
    if ending(name) == ".parquet" or file.starts_with(b"PAR1"):
        return "parquet"
    if ending(name) in _KIND_OF_ENDING:
        return _KIND_OF_ENDING[ending(name)]
    if (has_columns or ending(name) != ".txt") and _JSON_START.match(file.head(encoding)):
        return "jsonl"
    return "csv" if has_columns else "text"


def read_records(name: PurePosixPath, file: LenientFile, kind: str, maker: RowMaker) -> Records:
    """Each record with its line. A damaged one gives its error, and so does a fault that ends the file."""
    line = None
    try:
        for line, record in _read(name, file, kind, maker):
            yield line, record
    except BartNerError as error:
        cause = str(error).removeprefix(file.name).lstrip(": ")
        yield None, BartNerError(cause if line is None else f"{cause}; nothing after line {line} was read")
    except OSError as error:
        if line is not None:  # it may be gone on the next run, which carries on from here
            raise
        yield None, BartNerError(f"cannot be read: {error.strerror}")


def _read(name: PurePosixPath, file: LenientFile, kind: str, maker: RowMaker) -> Records:
    if kind == "parquet":
        return _parquet(file)
    if file.starts_with(b"PK\x03\x04") or file.starts_with(b"%PDF-"):
        raise BartNerError("a PDF, a workbook, a Word file or a zip archive; save it as text or CSV")
    head = file.head(maker.encoding)
    if "\x00" in head[:16]:
        raise BartNerError(f"not {maker.encoding} text; if it is UTF-16, try --encoding utf-16-le")
    if kind == "text":
        return _whole_text(name, file, maker)
    if not head:
        maker.tell("empty files have no documents", file.name)
        return iter(())
    if kind in ("csv", "tsv"):
        return read_table(file, maker, prefer_tabs=kind == "tsv")
    if kind == "lines":
        return _text_lines(file, maker)
    return (_json_layouts if _NOT_ONE_A_LINE.match(head) else _json_lines)(file, maker)


def _whole_text(name: PurePosixPath, file: LenientFile, maker: RowMaker) -> Records:
    with file.open_text(maker.encoding, newline="") as stream:
        text = stream.read(maker.max_characters + 1)
    if len(text) > maker.max_characters:
        raise BartNerError(
            f"the text is over the limit of {maker.max_characters:,} characters; "
            "if each line is a document, say --from lines"
        )
    yield None, {"id": document_id(name), maker.text_column: text}


def _text_lines(file: LenientFile, maker: RowMaker) -> Records:
    for number, line in file.bounded_lines(maker.encoding):
        yield number, {maker.text_column: line.rstrip("\r\n")} if isinstance(line, str) else line


def _json_lines(file: LenientFile, maker: RowMaker) -> Records:
    for number, line in file.bounded_lines(maker.encoding):
        if isinstance(line, BartNerError):
            yield number, line
        elif line := line.lstrip("\ufeff").strip():
            try:
                record = check_nesting(json.loads(line))
            except (ValueError, RecursionError) as error:
                record = BartNerError(json_fault(error))
            yield number, record


def _json_layouts(file: LenientFile, maker: RowMaker) -> Records:
    for place, record in read_json_records(file, maker.encoding):
        yield int(match[1]) if (match := _LINE_OF_PLACE.search(place)) else None, record


def _parquet(file: LenientFile) -> Records:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    number = 0
    with file.open_bytes() as stream:
        try:
            # Without a buffer size, a whole row group's columns are read at once.
            for batch in ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False).iter_batches(256):
                for record in _arrow_rows(batch):
                    yield (number := number + 1), record
        except (pyarrow.ArrowException, OSError) as error:
            raise BartNerError(f"damaged Parquet data: {error}") from error


def _arrow_rows(batch: Any) -> list[Any]:
    try:
        return batch.to_pylist()
    except (ValueError, OverflowError):
        if batch.num_rows == 1:
            return [BartNerError("a value cannot be read: a string that is not UTF-8, or a date out of range")]
        return [row for index in range(batch.num_rows) for row in _arrow_rows(batch.slice(index, 1))]
