"""GLiNER's JSON: `{"tokenized_text": [words], "ner": [[first word, last word, label]]}`."""

from collections.abc import Iterator

from ...model.entities import Document
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import Record, field, first_key, items, make_sentence, name_in, offset_pair, other_keys


def matches(record: Record) -> bool:
    return isinstance(record.get("tokenized_text"), list) and "ner" in record


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    key = first_key(record, ("tokenized_text", "tokens")) or "tokenized_text"
    field(record, key, list)
    entities = []
    for number, triple in enumerate(items(record, "ner", list), 1):
        if len(triple) != 3:
            raise BartNerError(f"entity {number} must be [first word, last word, label]")
        first, last = offset_pair(triple[:2], f"entity {number}")
        labels = triple[2] if isinstance(triple[2], list) and triple[2] else [triple[2]]
        entities += [(label, [(first, last + 1)]) for label in labels]
    extra = other_keys(record, key, "ner", "text", "document")
    yield make_sentence(id, items(record, key, str), entities, document=name_in(record, "document"), extra=extra)
