"""An input as whole records, since a copy keeps every column."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from typing import Any

from ...corpora.formats.tables import header_of
from ...corpora.reading import ReadState
from ...files.endings import ending
from ...files.file import File, Place, Records
from ...files.json_records import plain
from ...files.parquet import read_parquet
from ...inference.inputs import Input
from ...inference.tasks import Reject, Task, checked_text, id_in, key_in
from ...model.entities import Document, Row
from ...model.errors import BartNerError
from ...steps.redaction.records import FILE_NAME

_MAIL = re.compile(r"(?im)\AFrom \S+ +\w{3} \w{3} |^(MIME-Version|Message-ID|Content-Transfer-Encoding): ")


class CopiedInput(Input):
    """A task's document has the `record` and its file's name as `extra`. Its row says how the file is laid out."""

    def _records(self, format: str, file: File, reading: ReadState) -> Records:
        head = "" if format == "parquet" else file.head(reading.codec)
        if ending(reading.name) in (".eml", ".mbox") or (format in ("text", "lines") and _MAIL.search(head)):
            raise BartNerError("e-mail cannot be redacted, since its encoded parts would pass through")
        self._layout: Row = {"format": "json" if format == "jsonl" and re.match(r"\[\s*[{[]", head) else format}
        if format in ("csv", "tsv") and (header := header_of(file, reading)):
            has_bom = file.first_bytes().startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)) or bool(reading.encoding)
            self._layout |= {"delimiter": header.delimiter, "bom": has_bom}
        place = None
        for place, record in read_parquet(file) if format == "parquet" else super()._records(format, file, reading):
            yield place, record
        if place is None:  # a file with no records is copied too
            yield Place(file.name), None

    def of_record(self, record: Any, place: Place, format: str, reading: ReadState) -> Iterator[Task | Reject]:
        id, row = None, {"line": place.line or 1} | ({"format": "lines"} if self.text is not None else self._layout)
        try:
            if isinstance(record, BartNerError):
                raise record
            if isinstance(record, dict):
                id = id_in(record, key_in(record, self.id_column, "--id-column")) if self.id_column else None
                if self.text_column:
                    checked_text(record, key_in(record, self.text_column, "--text-column"), self.max_characters)
            name = [*reading.name.parts[:-1], reading.name.stem]
            extra = {"record": plain(record), FILE_NAME: name if len(self.files) > 1 or self.location.is_dir() else []}
            number = self.numbers.get(reading.name, 0)
            yield Task(Document("", "", extra=extra), row | {"file": number} | extra)
        except BartNerError as error:
            yield Reject(place.file, place.line, str(error), id)

    def _of_document(self, document: Document, reading: ReadState) -> Reject:
        cause = "only text, JSON, CSV and Parquet can be redacted; if it is plain text, say --from text"
        return Reject(self.name, None, cause)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.numbers = {name: number for number, name in enumerate(self.files)}  # a job's files hold no names
