"""Entities and documents. Offsets are code points of the untouched text, end exclusive."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, get_args, get_origin

from .errors import BartNerError

Span = tuple[int, int]
Row = dict[str, Any]

SHAPES = ("flat", "nested", "discontinuous")
# An entity's keys in a file, with their types. A dict stands for an object, and a list for a list of its one item.
ENTITY_KEYS: dict[str, Any] = {
    "label": str,
    "spans": [[int]],
    "text": str,
    "score": float,
    "attributes": dict[str, bool | str],
    "relations": [{"label": str, "to": int, "score": float}],
    "link": {"id": str, "name": str, "score": float},
    "value": str,
}
DOCUMENT_KEYS: dict[str, Any] = {"id": str, "text": str, "entities": [ENTITY_KEYS], "words": [[int]], "document": str}
PLACE_KEYS = ("attachment", "part", "page", "sheet", "cell")  # of a `Part`, and of the entities in it
_FURTHER = ("attributes", "relations", "link", "value")
_DENIALS = ("negated", "negation", "neg", "denied", "absent")
_DECIMALS = 4  # of a score in a file


@dataclass(frozen=True, slots=True)
class Relation:
    """`to` stands for the entity of the same document that equals it. Only a row has a position in its place."""

    label: str
    to: "Entity"
    score: float | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Link:
    """An entry of a vocabulary. One without an id says that the entity was looked up, and nothing fitted."""

    id: str | None
    name: str | None = None
    score: float | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Entity:
    """A label and its fragments, in order. Two entities are equal when these are.

    Each further field is None unless it was read or asked for. `extra` holds any other keys that it was read with.
    """

    label: str
    spans: tuple[Span, ...]
    score: float | None = field(default=None, compare=False)
    attributes: Mapping[str, bool | str] | None = field(default=None, compare=False)
    relations: tuple[Relation, ...] | None = field(default=None, compare=False)
    link: Link | None = field(default=None, compare=False)
    value: str | None = field(default=None, compare=False)
    extra: Mapping[str, Any] | None = field(default=None, compare=False)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    @property
    def is_discontinuous(self) -> bool:
        return len(self.spans) > 1

    @property
    def is_denied(self) -> bool:
        """As in `negated`, or brat's `POLARITY=NEG` and `Assertion=absent`."""
        held = (name if value is True else value for name, value in (self.attributes or {}).items() if value)
        return any(str(each).casefold() in _DENIALS for each in held)

    def text_in(self, text: str) -> str:
        """The fragments' text, joined by a space."""
        return " ".join(text[start:end] for start, end in self.spans)

    def bare(self) -> "Entity":
        return Entity(self.label, self.spans)


def normalize_spans(text: str, spans: Iterable[Sequence[int]]) -> tuple[Span, ...]:
    """Sort fragments, trim white space off them, and merge those that overlap, touch or have white space between."""
    trimmed = []
    for start, end in spans:
        if start < 0:
            raise BartNerError(f"starts at {start}, before the text")
        if end > len(text):
            raise BartNerError(f"ends at {end} but the text has {len(text)} characters")
        if end < start:
            raise BartNerError(f"ends at {end}, before its start at {start}")
        piece = text[start:end]
        if piece.strip():
            trimmed.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    if not trimmed:
        raise BartNerError("covers no text")
    merged: list[Span] = []
    for start, end in sorted(trimmed):
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


