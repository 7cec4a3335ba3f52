"""Turns a document into what the page's template draws: boxes of text, each with the bars that pass under it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.cells import cell_len

from .layout import Piece, assign_lanes, cut_into_clusters, inner_first
from .marks import Mark

# The width of a caption's letter, in letters of the text. Both are monospaced; view.css sets the same ratio.
_CAPTION_SCALE = 0.75

Box = tuple[Piece, list[int | None], int]


def runs_of(text: str, marks: Sequence[Mark], threshold: float = 0) -> Iterator[tuple[list[Box], int, bool]]:
    """The boxes that stay on one line, how many letters their captions reach beyond them, and whether the line ends.

    A box is a piece, the number of the mark or None in each lane under it, and the letters that it is widened by, so
    that the captions of two fragments stay apart. Entities under `threshold` get the outer lanes.
    """
    entities = [mark.entity for mark in marks]
    reach = [{at: at + math.ceil(cell_len(each) * _CAPTION_SCALE) for at, each in m.captions.items()} for m in marks]
    extents = [(each.start, max(each.end, *ends.values()) + 1) for each, ends in zip(entities, reach, strict=True)]
    lanes, widened = assign_lanes(extents, order=inner_first(marks, threshold)), Counter[int]()
    for ends in reach:
        for start, following in pairwise(ends):
            widened[following] = max(widened[following], ends[start] + 1 - following)

    def box(piece: Piece) -> Box:
        in_lane = {lanes[index]: index for index in piece.marks}
        return piece, [in_lane.get(lane) for lane in range(max(in_lane, default=-1) + 1)], widened[piece.end]

    for pieces, ends_line in cut_into_clusters(text, entities):
        furthest = max((reach[index].get(piece.start, 0) for piece in pieces for index in piece.marks), default=0)
        yield list(map(box, pieces)), max(furthest - pieces[-1].end, 0), ends_line
