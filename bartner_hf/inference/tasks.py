"""What a record of the input becomes: a document with its row of the output, or a reject."""

import json
import re
from typing import Any, NamedTuple

from ..corpora.formats.jsonl import word_spans
from ..corpora.reading import ReadState
from ..corpora.records import field, find_name, name_in
from ..files.file import Place
from ..files.folders import listed
from ..files.json_records import plain
from ..model.entities import Document, Row
from ..model.errors import BartNerError

MAX_CHARACTERS = 1_000_000
REPLACED = "the input's own entities are replaced by the model's"
_SURROGATE = re.compile("[\ud800-\udfff]")


class Task(NamedTuple):
    """`row` is the document as it came, with only values that JSON can hold, and `record` what it was read from.

    `name` is its file within the input, and `format` that file's.
    """

    document: Document
    row: Row
    record: Any = None
    name: str = ""
    format: str = "text"
    place: Place = Place("")


class Reject(NamedTuple):
    """A record that is not tagged. `line` is a row's number in Parquet, and None for a fault of the whole file."""

    file: str
    line: int | None
    cause: str
    id: str | int | None = None

    def __str__(self) -> str:
        return f"{Place(self.file, self.line)}: {self.cause}"


def checked_text(record: Row, key: str, max_characters: int) -> str:
    if len(text := field(record, key, str)) > max_characters:
        raise BartNerError(f"the text has {len(text):,} characters and the limit is {max_characters:,}")
    if _SURROGATE.search(json.dumps(record, ensure_ascii=False, default=str)):
        raise BartNerError("it has half of a surrogate pair")
    return text


def key_in(record: Row, wanted: str, option: str) -> str:
    if (key := find_name(record, wanted)) is None:
        raise BartNerError(f'no "{wanted}" among the fields {listed(record) or "(none)"}; name one with {option}')
    return key


def id_in(record: Row, key: str | None) -> str | int | None:
    """A number stays one."""
    return None if key is None else record[key] if type(record[key]) is int else name_in(record, key)


def row_of(record: Row, text_key: str, id_key: str | None, reading: ReadState) -> Row:
    """The record in the project's own form, with no entities. A field is renamed if that form needs its name."""
    id, text = id_in(record, id_key), record[text_key]
    reading.note("an empty id is replaced by the record's position", id_key is not None and id is None)
    reading.note(
        REPLACED, isinstance(record.get("entities"), list) and bool(record["entities"]) and not reading.wants_entities
    )
    row: Row = {"id": str(reading.position) if id is None else id, "text": text, "entities": []}
    for key, value in record.items():
        if key != text_key and not key == id_key == "id":
            name, clashes = key, _clashes(key, value, text)
            while clashes and name in record:
                name = f"input_{name}"
            reading.note(f'the field "{key}" is kept as "{name}", since the output needs that name', clashes)
            row[name] = value
    if row.get("words") is not None:
        row["words"] = word_spans(row, text)
    return plain(row | {"entities": []})


def _clashes(key: str, value: Any, text: str) -> bool:
    if key == "entities":
        return not isinstance(value, list | None)
    if key == "words" and value is not None:
        are_spans = isinstance(value, list) and all(isinstance(word, list) for word in value)
        return not are_spans or (not value and bool(text.strip()))
    return key in ("id", "text") or (key == "document" and isinstance(value, dict | list))
