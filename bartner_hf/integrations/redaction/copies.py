"""Reads an input so that it can be written again in its own format, and writes that copy."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import TextIO

from ...corpora.records import find_name
from ...files.file import File, Pipe
from ...files.guard import Name
from ...files.json_records import plain
from ...files.parquet import open_parquet
from ...files.records import write_records
from ...files.writing import atomic_file
from ...inference.inputs import Input
from ...inference.tasks import Task
from ...model.entities import Row
from ...model.errors import BartNerError


def copied_row(task: Task, source: Input) -> Row:
    """The `record` with its new text, the `key` of that, and its `file`, `line` and `layout`."""
    if task.format not in ("jsonl", "csv", "tsv", "parquet", "text", "lines"):
        advice = "if it is plain text, say --from text"
        raise BartNerError(f"{source.name}: only text, JSON Lines, CSV and Parquet can be redacted; {advice}")
    key = find_name(task.record, source.text_column or "text")
    layout: Row = {"kind": "lines" if source.text is not None else task.format}
    file = source.files.get(PurePosixPath(task.name))
    if task.format == "jsonl" and file and file.head(source.options.get("encoding") or "utf-8").startswith("["):
        layout = {"kind": "json"}
    elif task.format in ("csv", "tsv") and (header := source.header_of(task.name)):
        layout |= {"delimiter": header.delimiter, "bom": bool(file and _has_bom(file))}
    record = plain(task.record) | {key: task.document.text}
    return {"file": task.name, "line": task.place.line or 1, "layout": layout, "key": key, "record": record}


def _has_bom(file: File) -> bool:
    """Without one, Excel does not read the copy as UTF-8."""
    if isinstance(file, Pipe):
        return False
    with file.open_bytes() as stream:
        return stream.read(3).startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))


def write_copy(rows: Iterable[Row], target: Name, *, shape: str, source: Input) -> None:
    """`shape` is "folder" or "file" for the input's own formats, or "jsonl"."""
    if shape == "jsonl":
        write_records((row["record"] for row in rows), target, "jsonl")
        return
    if shape == "folder":
        Path(target).mkdir()
    for (name, layout), own in groupby(rows, key=lambda row: (row["file"], row["layout"])):
        # An archive may have names that lead out of the folder.
        parts = ("_" if part in ("..", "/") else part for part in PurePosixPath(name).parts)
        path = Path(target, *parts) if shape == "folder" else target
        if layout["kind"] == "parquet":
            _write_parquet(own, Path(path), source.files[PurePosixPath(name)])
        elif layout["kind"] not in ("text", "lines"):
            style = {name: layout[name] for name in ("delimiter", "bom") if name in layout}
            write_records((row["record"] for row in own), path, layout["kind"], **style)
        else:
            with atomic_file(path) as stream:
                _write_text(own, stream, layout)


def _write_text(rows: Iterator[Row], stream: TextIO, layout: Row) -> None:
    if layout["kind"] == "text":
        stream.writelines(row["record"][row["key"]] for row in rows)
    elif layout["kind"] == "lines":
        written = 0
        for row in rows:  # a rejected line is left blank, so that the others keep their numbers
            stream.write("\n" * (row["line"] - written - 1) + row["record"][row["key"]] + "\n")
            written = row["line"]


def _write_parquet(rows: Iterator[Row], path: Path, original: File) -> None:
    """The other columns come from the original, so they keep their types."""
    from pyarrow import array, parquet

    keys, positions, texts = zip(
        *((row["key"], row["line"] - 1, row["record"][row["key"]]) for row in rows), strict=True
    )
    with open_parquet(original) as opened:
        table = opened.read().take(list(positions))
    field = table.schema.field(keys[0])
    table = table.set_column(table.schema.get_field_index(keys[0]), field, array(texts).cast(field.type))
    path.parent.mkdir(parents=True, exist_ok=True)
    parquet.write_table(table, path)
