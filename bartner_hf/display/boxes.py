"""Turns a document into what the page's template draws: boxes of text, each with the bars that pass under it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from .layout import Piece, assign_lanes, cut_into_clusters, inner_first
from .marks import Mark
from .printable import printable

# The width of a caption's letter, in letters of the text. Both are monospaced; view.css sets the same ratio.
_CAPTION_SCALE = 0.75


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
