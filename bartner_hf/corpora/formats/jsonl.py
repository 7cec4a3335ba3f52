"""The project's own JSON Lines: `{"id", "text", "entities": [{"label", "spans"}]}`, in characters."""

from collections.abc import Iterable, Iterator

from ...model.entities import Document, Span, with_further_keys
from ...model.errors import BartNerError
from ..countings import fit_to_words
from ..reading import ReadState
from ..record_shapes import holds_entities
from ..records import Record, field, first_item, items, make_document, make_entity, name_in, offset_pair, other_keys
from ..tagging import parse_tag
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
    entities = with_further_keys(entities, items(record, "entities", dict))
    extra = other_keys(record, "text", "entities", "words", "document")
    for key in extra if "entities" not in record else ():
        if not holds_entities(extra[key]) and _may_annotate(key, extra):
            reading.note(f'records read as bare text, with no "entities" and a "{key[:80]}" of no known format')
    if record.get("words") is None and entities:  # this format states its counting, so nothing is repaired
        spans = [offset_pair(span, "an entity") for entity in record["entities"] for span in entity["spans"]]
        name = fit_to_words(text, spans)[0].name
        reading.note(
            f"texts read in code points, though their offsets fit the words better counting {name}", bool(name)
        )
    words = None if record.get("words") is None else word_spans(record, text)
    yield make_document(id, text, entities, words=words, document=name_in(record, "document"), extra=extra)


def _may_annotate(key: str, record: Record) -> bool:
    value, first = record[key], first_item(record, key)
    if isinstance(first, dict | list):
        return True
    if key.lower() in ("ner", "ner_tags", "annotations", "spans", "ents", "entities"):
        return bool(value)
    sample = value.split() if isinstance(value, str) else value if isinstance(value, list) else []
    is_tagged = len(sample) > 1 and any(isinstance(tag, str) and parse_tag(tag) for tag in sample[:1000])
    return key.lower() in ("label", "labels", "tags") and (isinstance(value, dict) or is_tagged)


def word_spans(record: Record, text: str) -> tuple[Span, ...]:
    words = tuple(offset_pair(span, "a word") for span in field(record, "words", list))
    offsets = [0, *(offset for span in words for offset in span), len(text)]
    if offsets != sorted(offsets):
        raise BartNerError('"words" must be in order and inside the text')
    return words


def write(documents: Iterable[Document], writing: Writing) -> Iterator[Record]:
    return map(Document.to_row, documents)
