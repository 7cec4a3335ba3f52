"""Documents from what callers have at hand: rows of a corpus, and results of the pipeline."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from ..limits import check_document
from ..model.entities import Document, Entity, Span, normalize_spans, sort_entities, spans_of_words
from ..model.errors import BartNerError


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
    entities = []
    for number, item in enumerate(items, 1):
        try:
            entities.append(_entity(document, item, spans_count_words))
        except BartNerError as error:
            raise BartNerError(f"entity {number} {error}") from None
    check_document(document := replace(document, entities=sort_entities(entities)))
    return document


def _entity(document: Document, item: object, spans_count_words: bool) -> Entity:
    if not isinstance(item, Mapping) or not isinstance(label := item.get("label", item.get("entity_group")), str):
        raise BartNerError("has no label")
    score = item.get("score")
    if score is not None and not isinstance(score, Real):
        raise BartNerError("has a score that is not a number")
    spans = item.get("spans")
    if "words" in item:
        spans = _spans_of(document, item["words"])
    elif not (isinstance(spans, list | tuple) and all(_are_integers(span) and len(span) == 2 for span in spans)):
        raise BartNerError("needs `words`, or `spans` as pairs of integers")
    elif spans_count_words:
        limit = len(document.words or ()) + 1
        spans = _spans_of(document, [word for first, stop in spans for word in range(first, min(stop, limit))])
    entity = Entity(label, normalize_spans(document.text, spans), None if score is None else float(score))
    if "word" in item and "".join(str(item["word"]).split()) != "".join(entity.text_in(document.text).split()):
        raise BartNerError("does not match the text at its offsets: is it from another text, or from split words?")
    return entity


def _spans_of(document: Document, indices: Any) -> tuple[Span, ...]:
    if document.words is None:
        raise BartNerError("counts words, but the gold is raw text; use the copy of the corpus that is split in words")
    if not _are_integers(indices):
        raise BartNerError("needs `words` as a list of integers")
    for index in indices:
        if not 0 <= index < len(document.words):
            raise BartNerError(f"points at word {index} but the record has {len(document.words)} words")
    return spans_of_words(document.words, sorted(set(indices)))


def _are_integers(values: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(v, Integral) and not isinstance(v, bool) for v in values)
