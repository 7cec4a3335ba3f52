"""Documents from what callers have at hand: rows of a corpus, and results of the pipeline."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

from ..corpora.records import Record, expect, make_entity, offset_pair
from ..limits import check_document
from ..model.entities import Document, Entity, Span, sort_entities, spans_of_words, with_further_keys
from ..model.errors import BartNerError

_SAID_OTHERWISE = ("entity_group", "word", "words", "start", "end")  # by an entity's label and spans


def checked_document(item: object) -> Document:
    """A `Document` as it is, or one built from a row such as those of `load_corpus`."""
    if isinstance(item, Document):
        return item
    if not isinstance(item, Mapping) or not isinstance(item.get("text"), str):
        raise BartNerError("expected a Document, or a row with `text` and `entities` such as those of one split")
    return attach_entities(Document.from_row({**item, "entities": ()}), item.get("entities") or ())


def attach_entities(document: Document, items: object, *, spans_count_words: bool = False) -> Document:
    """The document with other entities: those of a row, or a pipeline's result for its text.

    `spans_count_words` is for the result of a call with `is_split_into_words=True`.
    """
    if not isinstance(items, list | tuple):
        raise BartNerError("expected a list of entities")
    entities = [_entity(document, item, spans_count_words, f"entity {n}") for n, item in enumerate(items, 1)]
    rows = [{key: value for key, value in item.items() if key not in _SAID_OTHERWISE} for item in items]
    check_document(document := replace(document, entities=sort_entities(with_further_keys(entities, rows))))
    return document


def _entity(document: Document, item: object, spans_count_words: bool, name: str) -> Entity:
    if not isinstance(item, Mapping):
        raise BartNerError(f"{name} must be an object with a label")
    if "words" in item:
        words = _sequence(item, "words", name)
        spans = _spans_of(document, [expect(word, int, f"a word of {name}") for word in words], name)
    else:
        spans = _sequence(item, "spans", name)
        if spans_count_words:
            limit, runs = len(document.words or ()) + 1, [offset_pair(span, name) for span in spans]
            words = [word for first, stop in runs for word in range(max(first, -1), min(stop, limit))]
            spans = _spans_of(document, words, name)
    if isinstance(score := item.get("score"), Real):  # NumPy's too; pandas has NaN for none
        score = None if math.isnan(score) else float(score)
    entity = make_entity(document.text, item.get("label", item.get("entity_group")), spans, score, name=name)
    if "word" in item and "".join(str(item["word"]).split()) != "".join(entity.text_in(document.text).split()):
        doubt = "is it from another text, or from split words?"
        raise BartNerError(f"{name} does not match the text at its offsets: {doubt}")
    return entity


def _sequence(item: Record, key: str, name: str) -> Sequence[Any]:
    value = item.get(key)
    return value if isinstance(value, tuple) else expect(value, list, f'"{key}" of {name}')


def _spans_of(document: Document, indices: list[int], name: str) -> Sequence[Span]:
    if document.words is None:
        advice = "use the copy of the corpus that is split in words"
        raise BartNerError(f"{name} counts words, but the gold is raw text; {advice}")
    for index in indices:
        if not 0 <= index < len(document.words):
            raise BartNerError(f"{name} points at word {index} but the record has {len(document.words)} words")
    return spans_of_words(document.words, sorted(set(indices)))
