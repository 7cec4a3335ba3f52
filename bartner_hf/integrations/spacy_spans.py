"""Entities as spaCy's spans, and the extensions that give the rest of each."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from ..model.entities import Entity, normalize_spans

_EXTENSIONS = ("fragments", "score", "attributes", "relations", "link")


def add_extensions() -> None:
    """An extension of the user's own stays, so each of ours has a second name."""
    for name in _EXTENSIONS:
        for free in (each for each in (name, f"bartner_{name}") if not Span.has_extension(each)):
            Span.set_extension(free, getter=partial(_extension, name))


def widened(doc: Doc, start: int, end: int, label: str, id: str = "") -> Any:
    return doc.char_span(start, end, label=label, alignment_mode="expand", span_id=id)


def entity_of(span: Span, text: str) -> Entity:
    fragments = [(each.start_char, each.end_char) for each in _extension("fragments", span)]
    score, attributes = (_stored(span).get(name) for name in ("score", "attributes"))
    return Entity(span.label_ or "entity", normalize_spans(text, fragments), score, attributes)


def store(pairs: Sequence[tuple[Entity, Span]]) -> None:
    """Keep with each span all that its entity says."""
    places = {entity: (span.start_char, span.end_char, span.label_, span.id_, span.kb_id_) for entity, span in pairs}
    for entity, span in pairs:
        own = {"start": span.start_char, "fragments": entity.spans, "score": entity.score}
        own["attributes"] = None if entity.attributes is None else dict(entity.attributes)
        own["link"] = asdict(entity.link) if entity.link and entity.link.id else None
        if entity.relations is not None:
            own["relations"] = [(each.label, places[each.to], each.score) for each in entity.relations]
        stored: dict[Any, Any] = span.doc.user_data
        stored[_key(span)] = stored.get(_key(span), {}) | {span.id_ or span.label_: own}


def _key(span: Span) -> tuple[str, str, int, int]:
    """As spaCy stores an extension, so that `Doc.from_docs` moves it. Entities that share it are told apart by id."""
    return "._.", "bartner", span.start_char, span.end_char


def _stored(span: Span) -> Any:
    stored: dict[Any, Any] = span.doc.user_data  # version 0.1.0 kept them all under one key
    return stored.get(_key(span), stored.get("bartner", {})).get(span.id_ or span.label_, {})


def _extension(name: str, span: Span) -> Any:
    own = _stored(span)
    moved = span.start_char - own.get("start", span.start_char)

    def at(start: int, end: int, label: str, id: str = "", kb_id: str = "") -> Any:
        return span.doc.char_span(start + moved, end + moved, label, kb_id, alignment_mode="expand", span_id=id)

    if name == "fragments":
        return [at(start, end, span.label_) for start, end in own.get(name, ())] or [span]
    if name == "relations" and name in own:
        return [{"label": label, "to": at(*place), "score": score} for label, place, score in own[name]]
    return own.get(name)
