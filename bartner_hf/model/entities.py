"""Entities and documents. Offsets are code points of the untouched text, end exclusive."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .errors import BartNerError

Span = tuple[int, int]

SHAPES = ("flat", "nested", "discontinuous")
_OWN_KEYS = ("id", "text", "entities", "words", "document")


@dataclass(frozen=True, slots=True)
class Entity:
    """A label and its fragments, in order. Two entities are equal when these are, whatever their scores."""

    label: str
    spans: tuple[Span, ...]
    score: float | None = field(default=None, compare=False)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    @property
    def is_discontinuous(self) -> bool:
        return len(self.spans) > 1

    def text_in(self, text: str) -> str:
        """The fragments' text, joined by a space."""
        return " ".join(text[start:end] for start, end in self.spans)

    def to_row(self) -> dict[str, Any]:
        row: dict[str, Any] = {"label": self.label, "spans": [list(span) for span in self.spans]}
        return row if self.score is None else row | {"score": self.score}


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
    """Order by start, then end. Of exact repeats, the first is kept."""
    return tuple(
        sorted(dict.fromkeys(entities), key=lambda entity: (entity.start, entity.end, entity.spans, entity.label))
    )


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
class Document:
    """One record of a corpus.

    `words` is set when the source came split into words: the record is then one sentence, and `document` names the
    source's document if it marks them. `extra` holds any other keys of the record.
    """

    id: str
    text: str
    entities: tuple[Entity, ...] = ()
    words: tuple[Span, ...] | None = None
    document: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Document":
        """Build from a row in the project's own form, such as one of `load_corpus`."""
        text, words = row["text"], row.get("words")
        entities = (
            Entity(entity["label"], normalize_spans(text, entity["spans"]), entity.get("score"))
            for entity in row.get("entities") or ()
        )
        return cls(
            id=str(row.get("id", "")),
            text=text,
            entities=sort_entities(entities),
            words=None if words is None else tuple((start, end) for start, end in words),
            document=row.get("document"),
            extra={key: value for key, value in row.items() if key not in _OWN_KEYS},
        )

    def to_row(self) -> dict[str, Any]:
        row: dict[str, Any] = {"id": self.id, "text": self.text, "entities": [e.to_row() for e in self.entities]}
        if self.words is not None:
            row["words"] = [list(span) for span in self.words]
        if self.document is not None:
            row["document"] = self.document
        return row | {key: value for key, value in self.extra.items() if key not in _OWN_KEYS}
