"""A list of words beside a list of tags, as in the Hub's `tokens` and `ner_tags`."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...model.entities import Document
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import Record, expect, field, first_item, items, make_sentence, name_in, other_keys
from ..tagging import decode_tags, name_of_tag, parse_tags

_WORD_KEYS = ("tokens", "words", "sentence")
_TAG_KEYS = ("ner_tags", "tags", "ner", "labels", "label")


def _list_key(record: Record, keys: Sequence[str]) -> str | None:
    flat = (key for key in keys if isinstance(record.get(key), list))
    return next((key for key in flat if not isinstance(first_item(record, key), dict | list)), None)


def matches(record: Record) -> bool:
    word_key, tag_key = _list_key(record, _WORD_KEYS), _list_key(record, _TAG_KEYS)
    if word_key is None or tag_key is None:
        return False
    return tag_key == "ner_tags" or bool(record[tag_key]) or not record[word_key]  # W2NER has an empty "ner" too


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    word_key, *tag_keys = reading.columns or [_list_key(record, _WORD_KEYS) or "tokens"]
    tag_keys = tag_keys or [_list_key(record, _TAG_KEYS) or "ner_tags"]
    field(record, word_key, list)
    words = items(record, word_key, str)
    entities = []
    for key in tag_keys:
        values = field(record, key, list)
        if len(values) != len(words):
            raise BartNerError(f'"{word_key}" has {len(words)} items but "{key}" has {len(values)}')
        tags = parse_tags([_name(value, reading) for value in values], reading)
        entities += [(label, [(first, stop)]) for label, first, stop in decode_tags(tags)]
    extra = other_keys(record, word_key, *tag_keys, "text", "document")
    yield make_sentence(id, words, entities, document=name_in(record, "document"), extra=extra)


def _name(value: Any, reading: ReadState) -> str:
    if isinstance(value, str) and not value.isdecimal():
        return value.strip()
    return name_of_tag(expect(value, int, "a tag"), reading.tag_names)
