"""What a job writes, and the output of `bartner tag`."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from warnings import catch_warnings

from rich.console import Console

from ..corpora import write_documents
from ..corpora.arrow import row_shapes
from ..corpora.formats import brat
from ..corpora.writer import output_format
from ..display.terminal import print_documents
from ..files.guard import Name
from ..files.parquet import parquet_schema
from ..files.records import write_records
from ..model.entities import DOCUMENT_KEYS, Document, Row
from ..model.errors import BartNerError, BartNerWarning
from .inputs import Input
from .tagger import asked_names, asked_shapes
from .tasks import Task


def tagged_row(task: Task) -> Row:
    """With the input's order of keys, and its id as a number if it was one."""
    id = task.row["id"]
    return task.row | task.document.to_row() | ({"id": id} if str(id) == task.document.id else {})


@dataclass
class Output:
    """A job keeps the `row` of each finished task, and in the end has `write` make a file or a folder of them all.

    Without `write`, the output is those rows as JSON Lines. In a folder that exists, files named in `claims` are
    removed if the job writes none such. With `sweeps`, so is all that the last job wrote there.
    """

    path: str
    format: str
    write: Callable[[Iterator[Row], Name], None] | None = None
    row: Callable[[Task], Row] = tagged_row
    folder: bool = False
    claims: Collection[str] = ()
    sweeps: bool = False
    overwrite: bool = False
    summary: str = "tagged, {entities:,} entities"
    step: Any = None  # set by the job, for a `write` that depends on what was loaded


def tagged_output(source: Input, path: str, to: str | None, *, overwrite: bool, allow_loss: bool) -> Output:
    format = output_format(path, to)
    paths = _brat_paths(source) if format == "brat" else {}
    claims = [stem + ending for stem in paths.values() for ending in (".txt", ".ann")]
    output = Output(path, format, folder=format == "brat", claims=claims, overwrite=overwrite)

    def write(rows: Iterator[Row], target: Name) -> None:
        processor = output.step.ner.engine().processor
        by_line = processor.by_line(output.step.options.newline_ends_sentence).newline_ends_sentence
        options = {"allow_loss": allow_loss, "newline_ends_sentence": by_line, "paths": paths}
        options["threshold"] = output.step.options.threshold
        options["columns"] = asked_names(output.step.ner.config, output.step.options)
        write_documents(map(Document.from_row, rows), target, format=format, **options)

    def write_parquet(rows: Iterator[Row], target: Name) -> None:
        columns = row_shapes("text", "score")
        columns["entities"][0] |= asked_shapes(output.step.ner.config, output.step.options)
        _write_parquet(source, rows, target, columns)

    def draw(rows: Iterator[Row], _: Name) -> None:
        print_documents(map(Document.from_row, rows), show_ids=source.text is None, console=Console(file=sys.stdout))

    is_drawn = path == "-" and to is None and sys.stdout.isatty()
    output.write = draw if is_drawn else {"jsonl": None, "parquet": write_parquet}.get(format, write)
    return output


def _brat_paths(source: Input) -> dict[str, str]:
    """brat escapes an id's slashes and colons, but a text from a file should keep that file's path."""
    return {
        brat.id_of(name): str(name.with_suffix(""))
        for name, file in source.files.items()
        # An archive may have names that this system does not allow, or that lead out of the folder.
        if name.suffix == ".txt" and (isinstance(file.content, Path) or all(brat.file_stem(p) == p for p in name.parts))
    }


def _write_parquet(source: Input, rows: Iterator[Row], target: Name, columns: Row) -> None:
    """Columns on whose type all the input's files agree keep it, and their `datasets` features."""
    import pyarrow as pa

    schemas = []
    for name, file in source.files.items():
        with suppress(BartNerError, OSError):  # already a reject
            schemas.append(parquet_schema(file) if source.format_of(name) == "parquet" else pa.schema([]))
    first, *others = schemas or [pa.schema([])]
    has_text = any(name.lower() == (source.text_column or "text").lower() for name in first.names)
    own = {*DOCUMENT_KEYS, (source.text_column or "text").lower()}
    kept = [
        each
        for each in first
        if has_text and not source.given and each.name.lower() not in own and all(each in other for other in others)
    ]
    features = {(schema.metadata or {}).get(b"huggingface") for schema in (first, *others)}
    schema = pa.schema(kept, {"huggingface": features.pop()} if len(features) == 1 and None not in features else None)
    with catch_warnings(action="ignore", category=BartNerWarning):  # they were given while tagging
        if kept:  # JSON has no dates, decimals or bytes, so those columns are read once more
            tasks = (task for task in source if isinstance(task, Task))
            rows = (
                row | {key: task.record.get(key) for key in schema.names} for row, task in zip(rows, tasks, strict=True)
            )
        write_records(rows, target, "parquet", columns=columns, schema=schema)
