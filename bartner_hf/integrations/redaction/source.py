"""An input as whole records, since a copy keeps every column and needs no text in any."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from ...corpora import iter_documents
from ...corpora.answers import one_for_each_task
from ...corpora.detection import format_of, read_file
from ...corpora.reading import ReadState
from ...corpora.records import find_name
from ...files.copies import COPIED, check_readable, split_ending
from ...files.documents import file_messages, kind_of, read_contents
from ...files.file import File, Place, Records
from ...files.folders import is_brat
from ...files.json_records import json_line, plain, read_json
from ...files.parquet import parquet_schema, read_parquet
from ...files.tables import find_header, read_table
from ...inference.inputs import Input
from ...inference.tasks import Reject, Task, id_in, key_in
from ...model.entities import Document, Row
from ...model.errors import BartNerError
from ...steps.redaction.documents import texts_of

_OWN = ("text", "lines", "jsonl", "csv", "tsv", "parquet", "empty")
_ARRAY = re.compile(r"\[\s*[]{]|\[ *\n|\[\s*\[")


class CopiedInput(Input):
    """A task's document holds, as `extra`, the `record` and the parts of its file's `name`, which are to be redacted.

    Its row says how the file is laid out. A file with no records gives one task, whose record is None.
    """

    as_text = False  # whether documents such as e-mail give only their text
    has_names = True  # whether the files' names are part of the copy

    def __post_init__(self) -> None:
        super().__post_init__()
        self.is_many = not self.is_dataset and (len(self.files) > 1 or (bool(self.files) and self.location.is_dir()))
        self._files = self._pipe(self._state()) if self.is_pipe else {} if self.is_dataset else self.files
        self._piped_format: str | None = None

    def first_format(self) -> str:
        if not self._files:
            return "corpus" if self.is_dataset else "lines"
        return self._format(*next(iter(self._files.items())), self._state())

    def __iter__(self) -> Iterator[Task | Reject]:
        reading = self._state()
        if self.text is not None:
            yield self._task(Place(self.name, 1), {"text": self.text}, {"format": "lines"})
        elif self.is_dataset:
            for each in iter_documents(self.path, **self.options):
                yield self._task(Place(self.name), {"id": each.id, "text": each.text}, {"format": "corpus"})
        for number, (name, file) in enumerate(self._files.items()):
            if name.suffix == ".ann" and name.with_suffix(".txt") in self.files:
                reading.note_at(".ann files, which quote the text and are not copied", file.name)
            else:
                yield from self._copied(name, file, {"file": number}, reading)
        reading.report()

    def _format(self, name: PurePosixPath, file: File, reading: ReadState) -> str:
        """E-mail is e-mail whatever `--from` says, since as text its encoded parts would pass through."""
        format = self._piped_format or kind_of(name, file.first_bytes())
        if not format:
            check_readable(name.name, file.first_bytes())
        format = format or ("text" if is_brat(name, self.files) else format_of(name, file, reading))
        self._piped_format = format if self.is_pipe else None  # its first bytes can be seen only once
        if format == "jsonl" and _ARRAY.match(file.head(reading.codec)):
            return "json"
        return format if format in (*_OWN, *COPIED, "pdf") else "corpus"

    def _copied(self, name: PurePosixPath, file: File, layout: Row, reading: ReadState) -> Iterator[Task | Reject]:
        """A fault that ends the file is its last record."""
        place = None
        try:
            layout["format"] = format = self._format(name, file, reading)
            parts = [*name.parts[:-1], split_ending(name.name)[0]] if self.has_names else []
            for place, record in self._whole_records(format, file, layout, reading):
                yield self._task(place, record, layout, parts)
            if place is None:
                yield self._task(Place(file.name), None, layout, parts)
        except (BartNerError, OSError) as error:
            if place and isinstance(error, OSError):  # it may be gone on the next run, which carries on from here
                raise
            cause = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error)
            yield Reject(file.name, None, cause.removeprefix(file.name).lstrip(": "))

    def _whole_records(self, format: str, file: File, layout: Row, reading: ReadState) -> Records:
        if format in ("text", "lines"):
            reading.name = PurePosixPath(file.name)
            for place, record in self._records(format, file, reading):
                yield place, {"text": list(record.values())[-1]} if isinstance(record, dict) else record
        elif format in ("json", "jsonl"):
            yield from read_json(file, reading.codec, exact=True)
        elif format == "parquet":
            layout["columns"] = parquet_schema(file).names
            yield from ((place, _readable(row)) for place, row in read_parquet(file))
        elif format in ("csv", "tsv"):
            yield from self._rows(format, file, layout, reading)
        elif format == "pdf" or (format in COPIED and self.as_text):
            layout["format"] = "pdf"
            for place, content in read_contents(file, format, self.max_characters):
                layout["unread"] = getattr(content, "unread", [])
                yield place, content if isinstance(content, BartNerError) else {"text": content.text}
        elif format in COPIED:
            yield from file_messages(file, format)
        elif format == "corpus":
            reading.note_at("annotated corpora, of which only the texts are copied, as JSON Lines", file.name)
            documents = one_for_each_task(read_file(format_of(reading.name, file, reading), file, reading), reading)
            yield from ((Place(file.name), {"id": each.id, "text": each.text}) for each in documents)

    def _rows(self, format: str, file: File, layout: Row, reading: ReadState) -> Records:
        delimiters = "\t,;|" if format == "tsv" else ",;\t|"
        tests = (
            lambda names: find_name(names, reading.text_column or ""),
            lambda names: sum(map(bool, names)) > 1,
            any,
        )
        header = next(filter(None, (find_header(file, reading.codec, test, delimiters) for test in tests)), None)
        if header:
            has_bom = file.first_bytes().startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)) or bool(reading.encoding)
            layout |= {"columns": header.names, "delimiter": header.delimiter, "bom": has_bom}
            yield from read_table(file, reading.codec, header, reading.note_at, quotes=reading.quotes)

    def _task(self, place: Place, record: Any, layout: Row, name: Any = ()) -> Task | Reject:
        id, original = None, record
        try:
            if isinstance(record, BartNerError):
                raise record
            if isinstance(record, bytes):
                record = texts_of(record, layout["format"])
            elif isinstance(record, dict) and layout["format"] in ("json", "jsonl", "csv", "tsv", "parquet"):
                id = id_in(record, key_in(record, self.id_column, "--id-column")) if self.id_column else None
                if self.text_column and not self.is_many:
                    key_in(record, self.text_column, "--text-column")
            if (size := _longest(record)) > self.max_characters:
                raise BartNerError(f"a text has {size:,} characters and the limit is {self.max_characters:,}")
            json_line(record).encode()
        except UnicodeError:
            return Reject(place.file, place.line, "it has half of a surrogate pair", id)
        except BartNerError as error:
            return Reject(place.file, place.line, str(error), id)
        extra = {"record": record, "name": list(name), "columns": layout.get("columns", []) if record is None else []}
        row = {key: value for key, value in layout.items() if key != "columns"} | {"line": place.line or 1}
        return Task(Document(str(place), "", extra=extra), row | extra, original, format=layout["format"], place=place)


def _longest(value: Any) -> int:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return len(value) if isinstance(value, str) else max(map(_longest, items), default=0)


def _readable(value: Any) -> Any:
    """A value of Parquet's as JSON can hold it. A map's keys become headers, and bytes cannot be read."""
    if isinstance(value, list) and value and isinstance(value[0], tuple):
        value = {str(key): item for key, item in value}
    if isinstance(value, dict):
        return {key: _readable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_readable, value))
    return value if isinstance(value, BartNerError) else None if isinstance(value, bytes) else plain(value)
