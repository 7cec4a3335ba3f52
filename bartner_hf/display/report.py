"""Prints a report of scores, as tables or as one JSON object."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table

from .printable import literal

_RATIOS = ("precision", "recall", "f1")
_COUNTS = ("right", "spurious", "missed")
_SCORER_SECTIONS = ("macro", "per_label", "overlap", "shapes", "discontinuous_sentences", "errors", "confusion")
_ANSWERS = ("attributes", "relations", "links")
_ERROR_NAMES = {
    "label": "wrong label, right fragments",
    "boundary": "wrong boundary, right label",
    "label_and_boundary": "wrong label and boundary",
    "unmatched_gold": "other missed entities",
    "unmatched_predicted": "other spurious entities",
}
_WIDTH_IN_A_PIPE = 200
# Nobody reads more than this in a table, and rich takes long to lay it out. The JSON has everything.
_MOST_ROWS = 1000
_CELL_CHARACTERS = 300


def print_report(report: Mapping[str, Any], *, as_json: bool, console: Console | None = None) -> None:
    """Print the result of `score_documents`, or any part of it. Keys that a caller added are printed after it."""
    if as_json:
        print(json.dumps(report, allow_nan=False), file=console.file if console else None)
        return
    if console is None:
        console = Console() if Console().is_terminal else Console(width=_WIDTH_IN_A_PIPE)
    for number, section in enumerate(_sections(console, report)):
        if number:
            console.print()
        console.print(section)


def _sections(console: Console, report: Mapping[str, Any]) -> Iterator[RenderableType]:
    if "f1" in report:
        yield _score_table(console, "", _overall_rows(report))
    if interval := report.get("interval"):
        low, high = (_percent(bound) for bound in interval["f1"])
        source = f"{interval['resamples']} resamples of {interval['units']} documents"
        yield literal(console, f"Strict F1, {interval['level']:.0%} interval: {low} to {high} ({source}).")
    if best := report.get("best_threshold"):
        # Rounded down, or the printed value would drop the very prediction that it comes from.
        threshold = math.floor(round(best["threshold"] * 10_000, 6)) / 10_000
        advice = "Choose it on dev, not on test."
        yield literal(console, f"Best threshold: {threshold:.4f}, for F1 {_percent(best['f1'])}. {advice}")
    if report.get("per_label"):
        yield _score_table(console, "label", report["per_label"].items())
    if errors := report.get("errors"):
        yield _table(console, ("error", "count"), [(_ERROR_NAMES[kind], count) for kind, count in errors.items()])
    if report.get("confusion") and report["confusion"]["pairs"]:
        yield _confusion_table(console, report["confusion"])
    for kind in ("attribute", "relation"):
        if section := report.get(f"{kind}s"):
            yield _score_table(console, kind, [(f"(all {kind}s)", section), *section["per_label"].items()])
    if links := report.get("links"):
        yield _score_table(console, "", [("links", links)])
        yield literal(console, f"Of {links['judged']:,} right entities, {links['accuracy']:.2%} have the right link.")
    known = (*_RATIOS, *_COUNTS, *_SCORER_SECTIONS, "documents", "interval", "best_threshold", *_ANSWERS)
    yield from _other_tables(console, "", {key: value for key, value in report.items() if key not in known})


def _overall_rows(report: Mapping[str, Any]) -> list[tuple[str, Mapping[str, Any]]]:
    rows = [("strict", report), ("strict, macro", report.get("macro")), ("overlap", report.get("overlap"))]
    parts = [(f"{shape} entities", row) for shape, row in report.get("shapes", {}).items()]
    parts.append(("discontinuous sentences", report.get("discontinuous_sentences")))
    # A shape that occurs on neither side has no score, and a row of zeros would look like a failure.
    rows += [(name, row) for name, row in parts if row and any(row[count] for count in _COUNTS)]
    return [(name, row) for name, row in rows if row]


def _score_table(console: Console, heading: str, rows: Iterable[tuple[str, Mapping[str, Any]]]) -> Table:
    cells = [
        (name, *(_percent(row[key]) if key in row else "" for key in _RATIOS), *(row.get(key, "") for key in _COUNTS))
        for name, row in rows
    ]
    return _table(console, (heading, "precision", "recall", "F1", *_COUNTS), cells)


def _confusion_table(console: Console, confusion: Mapping[str, Any]) -> Table:
    """The matrix if the console is wide enough, else its cells off the diagonal, largest first."""
    pairs, missed, spurious = confusion["pairs"], confusion["missed"], confusion["spurious"]
    if 2 * len(pairs) <= console.width:  # a matrix that cannot fit is not built: its size is the labels' square
        rows = [(label, *(row.get(other, "") for other in pairs), missed[label] or "") for label, row in pairs.items()]
        rows.append(("(spurious)", *(spurious[label] or "" for label in pairs), ""))
        matrix = _table(console, ("gold \\ predicted", *pairs, "(missed)"), rows)
        if console.measure(matrix, options=console.options.update_width(console.width + 1)).maximum <= console.width:
            return matrix
    cells = [(label, other, count) for label, row in pairs.items() for other, count in row.items() if other != label]
    cells += [(label, "(missed)", count) for label, count in missed.items() if count]
    cells += [("(spurious)", label, count) for label, count in spurious.items() if count]
    return _table(console, ("gold", "predicted", "count"), sorted(cells, key=lambda cell: -cell[2]))


def _other_tables(console: Console, heading: str, values: Mapping[str, Any]) -> Iterator[Table]:
    """Plain values share a table; a mapping, or a list of mappings, gets one of its own."""
    nested = {key: value for key, value in values.items() if isinstance(value, Mapping) or _is_rows(value)}
    if plain := [(_name(key), value) for key, value in values.items() if key not in nested and value is not None]:
        yield _table(console, (heading, "value"), plain)
    for key, value in nested.items():
        name = f"{heading}: {_name(key)}" if heading else _name(key)
        if _is_rows(value):
            columns = list(dict.fromkeys(column for row in value for column in row))
            rows = [[row.get(column, "") for column in columns] for row in value]
            table = _table(console, [_name(column) for column in columns], rows)
            table.title, table.title_justify = literal(console, name, "bold"), "left"
            yield table
        else:
            yield from _other_tables(console, name, value)


def _table(console: Console, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, heading in enumerate(headings):
        table.add_column(literal(console, heading), justify="right" if number else "left", overflow="fold")
    for row in rows[:_MOST_ROWS]:
        table.add_row(*(literal(console, _cell(value)) for value in row))
    if len(rows) > _MOST_ROWS:
        table.caption, table.caption_justify = f"and {len(rows) - _MOST_ROWS:,} more; --json has them all", "left"
    return table


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, Mapping) for row in value)


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_cell(item) for item in value)
    text = f"{value:.4f}" if isinstance(value, float) else str(value)
    return text if len(text) <= _CELL_CHARACTERS else text[:_CELL_CHARACTERS] + "..."


def _name(key: object) -> str:
    return str(key).replace("_", " ")


def _percent(ratio: float) -> str:
    return f"{100 * ratio:.2f}"
