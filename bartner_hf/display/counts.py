"""The report of `bartner count` as tables with bars."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from .printable import literal

_BAR_WIDTH = 16
_WIDTH_IN_A_PIPE = 160
_SPELLINGS = 4
_NAME_CHARACTERS = 80


def print_counts(report: Mapping[str, Any], *, top: int) -> None:
    """The `top` commonest of each label and of each relation."""
    console = Console() if Console().is_terminal else Console(width=_WIDTH_IN_A_PIPE)
    for kind in ("entities", "relations"):
        for label, rows in groupby(report[kind], lambda row: row["label"]):
            console.print(_table(console, label, list(rows), top))
            console.print()
    mentions = sum(row["mentions"] + row["denied"] for row in report["entities"])
    console.print(f"{len(report['entities']):,} things, {mentions:,} mentions, {report['documents']:,} documents")


def _table(console: Console, label: str, rows: Sequence[Mapping[str, Any]], top: int) -> Table:
    block, arrow = ("#", "->") if console.options.ascii_only else ("█", "→")
    most, lines = max(rows[0]["mentions"], 1), []
    for row in rows[:top]:
        others = [each[:_NAME_CHARACTERS] for each in row.get("spellings", ()) if each != row["name"]]
        more = [f"and {len(others) - _SPELLINGS:,} more"] if len(others) > _SPELLINGS else []
        ends = (row[key][:_NAME_CHARACTERS] for key in ("name", "to") if key in row)
        lines.append(
            [
                f" {arrow} ".join(ends),
                "" if "to" in row else row["id"] if row["id"] not in (None, row["name"]) else "",
                block * -(-_BAR_WIDTH * row["mentions"] // most),
                f"{row['mentions']:,}",
                f"{row['documents']:,}",
                f"{row['denied']:,}" if row["denied"] else "",
                "; ".join(others[:_SPELLINGS] + more),
            ]
        )
    headings = (label, "id", "", "mentions", "documents", "denied", "also written")
    shown = [column for column in range(len(headings)) if any(line[column] for line in lines)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, caption_justify="left")
    for column in shown:
        is_bar, is_number = column == 2, column in (3, 4, 5)
        style: Any = {"justify": "right" if is_number else "left", "style": "cyan" if is_bar else None}
        table.add_column(literal(console, headings[column]), no_wrap=is_bar or is_number, overflow="fold", **style)
    for line in lines:
        table.add_row(*(literal(console, line[column]) for column in shown))
    if len(rows) > top:
        table.caption = f"and {len(rows) - top:,} more; --output has all"
    return table
