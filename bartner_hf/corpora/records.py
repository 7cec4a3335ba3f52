"""Checked steps from the values of a record to entities and documents, shared by the readers."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeVar

from ..limits import check_document
from ..model.entities import Document, Entity, Span, join_words, normalize_spans, sort_entities
from ..model.errors import BartNerError

Record = Mapping[str, Any]
T = TypeVar("T")

LABEL_KEYS = ("label", "type", "entity_type", "entity_group", "tag")
_KIND_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


def expect(value: Any, kind: type[T], name: str) -> T:
    if kind is int and type(value) is float and value.is_integer():  # as pandas and spreadsheets write them
        value = int(value)
    if kind is int and type(value) is str and value.isdecimal() and len(value) < 19:
        value = int(value)
    if kind is int and type(value) not in (int, bool) and isinstance(value, Integral):  # NumPy's
        value = int(value)
    if not isinstance(value, kind) or (type(value) is not kind and kind is not dict):
        raise BartNerError(f"{name} is missing" if value is None else f"{name} must be {_KIND_NAMES[kind]}")
    return value


def field(record: Record, key: str, kind: type[T]) -> T:
    return expect(record.get(key), kind, f'"{key}"')


def items(record: Record, key: str, kind: type[T]) -> list[T]:
    """The list under `key`, whose items are all of one kind. Absent or null, it is empty."""
    values = [] if record.get(key) is None else field(record, key, list)
    if set(map(type, values)) <= {kind}:
        return values
    return [expect(value, kind, f'item {number} of "{key}"') for number, value in enumerate(values, 1)]


def first_key(record: Record, keys: Iterable[str]) -> str | None:
    return next((key for key in keys if record.get(key) is not None), None)


def find_name(names: Collection[str], wanted: str) -> str | None:
    """The key or column that is called `wanted`, or else is but for case."""
    return wanted if wanted in names else next((name for name in names if name.lower() == wanted.lower()), None)


def first_item(record: Record, key: str) -> Any:
    value = record.get(key)
    return value[0] if isinstance(value, list) and value else None


def name_in(record: Record, key: str) -> str | None:
    """An id, which sources give as a string or as a number."""
    value = record.get(key)
    if isinstance(value, dict | list):
        raise BartNerError(f'"{key}" must be a string or a number')
    if type(value) is float and value.is_integer():
        value = int(value)
    return None if value is None or value == "" else _whole_characters(str(value), f'"{key}"')


def other_keys(record: Record, *used: str | None) -> dict[str, Any]:
    taken = {"id", *used}
    return {key: value for key, value in record.items() if key not in taken}


def _whole_characters(text: str, name: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise BartNerError(f"{name} has half of a surrogate pair at character {error.start}") from None
    return text


def make_entity(text: str, label: Any, spans: Iterable[Any], score: Any = None, *, name: str = "an entity") -> Entity:
    """An entity from character offsets, end exclusive."""
    if not _whole_characters(expect(label, str, f"the label of {name}"), "a label").strip():
        raise BartNerError(f"{name} has an empty label")
    if score is not None and (type(score) not in (int, float) or not -math.inf < score < math.inf):
        raise BartNerError(f"the score of {name} must be a finite number")
    pairs = [offset_pair(span, name) for span in spans]
    try:
        entity = Entity(label, normalize_spans(text, pairs), score)
    except BartNerError as error:
        raise BartNerError(f"{name} {error}") from None
    if entity.is_discontinuous:  # checked here, where the entity's own line is known
        check_document(Document(name, text, (entity,)))
    return entity


def offset_pair(span: Any, name: str) -> Span:
    if not isinstance(span, list | tuple) or len(span) != 2:
        raise BartNerError(f"the offsets of {name} must be pairs of a start and an end")
    return expect(span[0], int, f"the start of {name}"), expect(span[1], int, f"the end of {name}")


def make_document(id: str, text: str, entities: Iterable[Entity], **fields: Any) -> Document:
    document = Document(id, _whole_characters(text, "the text"), sort_entities(entities), **fields)
    check_document(document)
    return document


def make_sentence(
    id: str, words: Sequence[str], entities: Iterable[tuple[Any, Iterable[Span]]], **fields: Any
) -> Document:
    """A document from split words. An entity is its label and its ranges of word indices, end exclusive."""
    text, spans = join_words(words)

    def characters(first: int, stop: int) -> Span:
        if stop <= first:
            raise BartNerError(f"an entity that starts at word {first} ends before it")
        if first < 0 or stop > len(spans):
            outside = first if first < 0 else stop - 1
            raise BartNerError(f"an entity includes word {outside} (from 0) but the sentence has {len(spans)} words")
        return spans[first][0], spans[stop - 1][1]

    made = [make_entity(text, label, [characters(*run) for run in runs]) for label, runs in entities]
    return make_document(id, text, made, words=spans, **fields)
