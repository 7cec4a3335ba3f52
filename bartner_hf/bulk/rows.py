"""What a record of the input becomes: a row in the project's form with its other fields, or a reject."""

import base64
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from typing import Any
from warnings import warn

from ..corpora.folders import listed
from ..corpora.formats import jsonl
from ..corpora.reading import Reading
from ..corpora.records import expect, name_in
from ..model.errors import BartNerError, BartNerWarning

Row = dict[str, Any]

MAX_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Reject:
    """A record that is not tagged. `line` is a row's number in Parquet, and None for a fault of the whole file."""

    file: str
    line: int | None
    cause: str
    id: str | int | None = None

    def __str__(self) -> str:
        return f"{self.file}{'' if self.line is None else f':{self.line}'}: {self.cause}"


def find_name(names: list[str], wanted: str) -> str | None:
    """The column that is called `wanted`, or else is but for case."""
    return wanted if wanted in names else next((name for name in names if name.lower() == wanted.lower()), None)


def check_text(text: Any, name: str, max_characters: int) -> None:
    if len(expect(text, str, f'"{name}"')) > max_characters:
        raise BartNerError(f"the text has {len(text):,} characters and the limit is {max_characters:,}")


class RowMaker:
    """Checks the records of one pass over an input, and tells once of each kind of change that it makes."""

    def __init__(self, text_column: str | None, id_column: str | None, max_characters: int, encoding: str) -> None:
        self.text_column = text_column or "text"
        self.encoding = encoding
        self._id_column = id_column
        self.max_characters = max_characters
        self._reading = Reading()
        self._told: set[str] = set()

    def tell(self, what: str, place: str) -> None:
        if what not in self._told:
            self._told.add(what)
            warn(f"{what} (first at {place})", BartNerWarning, stacklevel=2)

    def make(self, file: str, line: int | None, record: Any) -> Row | Reject:
        """`record` may be the error that reading it gave. It counts even then, so that no later id shifts."""
        position, id = self._reading.next_id(), None
        try:
            if isinstance(record, BartNerError):
                raise record
            self._check_characters(expect(record, dict, "a record"))
            id_key = self._key(record, self._id_column) if self._id_column else find_name(list(record), "id")
            if id_key is not None and (name := name_in(record, id_key)) is not None:
                id = record[id_key] if type(record[id_key]) is int else name
            text_key = self._key(record, self.text_column)
            check_text(record[text_key], text_key, self.max_characters)
            row: Row = {"id": position if id is None else id, "text": record[text_key], "entities": []}
            for key, value in record.items():
                if key != text_key and not key == id_key == "id":
                    row[self._free_name(key, record, row["text"], file if line is None else f"{file}:{line}")] = value
            if row.get("words") is not None:
                row["words"] = next(jsonl.parse(row | {"entities": []}, position, self._reading)).to_row()["words"]
        except BartNerError as error:
            return Reject(file, line, str(error), id)
        return row | {"entities": []}

    def _key(self, record: Row, wanted: str) -> str:
        if (key := find_name(list(record), wanted)) is None:
            option = "--text-column" if wanted == self.text_column else "--id-column"
            raise BartNerError(f'no "{wanted}" among the fields {listed(record) or "(none)"}; name one with {option}')
        return key

    def _check_characters(self, record: Row) -> None:
        try:
            json.dumps(record, ensure_ascii=False, default=str).encode()
        except UnicodeEncodeError as error:
            # Decoding leaves each byte that it cannot read as one of these.
            if "\udc80" <= error.object[error.start] <= "\udcff":
                raise BartNerError(
                    f"not {self.encoding} text; name its encoding, such as --encoding cp1252 for Windows-1252"
                ) from None
            raise BartNerError("it has half of a surrogate pair") from None

    def _free_name(self, key: str, record: Row, text: str, place: str) -> str:
        """A field is renamed if the project's format has another use for its name."""
        value = record[key]
        if key == "entities" and value and isinstance(value, list):
            self.tell("the input's own entities are replaced by the model's", place)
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


def plain(value: Any) -> Any:
    """A value of Parquet's, or NaN, as JSON can hold it."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
