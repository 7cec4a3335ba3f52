"""What a record of the input becomes: a document to tag with its row of the output, or a reject."""

import json
import re
from dataclasses import replace
from typing import Any, NamedTuple
from warnings import warn

from ..corpora.formats.jsonl import word_spans
from ..corpora.records import expect, field, find_name, name_in
from ..files.file import Place
from ..files.folders import listed
from ..files.json_records import plain
from ..model.entities import Document, entity_rows
from ..model.errors import BartNerError, BartNerWarning

Row = dict[str, Any]

MAX_CHARACTERS = 1_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")
_REPLACED = "the input's own entities are replaced by the model's"


class Task(NamedTuple):
    """`row` has no entities yet, and only values that JSON can hold. `fields` is the same with the input's types."""

    document: Document
    row: Row
    fields: Row

    def tagged_row(self) -> Row:
        return self.row | {"entities": entity_rows(self.document.entities, self.document.text)}


class Reject(NamedTuple):
    """A record that is not tagged. `line` is a row's number in Parquet, and None for a fault of the whole file."""

    file: str
    line: int | None
    cause: str
    id: str | int | None = None

    def __str__(self) -> str:
        return f"{Place(self.file, self.line)}: {self.cause}"


class TaskMaker:
    """Checks the records of one pass over an input, and tells once of each kind of change that it makes."""

    def __init__(
        self, text_column: str | None = None, id_column: str | None = None, max_characters: int = MAX_CHARACTERS
    ) -> None:
        self.text_column, self._id_column, self.max_characters = text_column or "text", id_column, max_characters
        self._position = 0
        self._told: set[str] = set()

    def tell(self, what: str, place: Place) -> None:
        if what not in self._told:
            self._told.add(what)
            warn(f"{what} (first at {place})", BartNerWarning, stacklevel=2)

    def of_document(self, place: Place, document: Document) -> Task | Reject:
        if document.entities:
            self.tell(_REPLACED, place)
        document = replace(document, entities=(), extra=plain(document.extra))
        try:
            self._check(row := document.to_row(), "text")
        except BartNerError as error:
            return Reject(place.file, None, str(error), document.id)
        return Task(document, row, row)

    def of_record(self, place: Place, record: Any) -> Task | Reject:
        """`record` may be the fault that reading it gave. It counts even then, so that no later id shifts."""
        self._position += 1
        id = None
        try:
            if isinstance(record, BartNerError):
                raise record
            expect(record, dict, "a record")
            id_key = self._key(record, self._id_column) if self._id_column else find_name(record, "id")
            if id_key is not None and (name := name_in(record, id_key)) is not None:
                id = record[id_key] if type(record[id_key]) is int else name
            text = self._check(record, text_key := self._key(record, self.text_column))
            if id_key is not None and id is None:
                self.tell("an empty id is replaced by the record's position, which another may have as its id", place)
            fields: Row = {"id": str(self._position) if id is None else id, "text": text, "entities": []}
            for key, value in record.items():
                if key != text_key and not key == id_key == "id":
                    fields[self._free_name(key, record, text, place)] = value
            if fields.get("words") is not None:
                fields["words"] = list(map(list, word_spans(fields, text)))
        except BartNerError as error:
            return Reject(place.file, place.line, str(error), id)
        row = plain(fields | {"entities": []})
        return Task(Document.from_row(row), row, fields)

    def _key(self, record: Row, wanted: str) -> str:
        if (key := find_name(record, wanted)) is None:
            option = "--text-column" if wanted == self.text_column else "--id-column"
            raise BartNerError(f'no "{wanted}" among the fields {listed(record) or "(none)"}; name one with {option}')
        return key

    def _check(self, record: Row, text_key: str) -> str:
        if len(text := field(record, text_key, str)) > self.max_characters:
            raise BartNerError(f"the text has {len(text):,} characters and the limit is {self.max_characters:,}")
        if _SURROGATE.search(json.dumps(record, ensure_ascii=False, default=str)):
            raise BartNerError("it has half of a surrogate pair")
        return text

    def _free_name(self, key: str, record: Row, text: str, place: Place) -> str:
        """A field is renamed if the project's format has another use for its name."""
        value = record[key]
        if key == "entities" and value and isinstance(value, list):
            self.tell(_REPLACED, place)
        if not _clashes(key, value, text):
            return key
        name = f"input_{key}"
        while name in record:
            name = f"input_{name}"
        self.tell(f'the field "{key}" is kept as "{name}", since the output has its own use for that name', place)
        return name


def _clashes(key: str, value: Any, text: str) -> bool:
    if key == "entities":
        return not isinstance(value, list | None)
    if key == "words" and value is not None:
        are_spans = isinstance(value, list) and all(isinstance(word, list) for word in value)
        return not are_spans or (not value and bool(text.strip()))
    return key in ("id", "text") or (key == "document" and isinstance(value, dict | list))