def sort_entities(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Order by start, then end. Exact repeats become one, with what each of them says; the first has the last word."""
    kept: dict[Entity, Entity] = {}
    for entity in entities:
        kept[entity] = _joined(kept[entity], entity) if entity in kept else entity
    return tuple(sorted(kept.values(), key=lambda entity: (entity.start, entity.end, entity.spans, entity.label)))


def _joined(first: Entity, repeat: Entity) -> Entity:
    relations = tuple(dict.fromkeys((first.relations or ()) + (repeat.relations or ())))
    return replace(
        first,
        attributes={**repeat.attributes, **(first.attributes or {})} if repeat.attributes else first.attributes,
        relations=relations or first.relations,
        link=first.link or repeat.link,
        value=first.value or repeat.value,
        extra={**repeat.extra, **(first.extra or {})} if repeat.extra else first.extra,
    )


def changed_entities(entities: Iterable[Entity], change: Callable[[Entity], Entity | None]) -> tuple[Entity, ...]:
    """Each entity as `change` moves or relabels it, with relations following. None drops one, and relations to it."""
    new = {old: changed for old in entities if (changed := change(old)) is not None}

    def following(relations: Iterable[Relation]) -> tuple[Relation, ...]:
        return tuple(replace(each, to=new[each.to].bare()) for each in relations if each.to in new)

    return sort_entities(replace(e, relations=following(e.relations)) if e.relations else e for e in new.values())


def entity_rows(entities: Sequence[Entity], text: str, *, decimals: int | None = _DECIMALS) -> list[Row]:
    """With `ENTITY_KEYS`. A prediction has its `text`. A relation to an entity that is not in the list is left out."""
    positions = {entity: position for position, entity in enumerate(entities)}

    def stated(**keys: Any) -> Row:
        if decimals is not None and keys["score"] is not None:
            keys["score"] = round(keys["score"], decimals)
        return {key: value for key, value in keys.items() if value is not None}

    def row_of(entity: Entity) -> Row:
        extra, spans = dict(entity.extra or {}), [list(span) for span in entity.spans]
        words = entity.text_in(text) if extra.pop("text", None) or entity.score is not None else None
        row = stated(label=entity.label, spans=spans, text=words, score=entity.score, value=entity.value)
        if entity.attributes is not None:
            row["attributes"] = dict(entity.attributes)
        if entity.relations is not None:
            present = (each for each in entity.relations if each.to in positions)
            row["relations"] = [stated(label=each.label, to=positions[each.to], score=each.score) for each in present]
        if entity.link is not None:
            row["link"] = None if entity.link.id is None else stated(**asdict(entity.link))
        return row | {key: value for key, value in extra.items() if key not in row}

    return list(map(row_of, entities))


def with_further_keys(entities: Sequence[Entity], rows: Sequence[Mapping[str, Any]]) -> list[Entity]:
    """Each entity with all that its row says beyond a label, spans and a score.

    A key that has our name but not our form, such as a `link` that is a web address, is kept as any unknown one is.
    """
    whole = []
    for number, (entity, row) in enumerate(zip(entities, rows, strict=True), 1):
        extra = {key: value for key, value in row.items() if key not in ("label", "spans", "score")}
        own = {key: extra.pop(key) for key in _FURTHER if key in extra and _fits(extra[key], ENTITY_KEYS[key])}
        if own.get("relations") is not None:
            if not all(each.get("label") and each.get("to") in range(len(entities)) for each in own["relations"]):
                cause = f'a "label", and a "to" from 0 to {len(entities) - 1}, which is a place in the list of entities'
                raise BartNerError(f"each relation of entity {number} needs {cause}")
            own["relations"] = tuple(
                Relation(each["label"], entities[each["to"]].bare(), each.get("score")) for each in own["relations"]
            )
        if "link" in own:
            own["link"] = Link(**{"id": None} | dict(own["link"] or {}))
        whole.append(replace(entity, **own, extra=extra or None) if own or extra else entity)
    return whole


def _fits(value: Any, kind: Any) -> bool:
    if value is None:
        return True
    if isinstance(kind, list):
        return isinstance(value, list | tuple) and all(each is not None and _fits(each, kind[0]) for each in value)
    if isinstance(kind, dict):
        return isinstance(value, Mapping) and all(key in kind and _fits(value[key], kind[key]) for key in value)
    if get_origin(kind) is dict:
        return isinstance(value, Mapping) and all(isinstance(each, get_args(kind)[1]) for each in value.values())
    return isinstance(value, int | float if kind is float else kind)


def shapes_of(entities: Sequence[Entity]) -> dict[Entity, str]:
    """Discontinuous if it has several fragments, else nested if it shares a character with another, else flat."""
    fragments = sorted((start, end, index) for index, entity in enumerate(entities) for start, end in entity.spans)
    shapes = {entity: "discontinuous" if entity.is_discontinuous else "flat" for entity in entities}
    reach = 0
    for position, (start, end, index) in enumerate(fragments):
        overlaps_next = position + 1 < len(fragments) and fragments[position + 1][0] < end
        if (start < reach or overlaps_next) and not entities[index].is_discontinuous:
            shapes[entities[index]] = "nested"
        reach = max(reach, end)
    return shapes


def join_words(words: Iterable[str]) -> tuple[str, tuple[Span, ...]]:
    """The text of words that came already split, and each word's span in it."""
    words = list(words)
    spans, start = [], 0
    for word in words:
        spans.append((start, start + len(word)))
        start += len(word) + 1
    return " ".join(words), tuple(spans)


def consecutive_runs(indices: Iterable[int]) -> list[Span]:
    """Increasing indices as ranges, end exclusive: 0, 1, 4 gives (0, 2), (4, 5)."""
    runs: list[Span] = []
    for index in indices:
        if runs and runs[-1][1] == index:
            runs[-1] = (runs[-1][0], index + 1)
        else:
            runs.append((index, index + 1))
    return runs


class WordIndex:
    """Translates between the character spans of an entity and the indices of its words."""

    def __init__(self, words: Sequence[Span]) -> None:
        self._starting_at = {start: index for index, (start, _) in enumerate(words)}
        self._ending_at = {end: index for index, (_, end) in enumerate(words)}

    def words_of(self, spans: Iterable[Span]) -> tuple[int, ...] | None:
        """The words that the fragments cover, or None if a fragment starts or ends inside a word."""
        indices: list[int] = []
        for start, end in spans:
            if start not in self._starting_at or end not in self._ending_at:
                return None
            indices.extend(range(self._starting_at[start], self._ending_at[end] + 1))
        return tuple(indices)


def spans_of_words(words: Sequence[Span], indices: Iterable[int]) -> tuple[Span, ...]:
    """The character spans of the fragments that increasing word indices form."""
    return tuple((words[first][0], words[stop - 1][1]) for first, stop in consecutive_runs(indices))


@dataclass(frozen=True, slots=True)
class Part:
    """Where a stretch of a document's text came from. `part` is such as "subject", "quoted" or "footnote"."""

    start: int
    end: int
    attachment: str | None = None
    part: str | None = None
    page: int | None = None
    sheet: str | None = None
    cell: str | None = None

    @property
    def place(self) -> Row:
        return {key: value for key in PLACE_KEYS if (value := getattr(self, key)) is not None}


@dataclass(frozen=True, slots=True)
class Document:
    """One record of a corpus.

    `words` is set when the source came split into words: the record is then one sentence, and `document` names the
    source's document if it marks them. `extra` holds any other keys of the record. `parts` are in order, and are
    not stored: each entity has the place of the part that it starts in among its `extra` keys.
    """

    id: str
    text: str
    entities: tuple[Entity, ...] = ()
    words: tuple[Span, ...] | None = None
    document: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    parts: tuple[Part, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if self.parts:
            placed = (replace(e, extra={**(e.extra or {}), **self.part_at(e.start).place}) for e in self.entities)
            object.__setattr__(self, "entities", tuple(placed))

    def part_at(self, offset: int) -> Part:
        """The last part that starts at the offset or before it. A plain text is one part."""
        index = bisect_right(self.parts, offset, key=lambda part: part.start)
        return self.parts[index - 1] if index else Part(0, len(self.text))

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Document":
        """Build from a row in the project's own form, such as one of `load_corpus`."""
        text, words, rows = row["text"], row.get("words"), row.get("entities") or ()
        entities = [Entity(each["label"], normalize_spans(text, each["spans"]), each.get("score")) for each in rows]
        return cls(
            id=str(row.get("id", "")),
            text=text,
            entities=sort_entities(with_further_keys(entities, rows)),
            words=None if words is None else tuple((start, end) for start, end in words),
            document=row.get("document"),
            extra={key: value for key, value in row.items() if key not in DOCUMENT_KEYS},
        )

    def to_row(self) -> Row:
        row: Row = {"id": self.id, "text": self.text, "entities": entity_rows(self.entities, self.text)}
        if self.words is not None:
            row["words"] = [list(span) for span in self.words]
        if self.document is not None:
            row["document"] = self.document
        return row | {key: value for key, value in self.extra.items() if key not in DOCUMENT_KEYS}
