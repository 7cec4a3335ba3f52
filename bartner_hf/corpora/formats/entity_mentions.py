"""`tokens`, and `entity_mentions` whose `start` and `end` count words, end exclusive. SpERT calls them `entities`."""

from collections.abc import Iterator

from ...files.file import UnreadableError
from ...model.entities import Document
from ..reading import ReadState
from ..records import (
    LABEL_KEYS,
    Record,
    field,
    first_item,
    first_key,
    items,
    make_sentence,
    name_in,
    offset_pair,
    other_keys,
)

_ENTITY_KEYS = ("entity_mentions", "entities", "spans")


def matches(record: Record) -> bool:
    key = first_key(record, _ENTITY_KEYS)
    if key is None or not isinstance(record.get("tokens"), list) or isinstance(first_item(record, "tokens"), dict):
        return False
    if key == "entity_mentions" or "text" not in record:
        return record[key] == [] or isinstance(first_item(record, key), dict)
    if isinstance(first := first_item(record, key), dict) and "start" in first and "token_start" not in first:
        raise UnreadableError(
            "cannot tell whether the offsets count words (--from entity-mentions) or characters (--from prodigy)"
        )
    return False


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    field(record, "tokens", list)
    key = first_key(record, _ENTITY_KEYS) or "entity_mentions"
    entities = [
        (
            item.get(first_key(item, LABEL_KEYS) or "label"),
            [offset_pair([item.get("start"), item.get("end")], f"entity {n}")],
        )
        for n, item in enumerate(items(record, key, dict), 1)
    ]
    extra = other_keys(record, "tokens", "text", key, "doc_id")
    yield make_sentence(id, items(record, "tokens", str), entities, document=name_in(record, "doc_id"), extra=extra)
