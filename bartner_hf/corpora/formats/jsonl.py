"""The project's own JSON Lines: `{"id", "text", "entities": [{"label", "spans"}]}`, in characters."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from ...files.json_records import write_json_lines
from ...model.entities import Document, Span
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import Record, field, first_item, items, make_document, make_entity, name_in, offset_pair, other_keys
from ..writing import Writing


def matches(record: Record) -> bool:
    first = first_item(record, "entities")
    return "text" in record and (record.get("entities") == [] or (isinstance(first, dict) and "spans" in first))


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    text = field(record, "text", str)
    entities = [
        make_entity(text, entity.get("label"), field(entity, "spans", list), entity.get("score"), name=f"entity {n}")
        for n, entity in enumerate(items(record, "entities", dict), 1)
    ]
    extra = other_keys(record, "text", "entities", "words", "document")
    if "entities" not in record and any(isinstance(first_item(extra, key), dict | list) for key in extra):
        reading.note('records read as bare text, as they have no "entities" and their lists are of no known format')
    words = None if record.get("words") is None else word_spans(record, text)
    yield make_document(id, text, entities, words=words, document=name_in(record, "document"), extra=extra)


def word_spans(record: Record, text: str) -> tuple[Span, ...]:
    words = tuple(offset_pair(span, "a word") for span in field(record, "words", list))
    offsets = [0, *(offset for span in words for offset in span), len(text)]
    if offsets != sorted(offsets):
        raise BartNerError('"words" must be in order and inside the text')
    return words


def write(documents: Iterable[Document], stream: TextIO, writing: Writing) -> None:
    write_json_lines((document.to_row() for document in documents), stream)
