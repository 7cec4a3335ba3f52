"""Prodigy's JSON Lines, and any record like it: a `text`, and `spans` with `start` and `end` in characters."""

from collections.abc import Iterator

from ...model.entities import Document
from ..answers import Answer
from ..offsets import Mention, OffsetCheck
from ..reading import ReadState
from ..records import (
    LABEL_KEYS,
    Record,
    field,
    first_item,
    first_key,
    items,
    make_document,
    name_in,
    offset_pair,
    other_keys,
)

_ENTITY_KEYS = ("spans", "entities", "ents", "annotations", "label", "labels")
_OWN_KEYS = (*LABEL_KEYS, "start", "end", "text", "token_start", "token_end", "answer")


def _entity_key(record: Record) -> str | None:
    firsts = {key: first_item(record, key) for key in _ENTITY_KEYS}
    filled = (key for key, first in firsts.items() if isinstance(first, dict) and "start" in first)
    return next(filled, "spans" if record.get("spans") == [] or "_input_hash" in record else None)


def matches(record: Record) -> bool:
    return "text" in record and _entity_key(record) is not None


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document | Answer]:
    if record.get("answer") in ("reject", "ignore"):
        reading.note("tasks that were rejected or ignored, left out")
        return
    text, key = field(record, "text", str), _entity_key(record) or "spans"
    mentions = []
    for number, span in enumerate(items(record, key, dict), 1):
        if span.get("answer") in ("reject", "ignore"):
            reading.note("spans that were rejected or ignored, left out")
            continue
        name, label = f"span {number}", span.get(first_key(span, LABEL_KEYS) or "label")
        quoted = span["text"] if isinstance(span.get("text"), str) else None
        offsets = offset_pair([span.get("start"), span.get("end")], name)
        further = {key: value for key, value in span.items() if key not in _OWN_KEYS}
        mentions.append(Mention(name, label, [offsets], quoted, span.get("score"), further))
    reading.note("records whose relations were left out", bool(record.get("relations")))
    entities = OffsetCheck(text, mentions, reading).entities()
    document = make_document(id, text, entities, extra=other_keys(record, "text", key, "tokens", "relations"))
    task = name_in(record, "_input_hash")
    yield document if task is None else Answer(("prodigy", task), document)
