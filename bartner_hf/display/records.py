"""Plain records as a table in a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from ..files.batches import batched
from ..files.records import Cell, Record
from .printable import literal

_PAGE_ROWS = 50  # each page is drawn as soon as it is full


def print_records(records: Iterable[Record], console: Console) -> None:
    """Doubtful cells are yellow."""
    for page in batched(records, (lambda _: 1, _PAGE_ROWS)):
        table, names = Table(box=box.SIMPLE_HEAD), dict.fromkeys(name for record in page for name in record)
        for name in names:
            table.add_column(literal(console, name), overflow="fold")
        for record in page:
            cells = (each if isinstance(each, Cell) else Cell(each) for each in map(record.get, names))
            texts = (("" if each.value is None else str(each.value), "yellow" * each.doubtful) for each in cells)
            table.add_row(*(literal(console, text, style) for text, style in texts))
        console.print(table)
