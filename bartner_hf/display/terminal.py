"""Entities in a terminal: each is a bar under its words, and each relation an arrow under both its ends."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..model.entities import Document
from .layout import Piece, assign_lanes, cut_into_clusters, inner_first
from .marks import Mark, marks_of
from .printable import literal

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_PALETTE = (*_COLOURS, *(f"bright_{colour}" for colour in _COLOURS))
_OUTCOME_COLOURS = {"right": "green", "mislabelled": "yellow", "missed": "blue", "spurious": "red", "relation": "none"}


def print_documents(documents: Iterable[Document], *, show_ids: bool = False, console: Console | None = None) -> None:
    """Print each document as it arrives. A label keeps its colour throughout, and colour is never the only sign."""
    print_marked(((each, marks_of(each)) for each in documents), show_ids=show_ids, console=console or Console())


def print_marked(marked: Iterable[tuple[Document, Sequence[Mark]]], *, show_ids: bool, console: Console) -> None:
    """A mark with an outcome has the colour of that, and any other the colour of its label."""
    of_label: dict[str, str] = {}
    for number, (document, marks) in enumerate(marked):
        if number:
            console.print()
        if show_ids:
            console.print(literal(console, document.id, "dim"), soft_wrap=True)
        colours = [
            _OUTCOME_COLOURS.get("relation" if mark.ends else mark.outcome)
            or of_label.setdefault(mark.entity.label, _PALETTE[len(of_label) % len(_PALETTE)])
            for mark in marks
        ]
        for line in _lines(console, document.text, marks):
            for row in _rows(console, line, marks, colours):
                row.rstrip()
                console.print(row, soft_wrap=True)
        if not marks:
            console.print(Text("(no entities)", style="dim"))


def _lines(console: Console, text: str, marks: Sequence[Mark]) -> Iterator[list[tuple[Piece, Text]]]:
    # A caption follows its bar, so lines leave room for the longest.
    margin = max((cell_len(mark.caption + mark.details) + 2 for mark in marks), default=0)
    width = max(console.width - margin, console.width // 2)
    line: list[tuple[Piece, Text]] = []
    used = 0
    for pieces, ends_line in cut_into_clusters(text, [mark.entity for mark in marks]):
        shown = [(piece, literal(console, text[piece.start : piece.end])) for piece in pieces]
        needed = sum(each.cell_len for _, each in shown)
        if line and used + needed > width:
            yield line
            line, used = [], 0
        line += shown
        used += needed
        if ends_line or pieces[-1].end == len(text):
            yield line
            line, used = [], 0


def _rows(
    console: Console, line: Sequence[tuple[Piece, Text]], marks: Sequence[Mark], colours: Sequence[str]
) -> Iterator[Text]:
    """One line of text, then a row for each lane under it."""
    solid, dotted, crossed, *arrow = list("=.x-\\/^" if console.options.ascii_only else "━┄×─╰╯↑")
    words = Text()
    bars: dict[int, str] = {}
    columns: dict[int, int] = {}
    for piece, text in line:
        for index, inside in piece.marks.items():
            columns.setdefault(index, words.cell_len)
            stroke = arrow[0] if marks[index].ends else crossed if marks[index].entity.is_denied else solid
            bars[index] = bars.get(index, "") + (stroke if inside else dotted) * text.cell_len
        if covering := [index for index, inside in piece.marks.items() if inside and not marks[index].ends]:
            innermost = covering[inner_first([marks[index] for index in covering])[0]]
            is_denied = any(marks[index].entity.is_denied for index in covering)
            text.stylize(f"{'strike' if is_denied else 'bold'} {colours[innermost]}")
        words.append_text(text)
    yield words

    drawn = []
    for index, bar in bars.items():
        mark, (_, left, right, head) = marks[index], arrow
        goes_on = mark.entity.end > line[-1][0].end
        if mark.ends and mark.entity.start >= line[0][0].start:
            bar = (head if mark.points_back else left) + bar[1:]
        if mark.ends and not goes_on:
            bar = bar[:-1] + (right if mark.points_back else head)
        after = f"> {mark.label}" if goes_on else f" {mark.caption}{mark.details}"
        drawn.append(literal(console, bar + after, colours[index]))
    extents = [(column, column + each.cell_len + 1) for column, each in zip(columns.values(), drawn, strict=True)]
    lanes = assign_lanes(extents, order=inner_first([marks[index] for index in bars]))
    rows = [Text() for _ in range(max(lanes, default=-1) + 1)]
    for (column, _), lane, each in zip(extents, lanes, drawn, strict=True):
        rows[lane].pad_right(column - rows[lane].cell_len)
        rows[lane].append_text(each)
    yield from rows
