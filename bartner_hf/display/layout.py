"""What the terminal and the page share: marks under a text, the lanes that stack them, and where lines may break."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category

from ..model.entities import Entity, Span
from ..model.segmentation import split_words
from .marks import Mark

_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_LONG_CLUSTER_CHARACTERS = 16
_LONG_WORD_CHARACTERS = 24  # which a phone's screen still holds


class Piece(NamedTuple):
    """A stretch of text in which no fragment starts or ends.

    `marks` maps the index of each entity that reaches over it to True inside a fragment, and to False in a gap.
    """

    start: int
    end: int
    marks: dict[int, bool]


def cut_into_clusters(text: str, entities: Sequence[Entity]) -> Iterator[tuple[list[Piece], bool]]:
    """Pieces that stay on one line, usually a word with its punctuation and a space, and whether the line ends."""
    changes: dict[int, list[tuple[int, bool | None]]] = {}
    for index, entity in enumerate(entities):
        for start, end in entity.spans:
            changes.setdefault(start, []).append((index, True))
            changes.setdefault(end, []).append((index, None if end == entity.end else False))
    line_ends = {match.end() for match in _LINE_BREAK.finditer(text)}
    cluster_ends = {*_word_breaks(text), *line_ends, len(text)}
    marks: dict[int, bool] = {}
    pieces: list[Piece] = []
    for start, end in pairwise(sorted({0, *cluster_ends, *changes})):
        for index, inside in changes.get(start, ()):
            if inside is None:
                del marks[index]
            else:
                marks[index] = inside
        pieces.append(Piece(start, end, dict(marks)))
        if end in cluster_ends:
            yield pieces, end in line_ends
            pieces = []


def _word_breaks(text: str) -> Iterator[int]:
    """After white space, and now and then where there is none, as in Chinese or in a URL."""
    last = 0
    for start, end in split_words(text):
        if text[start - 1 : start].isspace() or start - last >= _LONG_CLUSTER_CHARACTERS:
            yield (last := start)
        for inside in range(last + _LONG_WORD_CHARACTERS, end, _LONG_WORD_CHARACTERS):
            if not category(text[inside]).startswith("M"):
                yield (last := inside)


def assign_lanes(extents: Sequence[Span], *, order: Sequence[int]) -> list[int]:
    """A lane for each extent, so that none overlap in one. Those early in `order` get the lanes nearest the text."""
    taken: list[list[int]] = []  # for each lane, the sorted starts and ends of what it holds
    lanes = [0] * len(extents)
    for index in order:
        start, end = extents[index]
        for lane, edges in enumerate([*taken, []]):
            position = bisect_right(edges, start)
            if position % 2 == 0 and bisect_left(edges, end, position) == position:
                if not edges:
                    taken.append(edges)
                edges[position:position] = start, end
                lanes[index] = lane
                break
    return lanes


def inner_first(marks: Sequence[Mark], threshold: float = 0) -> list[int]:
    """Entities, then relations, and last whatever scores under `threshold`."""
    ranks = [((m.entity.score or 0) < threshold, bool(m.ends), m.entity.end - m.entity.start) for m in marks]
    return sorted(range(len(marks)), key=ranks.__getitem__)
