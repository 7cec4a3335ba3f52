"""What is drawn: entities and relations, with their captions and, against the gold, their outcomes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rich.cells import cell_len, set_cell_size

from ..evaluation.matching import match_exactly, match_fragments
from ..limits import MAX_DRAWN_NESTING, check_nesting
from ..model.entities import PLACE_KEYS, Document, Entity
from ..model.errors import BartNerError
from .printable import printable

OUTCOMES = ("right", "mislabelled", "missed", "spurious")

_LONG_LABEL_CELLS = 28
_FRAGMENTS_IN_A_TOOLTIP = 8  # it is repeated under every word, so it must not grow with the entity
_LONG_ARROW_CHARACTERS = 300


@dataclass(frozen=True)
class Mark:
    """An entity to draw. Against a gold document, it has one of the `OUTCOMES`."""

    entity: Entity
    outcome: str = ""
    gold_label: str | None = None
    ends: tuple[int, ...] = ()  # of an `Arrow`
    points_back: bool = False

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.entity.label,) if self.gold_label is None else (self.entity.label, self.gold_label)

    @cached_property
    def label(self) -> str:
        return _shortened(self.entity.label)

    @cached_property
    def caption(self) -> str:
        caption = self.label if self.entity.score is None else f"{self.label} {self.entity.score:.2f}"
        caption += f" [{_shortened(self._attributes)}]" if self._attributes else ""
        if self.gold_label is not None:
            return f"{caption}, should be {_shortened(self.gold_label)}"
        return f"{self.outcome} {caption}" if self.outcome in ("missed", "spurious") else caption

    @cached_property
    def captions(self) -> dict[int, str]:
        """By the start of each fragment. The last has the link's id."""
        count, link = len(spans := self.entity.spans), self.entity.link
        own = [self.label if number else self.caption for number in range(count)]
        own = [f"{caption} ({number}/{count})" for number, caption in enumerate(own, 1)] if count > 1 else own
        own[-1] += f" = {_shortened(link.id)}" if link and link.id else ""
        return {start: caption for (start, _), caption in zip(spans, own, strict=True)}

    @cached_property
    def details(self) -> str:
        """Its link, its value and its place in a file."""
        link, extra = self.entity.link, self.entity.extra or {}
        meanings = [" ".join(filter(None, (link.id, link.name))) if link else None, self.entity.value]
        place = [f"{key} {extra[key]}".removeprefix("part ") for key in PLACE_KEYS if extra.get(key) is not None]
        parts = [*(f" = {each}" for each in meanings if each), f" ({', '.join(place)})" if place else ""]
        return "".join(_shortened(each, 2 * _LONG_LABEL_CELLS) for each in parts)

    @cached_property
    def tooltip(self) -> str:
        fragments = ", ".join(f"{start}-{end}" for start, end in self.entity.spans[:_FRAGMENTS_IN_A_TOOLTIP])
        more = len(self.entity.spans) - _FRAGMENTS_IN_A_TOOLTIP
        label = _shortened(", ".join(filter(None, (self.entity.label, self._attributes))), 3 * _LONG_LABEL_CELLS)
        return f"{label} at {fragments}" + (f" and {more:,} more" if more > 0 else "") + self.details

    @cached_property
    def _attributes(self) -> str:
        held = (self.entity.attributes or {}).items()
        return ", ".join(name if value is True else f"{name}={value}" for name, value in held if value)


@dataclass(frozen=True)
class Arrow(Mark):
    """A relation between two marks, which `ends` numbers. It is laid out as an entity that reaches over both."""

    target_words: str = ""

    @property
    def labels(self) -> tuple[str, ...]:
        return ()

    @cached_property
    def caption(self) -> str:
        return f"{self.label}: {_shortened(self.target_words, _LONG_LABEL_CELLS // 2)}"

    @cached_property
    def tooltip(self) -> str:
        return _shortened(f"{self.entity.label}: {self.target_words}", 3 * _LONG_LABEL_CELLS)


def marks_of(document: Document, gold: Document | None = None) -> list[Mark]:
    """Those of the entities, and then those of the document's relations."""
    if gold is None:
        marks = [Mark(entity) for entity in document.entities]
    else:
        exact = match_exactly(gold.entities, document.entities)
        relabelled = match_fragments(exact)
        marks = [
            *(Mark(found, "right") for _, found in exact.pairs),
            *(Mark(found, "mislabelled", wanted.label) for wanted, found in relabelled.pairs),
            *(Mark(entity, "missed") for entity in relabelled.missed),
            *(Mark(entity, "spurious") for entity in relabelled.spurious),
        ]

    def with_arrows(longest: int) -> list[Mark]:
        every = [*marks, *_arrows(document.text, marks, longest)]
        check_nesting(document.id, (mark.entity for mark in every), MAX_DRAWN_NESTING)
        return every

    try:
        return with_arrows(_LONG_ARROW_CHARACTERS)
    except BartNerError:  # too many cross, as they may in a table
        return with_arrows(0)


def _arrows(text: str, marks: Sequence[Mark], longest: int) -> Iterator[Arrow]:
    """An arrow has the score of its less sure end. One over `longest` is cut to the entity that it leaves."""
    numbers = {mark.entity: number for number, mark in enumerate(marks) if mark.outcome != "missed"}
    for source, number in numbers.items():
        for relation in (each for each in source.relations or () if each.to in numbers):
            target = marks[numbers[relation.to]].entity
            start, end = min(source.start, target.start), max(source.end, target.end)
            span = (start, end) if end - start <= longest else (source.start, source.end)
            yield Arrow(
                Entity(relation.label, (span,), min(source.score or 0, target.score or 0)),
                ends=(number, numbers[target]),
                target_words=target.text_in(text),
                points_back=(target.start, target.end) < (source.start, source.end),
            )


def _shortened(label: str, cells: int = _LONG_LABEL_CELLS) -> str:
    shown = printable(label)
    return shown if cell_len(shown) <= cells else set_cell_size(shown, cells - 3) + "..."
