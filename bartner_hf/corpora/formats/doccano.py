"""doccano's JSON Lines: `"label": [[start, end, label]]`, or `entities` with `start_offset`, in characters.

doccano counts as a browser does: UTF-16 units, and CRLF as one. Scripts that write the same shape count code points,
and so does spaCy, whose pairs of a text and `{"entities": [[start, end, label]]}` are read here too.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ...files.batches import spooled
from ...model.entities import Document
from ...model.errors import BartNerError
from ..countings import COMPOSED, DOCCANO, Counting
from ..offsets import Mention, OffsetCheck
from ..reading import ReadState
from ..records import Record, field, first_item, first_key, make_document, name_in, offset_pair, other_keys
from ..writing import Writing, further_keys

_TEXT_KEYS = ("text", "data", "column_data")
_ENTITY_KEYS = ("label", "labels", "entities", "annotations", "spans", "column_label")
_OFFSET_KEYS = ("start_offset", "end_offset")
_RELATION_KEYS = ("type", "from_id", "to_id", "score")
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
        keys = item if isinstance(item, dict) else {}
        if keys:
            item = [keys.get("start_offset"), keys.get("end_offset"), keys.get("label")]
        if not isinstance(item, list) or len(item) != 3:
            raise BartNerError(f"entity {number} must be [start, end, label]")
        spans, further = [offset_pair(item[:2], name := f"entity {number}")], other_keys(keys, *_OFFSET_KEYS)
        mentions.append(Mention(name, item[2], spans, None, keys.get("score"), further, keys.get("id")))
    counting = Counting.of(text, DOCCANO) if record.get(_COUNTED_KEY) == "doccano" else None
    relations = record["relations"] if isinstance(record.get("relations"), list) else []
    ends: list[Any] = [[*map(each.get, _RELATION_KEYS)] if isinstance(each, dict) else [""] * 4 for each in relations]
    entities = OffsetCheck(text, mentions, reading, counting).entities(ends)
    extra = other_keys(record, text_key, key, "relations", "document", _COUNTED_KEY)
    yield make_document(id, text, entities, document=name_in(record, "document"), extra=extra)


def write(documents: Iterable[Document], writing: Writing) -> Iterator[Record]:
    """With triples, unless some entity says more. Then all records have the form of a project with relations."""
    with spooled(documents) as again:
        rows = (row for document in again() for row in document.to_row()["entities"])
        has_more = any(row.get("relations") or further_keys(row) for row in rows)
        yield from (_record(document, has_more, writing) for document in again())


def _record(document: Document, has_more: bool, writing: Writing) -> Record:
    counting, entities, relations = Counting.of(document.text, DOCCANO), [], []
    for id, (entity, row) in enumerate(writing.rows(document)):
        offsets = dict(zip(_OFFSET_KEYS, map(counting.offset_of, (entity.start, entity.end)), strict=True))
        entities.append(further_keys(row) | {"id": id, "label": entity.label} | offsets)
        writing.note('entities whose key "id" doccano has its own use for, written without', "id" in row)
        relations += [
            {"from_id": id, "to_id": r["to"], "type": r["label"]} for r in entity.relations and row["relations"] or ()
        ]
    triples = [[each["start_offset"], each["end_offset"], each["label"]] for each in entities]
    annotations = {"entities": entities, "relations": relations} if has_more else {"label": triples}
    extra = other_keys(document.extra, *_TEXT_KEYS, *_ENTITY_KEYS, "relations", _COUNTED_KEY)
    counted = {_COUNTED_KEY: "doccano"} if Counting.of(document.text, [*DOCCANO, COMPOSED]).offsets else {}
    return {"id": document.id, "text": document.text} | annotations | counted | extra
