"""Entities as the pipeline gives them, and takes them: dicts with transformers' names for the keys."""

from collections.abc import Mapping
from dataclasses import replace
from operator import index
from typing import Any

from .entities import (
    Document,
    Entity,
    WordIndex,
    consecutive_runs,
    entity_rows,
    normalize_spans,
    sort_entities,
    with_further_keys,
)
from .errors import BartNerError

_OWN_KEYS = ("entity_group", "word", "start", "end")


def results_of(document: Document) -> list[dict[str, Any]]:
    """Its entities as the pipeline gives them. If it came split into words, offsets count those."""
    words = None if document.words is None else WordIndex(document.words)
    results = []
    for entity, row in zip(document.entities, entity_rows(document.entities, "", decimals=None), strict=True):
        spans = entity.spans if words is None else consecutive_runs(words.words_of(entity.spans) or ())
        result = {
            "entity_group": entity.label,
            "score": entity.score,
            "word": entity.text_in(document.text),
            "start": spans[0][0],
            "end": spans[-1][1],
            "spans": [list(span) for span in spans],
        }
        results.append(result | {key: row[key] for key in row if key not in ("label", "text", *result)})
    return results


def with_results(document: Document, results: Any) -> Document:
    """The document with these entities: results of this or another pipeline, or the entities of a file's row."""
    try:
        if not isinstance(results, list | tuple) or not all(isinstance(each, Mapping) for each in results):
            raise BartNerError("expected a list of dicts, each with a label and offsets")
        entities = [_entity(document, each, number) for number, each in enumerate(results, 1)]
        rows = [{key: value for key, value in each.items() if key not in _OWN_KEYS} for each in results]
        return replace(document, entities=sort_entities(with_further_keys(entities, rows)))
    except BartNerError as error:
        raise BartNerError(f"the entities of the text at position {document.id}: {error}") from None


def _entity(document: Document, result: Mapping[str, Any], number: int) -> Entity:
    try:
        label, score = result.get("entity_group") or result["label"], result.get("score")
        spans = [(index(start), index(end)) for start, end in result.get("spans") or [(result["start"], result["end"])]]
        score = None if score is None else float(score)
        label.strip()
    except (KeyError, TypeError, ValueError, AttributeError):
        raise BartNerError(
            f'entity {number} needs "entity_group" or "label", and "spans" or "start" and "end"'
        ) from None
    if (words := document.words) is not None:
        if not all(0 <= first < stop <= len(words) for first, stop in spans):
            raise BartNerError(f"entity {number} lies outside the text's {len(words)} words")
        spans = [(words[first][0], words[stop - 1][1]) for first, stop in spans]
    try:
        return Entity(label, normalize_spans(document.text, spans), score)
    except BartNerError as error:
        raise BartNerError(f"entity {number} {error}") from None
