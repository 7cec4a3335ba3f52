"""Puts the text on a page into the order of reading: columns one after another, tables row by row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

_GUTTERS_TRIED = 4
_MOST_COLUMNS = 4


class Run(NamedTuple):
    """Words in one line, and their box, with y growing downwards. `order` is when they were drawn."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    turns: int
    order: int

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_level_with(self, other: "Run") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return self.turns == other.turns and shared >= min(self.height, other.height) / 2

    def is_beside(self, other: "Run") -> bool:
        gap = max(other.left - self.right, self.left - other.right)
        return self.is_level_with(other) and gap < 0.8 * max(self.height, other.height)

    def joined(self, other: "Run") -> "Run":
        left, right = min(self.left, other.left), max(self.right, other.right)
        return self._replace(text=f"{self.text} {other.text}", left=left, right=right)


def rows_of(runs: Sequence[Run]) -> list[list[Run]]:
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda each: (each.turns, each.top + each.bottom)):
        if rows and rows[-1][0].is_level_with(run):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda each: each.left) for row in rows]


def in_reading_order(runs: Sequence[Run]) -> str:
    """A tab stands between the cells of a row, and a blank line where the page leaves room."""
    rows = list(_ordered(runs, _MOST_COLUMNS))
    steps = [below[0].top - above[0].top for above, below in pairwise(rows)]
    usual = median([step for step in steps if step > 0] or [0])
    pieces = []
    for row, step in zip(rows, [0, *steps], strict=False):
        pieces += ["\n\n" if step > min(1.4 * usual, 2.5 * row[0].height) else "\n", row[0].text]
        is_prose = len(row) > 4 and all(" " not in run.text and run.text[0].islower() for run in row[1:-1])  # justified
        for before, run in pairwise(row):
            pieces += [" " if is_prose or before.is_beside(run) else "\t", run.text]
    return "".join(pieces[1:])


def _ordered(runs: Sequence[Run], columns: int) -> Iterator[list[Run]]:
    rows = rows_of(runs)
    margin = min((run.left for run in runs), default=0)
    edges = Counter(round(run.left) for run in runs if run.left > margin + 4 * run.height)
    for edge, _ in edges.most_common(_GUTTERS_TRIED) if columns > 1 else ():
        bands = list(_bands(rows, edge - 1))
        if any(_are_columns(*band) for band in bands):
            for left, right in bands:
                for side in (left, right) if _are_columns(left, right) else (left + right,):
                    yield from _ordered(side, columns - 1)
            return
    yield from rows


def _bands(rows: Sequence[list[Run]], gutter: float) -> Iterator[tuple[list[Run], list[Run]]]:
    """The runs left and right of the gutter, between those rows that reach over it, such as a title."""
    for is_crossed, band in groupby(rows, lambda row: any(run.left < gutter < run.right for run in row)):
        runs = [run for row in band for run in row]
        on_left = [is_crossed or run.left < gutter for run in runs]
        yield (
            [run for run, is_left in zip(runs, on_left, strict=True) if is_left],
            [run for run, is_left in zip(runs, on_left, strict=True) if not is_left],
        )


def _are_columns(left: Sequence[Run], right: Sequence[Run]) -> bool:
    """Two columns of text, as against a table's columns, or a form's labels and values."""
    if min(len(left), len(right)) < 2 or 2 * sum(run.text.endswith(":") for run in left) > len(left):
        return False
    length = min(median(len(run.text) for run in side) for side in (left, right))
    drawn_in_turn = max(run.order for run in left) < min(run.order for run in right)
    return length >= (10 if drawn_in_turn else 20)
