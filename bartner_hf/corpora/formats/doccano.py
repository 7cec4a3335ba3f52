"""doccano's JSON Lines: `"label": [[start, end, label]]`, or `entities` with `start_offset`, in characters."""

from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ...files.json_records import write_json_lines
from ...model.entities import Document
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import Record, field, first_item, first_key, make_document, make_entity, name_in, other_keys
from ..writing import Writing

_TEXT_KEYS = ("text", "data", "column_data")
_ENTITY_KEYS = ("label", "labels", "entities", "annotations", "spans", "column_label")


def _is_entity(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and "start_offset" in value)


def _entity_key(record: Record) -> str | None:
    filled = (key for key in _ENTITY_KEYS if _is_entity(first_item(record, key)))
    return next(filled, None) or next(
        (key for key in ("label", "labels", "column_label") if record.get(key) == []), None
    )


def matches(record: Record) -> bool:
    return any(isinstance(record.get(key), str) for key in _TEXT_KEYS) and _entity_key(record) is not None


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    text_key = first_key(record, _TEXT_KEYS) or "text"
    key = _entity_key(record) or first_key(record, _ENTITY_KEYS) or "label"
    text = field(record, text_key, str)
    entities = []
    for number, item in enumerate(field(record, key, list), 1):
        if isinstance(item, dict):
            item = [item.get("start_offset"), item.get("end_offset"), item.get("label")]
        if not isinstance(item, list) or len(item) != 3:
            raise BartNerError(f"entity {number} must be [start, end, label]")
        entities.append(make_entity(text, item[2], [item[:2]], name=f"entity {number}"))
    reading.note("records whose relations were left out", bool(record.get("relations")))
    extra = other_keys(record, text_key, key, "relations", "document")
    yield make_document(id, text, entities, document=name_in(record, "document"), extra=extra)


def write(documents: Iterable[Document], stream: TextIO, writing: Writing) -> None:
    def record(document: Document) -> Record:
        label = [[entity.start, entity.end, entity.label] for entity in writing.continuous(document)]
        return {"id": document.id, "text": document.text, "label": label} | other_keys(
            document.extra, *_TEXT_KEYS, *_ENTITY_KEYS
        )

    write_json_lines(map(record, documents), stream)
