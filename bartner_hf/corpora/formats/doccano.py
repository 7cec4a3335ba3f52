"""doccano's JSON Lines: `"label": [[start, end, label]]`, or `entities` with `start_offset`, in characters.

doccano counts as a browser does: UTF-16 units, and CRLF as one. Scripts that write the same shape count code points,
and so does spaCy, whose pairs of a text and `{"entities": [[start, end, label]]}` are read here too.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ...files.json_records import write_json_lines
from ...model.entities import Document
from ...model.errors import BartNerError
from ..countings import COMPOSED, DOCCANO, Counting
from ..offsets import Mention, OffsetCheck
from ..reading import ReadState
from ..records import Record, field, first_item, first_key, make_document, name_in, offset_pair, other_keys
from ..writing import Writing

_TEXT_KEYS = ("text", "data", "column_data")
_ENTITY_KEYS = ("label", "labels", "entities", "annotations", "spans", "column_label")
# Written where a reader could count in more than one way. doccano keeps it with the text, and exports it again.
_COUNTED_KEY = "offsets_counted_as"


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
    mentions = []
    for number, item in enumerate(field(record, key, list), 1):
        if isinstance(item, dict):
            item = [item.get("start_offset"), item.get("end_offset"), item.get("label")]
        if not isinstance(item, list) or len(item) != 3:
            raise BartNerError(f"entity {number} must be [start, end, label]")
        mentions.append(Mention(f"entity {number}", item[2], [offset_pair(item[:2], f"entity {number}")]))
    counting = Counting.of(text, DOCCANO) if record.get(_COUNTED_KEY) == "doccano" else None
    entities = map(OffsetCheck(text, mentions, reading, counting).entity, mentions)
    reading.note("records whose relations were left out", bool(record.get("relations")))
    extra = other_keys(record, text_key, key, "relations", "document", _COUNTED_KEY)
    yield make_document(id, text, entities, document=name_in(record, "document"), extra=extra)


def write(documents: Iterable[Document], stream: TextIO, writing: Writing) -> None:
    def record(document: Document) -> Record:
        counting = Counting.of(document.text, DOCCANO)
        label = [[*map(counting.offset_of, (e.start, e.end)), e.label] for e in writing.continuous(document)]
        extra = other_keys(document.extra, *_TEXT_KEYS, *_ENTITY_KEYS, _COUNTED_KEY)
        counted = {_COUNTED_KEY: "doccano"} if Counting.of(document.text, [*DOCCANO, COMPOSED]).offsets else {}
        return {"id": document.id, "text": document.text, "label": label} | counted | extra

    write_json_lines(map(record, documents), stream)
