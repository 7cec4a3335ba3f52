"""Turns a document into what the page's template draws: boxes of text, each with the bars that pass under it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from ..evaluation.matching import match_exactly, match_fragments
from ..model.entities import Document, Entity
from .layout import Piece, assign_lanes, caption, cut_into_clusters, inner_first, short_label
from .printable import printable

# The width of a caption's letter, in letters of the text. Both are monospaced; view.css sets the same ratio.
_CAPTION_SCALE = 0.75


@dataclass(frozen=True, slots=True)
class Mark:
    """An entity to draw. Against a gold document its `outcome` is right, mislabelled, missed or spurious."""

    entity: Entity
    outcome: str = ""
    gold_label: str | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.entity.label,) if self.gold_label is None else (self.entity.label, self.gold_label)

    @property
    def caption(self) -> str:
        if self.gold_label is not None:
            return f"{caption(self.entity)}, should be {short_label(self.gold_label)}"
        return f"{self.outcome} {caption(self.entity)}" if self.is_error else caption(self.entity)

    @property
    def is_error(self) -> bool:
        return self.outcome not in ("", "right")

    @property
    def tooltip(self) -> str:
        fragments = ", ".join(f"{start}-{end}" for start, end in self.entity.spans)
        return f"{printable(self.entity.label)} at {fragments}"


@dataclass(frozen=True, slots=True)
class Bar:
    mark: Mark
    in_fragment: bool
    is_first: bool


@dataclass(frozen=True, slots=True)
class Box:
    """Text, and for each lane under it a bar or None."""

    text: str
    lanes: list[Bar | None]


@dataclass(frozen=True, slots=True)
class Run:
    """Boxes that stay on one line. `overhang` is how many letters their captions reach beyond them."""

    boxes: list[Box]
    overhang: int
    ends_line: bool


def marks_of(document: Document, gold: Document | None) -> list[Mark]:
    if gold is None:
        return [Mark(entity) for entity in document.entities]
    exact = match_exactly(gold.entities, document.entities)
    relabelled = match_fragments(exact)
    return [
        *(Mark(found, "right") for _, found in exact.pairs),
        *(Mark(found, "mislabelled", wanted.label) for wanted, found in relabelled.pairs),
        *(Mark(entity, "missed") for entity in relabelled.missed),
        *(Mark(entity, "spurious") for entity in relabelled.spurious),
    ]


def runs_of(text: str, marks: Sequence[Mark]) -> Iterator[Run]:
    entities = [mark.entity for mark in marks]
    caption_ends = [mark.entity.start + math.ceil(cell_len(mark.caption) * _CAPTION_SCALE) for mark in marks]
    extents = [(entity.start, max(entity.end, end) + 1) for entity, end in zip(entities, caption_ends, strict=True)]
    lanes = assign_lanes(extents, order=inner_first(entities))

    def box(piece: Piece) -> Box:
        bars = {
            lanes[index]: Bar(marks[index], in_fragment=inside, is_first=piece.start == entities[index].start)
            for index, inside in piece.marks.items()
        }
        depth = max(bars, default=-1) + 1
        return Box(printable(text[piece.start : piece.end]), [bars.get(lane) for lane in range(depth)])

    for cluster in cut_into_clusters(text, entities):
        starting = (index for piece in cluster.pieces for index in piece.marks if entities[index].start == piece.start)
        overhang = max((caption_ends[index] for index in starting), default=0) - cluster.pieces[-1].end
        yield Run([box(piece) for piece in cluster.pieces], max(overhang, 0), cluster.ends_line)
