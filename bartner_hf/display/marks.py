"""The entities to draw, with their captions and, against the gold, their outcomes."""

from dataclasses import dataclass
from functools import cached_property

from rich.cells import cell_len, set_cell_size

from ..evaluation.matching import match_exactly, match_fragments
from ..limits import MAX_DRAWN_NESTING, check_nesting
from ..model.entities import Document, Entity
from .printable import printable

OUTCOMES = ("right", "mislabelled", "missed", "spurious")

_LONG_LABEL_CELLS = 28
_FRAGMENTS_IN_A_TOOLTIP = 8  # it is repeated under every word, so it must not grow with the entity


@dataclass(frozen=True)
class Mark:
    """An entity to draw. Against a gold document, it has one of the `OUTCOMES`."""

    entity: Entity
    outcome: str = ""
    gold_label: str | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.entity.label,) if self.gold_label is None else (self.entity.label, self.gold_label)

    @cached_property
    def label(self) -> str:
        return _shortened(self.entity.label)

    @cached_property
    def caption(self) -> str:
        caption = self.label if self.entity.score is None else f"{self.label} {self.entity.score:.2f}"
        if self.gold_label is not None:
            return f"{caption}, should be {_shortened(self.gold_label)}"
        return f"{self.outcome} {caption}" if self.outcome in ("missed", "spurious") else caption

    @cached_property
    def captions(self) -> dict[int, str]:
        """By the start of each fragment."""
        if (count := len(spans := self.entity.spans)) == 1:
            return {self.entity.start: self.caption}
        return {at: f"{self.label if n else self.caption} ({n + 1}/{count})" for n, (at, _) in enumerate(spans)}

    @cached_property
    def tooltip(self) -> str:
        fragments = ", ".join(f"{start}-{end}" for start, end in self.entity.spans[:_FRAGMENTS_IN_A_TOOLTIP])
        more = len(self.entity.spans) - _FRAGMENTS_IN_A_TOOLTIP
        label = _shortened(self.entity.label, 3 * _LONG_LABEL_CELLS)
        return f"{label} at {fragments}" + (f" and {more:,} more" if more > 0 else "")


def marks_of(document: Document, gold: Document | None = None) -> list[Mark]:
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
    check_nesting(document.id, (mark.entity for mark in marks), MAX_DRAWN_NESTING)
    return marks


def _shortened(label: str, cells: int = _LONG_LABEL_CELLS) -> str:
    shown = printable(label)
    return shown if cell_len(shown) <= cells else set_cell_size(shown, cells - 3) + "..."
