"""`bartner count`."""

import json
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Annotated, Any

import typer

from ..corpora import iter_documents
from ..display.counts import print_counts
from ..files.batches import batched
from ..files.guard import check_output
from ..files.records import table_format, write_records
from ..files.writing import atomic_file
from ..model.errors import warn
from ..steps.counts.tally import Tally
from .options import KeptLabels, LinkingFlags, ReadingFlags, flag

_COLUMNS = ("label", "name", "id", "mentions", "documents", "denied", "spellings")
_CELL_CHARACTERS = 30_000  # a spreadsheet holds few more


def count(
    paths: Annotated[list[str], typer.Argument(metavar="TAGGED...", help="Files or folders with entities.")],
    output: Annotated[str | None, flag(None, "Also write all rows: CSV, XLSX or JSON.", metavar="PATH")] = None,
    as_json: Annotated[bool, flag(None, "Print one JSON object.", "--json")] = False,
    top: Annotated[int, flag(None, "The rows that are printed for each label.", min=1)] = 25,
    labels: KeptLabels = None,
    *,
    linking: LinkingFlags,
    reading: ReadingFlags,
) -> None:
    """Count the things that tagged files name: their mentions, documents and spellings."""
    check_output(output or "-", inputs=[*paths, linking.vocabulary])
    format, steps, tally = output and table_format(output), linking.steps(), Tally()
    for path in paths:
        documents = iter_documents(path, **reading.options(labels))
        for step in steps:
            documents = chain.from_iterable(map(step, batched(documents, (lambda _: 1, 64))))
        tally.add(documents)
    report = tally.report()
    if not report["entities"]:
        warn("there are no entities to count; `bartner tag` finds them")
    for label in linking.link_labels or ():
        if label.casefold() not in {row["label"].casefold() for row in report["entities"]}:
            warn(f"{label!r} is to be linked, but no entity has this label")
    if output and format == "json":
        with atomic_file(output) as stream:
            stream.write(json.dumps(report, ensure_ascii=False, indent=1) + "\n")
    elif output and format:
        write_records(_rows(report), output, format, columns=_COLUMNS)
    if as_json and output != "-":
        print(json.dumps(report))
    elif output != "-":
        print_counts(report, top=top)


def _rows(report: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for row in report["entities"]:
        spellings = "; ".join(f"{spelling} ({times})" for spelling, times in row["spellings"].items())
        yield row | {
            "spellings": spellings if len(spellings) <= _CELL_CHARACTERS else spellings[:_CELL_CHARACTERS] + "..."
        }
    yield from report["relations"]
