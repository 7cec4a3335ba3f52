"""Entities in a terminal: each is a bar under its words, and a dotted line joins the fragments of one."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..model.entities import Document, Entity
from .layout import Piece, assign_lanes, caption, cut_into_clusters, inner_first, short_label
from .printable import literal

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_PALETTE = (*_COLOURS, *(f"bright_{colour}" for colour in _COLOURS))


def print_documents(documents: Iterable[Document], *, show_ids: bool = False, console: Console | None = None) -> None:
    """Print each document as it arrives. A label keeps its colour throughout, and colour is never the only sign."""
    console = console or Console()
    colours: dict[str, str] = {}
    for number, document in enumerate(documents):
        if number:
            console.print()
        if show_ids:
            console.print(literal(console, document.id, "dim"), soft_wrap=True)
        for entity in document.entities:
            colours.setdefault(entity.label, _PALETTE[len(colours) % len(_PALETTE)])
        for row in _rows(console, document, colours):
            row.rstrip()
            console.print(row, soft_wrap=True)
        if not document.entities:
            console.print(Text("(no entities)", style="dim"))


def _rows(console: Console, document: Document, colours: dict[str, str]) -> Iterator[Text]:
    # A caption follows its bar, so lines leave room for the longest.
    margin = max((cell_len(caption(entity)) + 2 for entity in document.entities), default=0)
    width = max(console.width - margin, console.width // 2)
    line: list[tuple[Piece, Text]] = []
    used = 0
    for cluster in cut_into_clusters(document.text, document.entities):
        shown = [(piece, literal(console, document.text[piece.start : piece.end])) for piece in cluster.pieces]
        needed = sum(text.cell_len for _, text in shown)
        if line and used + needed > width:
            yield from _line_rows(console, line, document.entities, colours)
            line, used = [], 0
        line += shown
        used += needed
        if cluster.ends_line or cluster.pieces[-1].end == len(document.text):
            yield from _line_rows(console, line, document.entities, colours)
            line, used = [], 0


def _line_rows(
    console: Console, line: Sequence[tuple[Piece, Text]], entities: Sequence[Entity], colours: dict[str, str]
) -> Iterator[Text]:
    """One line of text, then a row for each lane under it."""
    solid, dotted = "=." if console.options.ascii_only else "━┄"
    words = Text()
    bars: dict[int, str] = {}
    columns: dict[int, int] = {}
    for piece, text in line:
        for index, inside in piece.marks.items():
            columns.setdefault(index, words.cell_len)
            bars[index] = bars.get(index, "") + (solid if inside else dotted) * text.cell_len
        if covering := [entities[index] for index, inside in piece.marks.items() if inside]:
            text.stylize(f"bold {colours[covering[inner_first(covering)[0]].label]}")
        words.append_text(text)
    yield words

    here = [entities[index] for index in bars]
    marks = [
        literal(console, bar + _after_bar(entity, goes_on=entity.end > line[-1][0].end), colours[entity.label])
        for entity, bar in zip(here, bars.values(), strict=True)
    ]
    extents = [(column, column + mark.cell_len + 1) for column, mark in zip(columns.values(), marks, strict=True)]
    lanes = assign_lanes(extents, order=inner_first(here))
    rows = [Text() for _ in range(max(lanes, default=-1) + 1)]
    for (column, _), lane, mark in zip(extents, lanes, marks, strict=True):
        rows[lane].pad_right(column - rows[lane].cell_len)
        rows[lane].append_text(mark)
    yield from rows


def _after_bar(entity: Entity, *, goes_on: bool) -> str:
    return f"> {short_label(entity.label)}" if goes_on else f" {caption(entity)}"
