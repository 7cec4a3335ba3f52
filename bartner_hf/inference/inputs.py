"""An input to tag, of any kind, as a stream of tasks and rejects."""

import hashlib
import io
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any
from warnings import catch_warnings

from ..corpora import ReadOptions, iter_documents
from ..corpora.answers import Answer, one_for_each_task
from ..corpora.arrow import is_saved_dataset
from ..corpora.detection import RECORD_FILES, format_of, parse_record, read_file, records_of
from ..corpora.formats import format_name, tables
from ..corpora.names import Names
from ..corpora.reading import ReadState
from ..corpora.records import find_name
from ..files.file import File, Pipe, Place, Records
from ..files.folders import Files, exists, is_brat, list_files
from ..files.json_records import plain
from ..files.tables import Header
from ..model.entities import Document, Row, entity_rows
from ..model.errors import BartNerError, BartNerWarning
from .tasks import MAX_CHARACTERS, REPLACED, Reject, Task, checked_text, id_in, key_in, row_of

_TABLES = ("jsonl", "csv", "tsv", "parquet", "xlsx")


@dataclass
class Input:
    """A file, a folder, "-" for standard input or a dataset's Hub id; or with `text`, that one document.

    With `given`, documents keep their own entities.
    """

    path: str = "-"
    text: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    max_characters: int = MAX_CHARACTERS
    options: ReadOptions = field(default_factory=ReadOptions)
    quotes: bool | None = None
    given: bool = False

    def __post_init__(self) -> None:
        if not self.path:
            raise BartNerError("the input's path is empty")
        if self.given and self.text is not None:
            raise BartNerError("--given takes the entities of a file, and a text has none; use --input")
        format, path = self._state().format, Path(self.path).expanduser()
        self.name = "the text" if self.text is not None else "standard input" if self.path == "-" else self.path
        self.location = path
        self._check_labels: Callable[[list[str]], None] | None = None
        self.is_pipe = self.text is None and (self.path == "-" or path.is_fifo() or path.is_char_device())
        is_path = self.text is None and not self.is_pipe
        self.is_dataset = is_path and (not exists(path) or is_saved_dataset(path))
        if self.is_dataset:
            iter_documents(self.path, **self.options)  # a wrong path is told before a model is loaded
        self.files: Files = list_files(path, texts=format in (None, *RECORD_FILES)) if is_path and exists(path) else {}
        has_no_columns = self.is_dataset or self.text is not None or format not in (None, *_TABLES)
        if (self.text_column or self.id_column) and has_no_columns:
            raise BartNerError("--text-column and --id-column are for JSON Lines, CSV, Parquet and Excel files")

    def __iter__(self) -> Iterator[Task | Reject]:
        names, labels = Names(reading := self._state()), set[str]()
        for item in one_for_each_task(self._read(reading), reading):
            if isinstance(item, Document):
                item = self._of_document(item, reading)
            if isinstance(item, Task):
                item = item._replace(document=replace(item.document, id=names.distinct_id(item.document.id)))
                labels.update(entity.label for entity in item.document.entities)
            yield item
        reading.report()
        if labels and self._check_labels:
            self._check_labels(sorted(labels))

    def check_labels(self, check: Callable[[list[str]], None]) -> None:
        """Have `check` see the labels of the given entities: now, or at the end of a pipe, which is read only once."""
        self._check_labels = check
        if not self.is_pipe:
            with catch_warnings(action="ignore", category=BartNerWarning):  # they are given while tagging
                deque(self, maxlen=0)

    def documents(self) -> Iterator[Document]:
        """For callers that stop at a bad record."""
        for task in self:
            if isinstance(task, Reject):
                raise BartNerError(str(task))
            yield task.document

    def format_of(self, name: PurePosixPath) -> str:
        return format_of(name, self.files[name], self._state())

    def header_of(self, name: PurePosixPath | str) -> Header | None:
        """That of a CSV or TSV file, or of a pipe once its reading has begun."""
        reading = self._state()
        if self.is_pipe:
            return self._pipe_header
        format_of(name := PurePosixPath(name), self.files[name], reading)
        return tables.header_of(self.files[name], reading)

    def settings(self) -> dict[str, Any]:
        """All that decides the tasks. The hash of names and bytes is None where they cannot be read beforehand."""
        digest = hashlib.sha256(ascii(self.text).encode())
        for name, file in self.files.items():
            digest.update(ascii(str(name)).encode())
            if isinstance(file.content, bytes):
                digest.update(file.content)
            elif isinstance(file.content, Path):
                with suppress(OSError), file.content.open("rb") as stream:  # rejected when its turn comes
                    digest.update(hashlib.file_digest(stream, "sha256").digest())
        flags = {name: getattr(self, name) for name in ("text_column", "id_column", "max_characters", "quotes")}
        flags |= {"from" if name == "format" else name: value for name, value in self.options.items() if value}
        fingerprint = digest.hexdigest() if self.files or self.text is not None else None
        return {"the input": fingerprint} | {f"--{name.replace('_', '-')}": value for name, value in flags.items()}

    def _state(self) -> ReadState:
        format = format_name(self.options.get("format"))
        own = ReadOptions(format="text" if format == "brat" else format, accept_text=True, keep_unannotated=True)
        state = ReadState(**self.options | own, text_column=self.text_column or "text", quotes=self.quotes)
        state.has_columns, state.wants_entities = bool(self.text_column or self.id_column), self.given
        return state

    def _read(self, reading: ReadState) -> Iterator[Any]:
        """Tasks and rejects, and the documents and answers of annotated formats."""
        if self.text is not None:
            yield from self.of_record({"text": self.text}, Place(self.name), "text", reading)
        elif self.is_dataset or (self.given and any(is_brat(name, self.files) for name in self.files)):
            reading.place = self.name
            yield from iter_documents(self.path, **self.options | ReadOptions(keep_unannotated=True))
        else:
            for name, file in (self.files or self._pipe(reading)).items():
                if name.suffix == ".ann" and name.with_suffix(".txt") in self.files:
                    reading.note_at(".ann files, which are not read", file.name)
                else:
                    yield from self._of_file(name, file, reading)

    def _pipe(self, reading: ReadState) -> Files:
        """Annotations take several passes to read, so they are held in memory."""
        stream: Any = sys.stdin.buffer if self.path == "-" else self.location.open("rb")
        stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
        is_streamed = reading.format in (None, *RECORD_FILES) and not (reading.columns or reading.tag_names)
        file = Pipe(self.name, stream) if is_streamed else File(self.name, stream.read())
        return {PurePosixPath(self.location.name): file}

    def _of_file(self, name: PurePosixPath, file: File, reading: ReadState) -> Iterator[Any]:
        """A fault that ends the file is its last record."""
        line = None
        try:
            format = "text" if is_brat(name, self.files) and not reading.format else format_of(name, file, reading)
            reading.name = name
            if self.is_pipe and format in ("csv", "tsv"):
                self._pipe_header = tables.header_of(file, reading)
            if format not in RECORD_FILES:
                reading.expected = format
                yield from read_file(format, file, reading)
                return
            for place, record in self._records(format, file, reading):
                line = place.line
                yield from self.of_record(record, place, format, reading)
        except (BartNerError, OSError) as error:
            if line and isinstance(error, OSError):  # it may be gone on the next run, which carries on from here
                raise
            cause = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error)
            cause = cause.removeprefix(file.name).lstrip(": ")
            reading.next_id()
            yield Reject(file.name, None, f"{cause}; nothing after line {line} was read" if line else cause)

    def _records(self, format: str, file: File, reading: ReadState) -> Records:
        return records_of(format, file, reading, self.max_characters)

    def of_record(self, record: Any, place: Place, format: str, reading: ReadState) -> Iterator[Any]:
        """`record` may be the fault that reading it gave. It counts even then, so that no later id shifts."""
        position, id, reading.place = reading.next_id(), None, str(place)
        try:
            if isinstance(record, BartNerError):
                raise record
            has_text = isinstance(record, dict) and (reading.has_columns or find_name(record, "text"))
            if not has_text or reading.format not in (None, *RECORD_FILES) or reading.columns or reading.tag_names:
                reading.expected = "annotations"
                yield from list(parse_record(record, position, reading))
                return
            text_column, id_column = (self.text_column, self.id_column) if format in _TABLES else (None, None)
            id_key = key_in(record, id_column, "--id-column") if id_column else find_name(record, "id")
            id, text_key = id_in(record, id_key), key_in(record, text_column or "text", "--text-column")
            checked_text(record, text_key, self.max_characters)
            row = row_of(record, text_key, id_key, reading)
            if self.given:
                row["entities"] = _own_entities(record, row, reading)
            document = replace(Document.from_row(row), parts=tuple(getattr(record, "parts", ())))
            yield Task(document, row, record, str(reading.name), format, place)
        except BartNerError as error:
            yield Reject(place.file, place.line, str(error), id)

    def _of_document(self, document: Document, reading: ReadState) -> Task | Reject:
        reading.note(REPLACED, bool(document.entities) and not self.given)
        document = replace(document, entities=document.entities if self.given else (), extra=plain(document.extra))
        try:
            checked_text(row := document.to_row(), "text", self.max_characters)
        except BartNerError as error:
            return Reject(self.name, None, str(error), document.id)
        return Task(document, row, row, str(reading.name), reading.expected or "dataset", Place(reading.place))


def _own_entities(record: Row, row: Row, reading: ReadState) -> list[Row]:
    """In whichever format the record has them."""
    read = parse_record(plain(record) | {"text": row["text"]}, str(row["id"]), reading)
    entities = [entity for each in read for entity in (each.document if isinstance(each, Answer) else each).entities]
    reading.note("records with no list of entities for --given to take", not entities and "entities" not in record)
    return entity_rows(entities, row["text"], decimals=None)
