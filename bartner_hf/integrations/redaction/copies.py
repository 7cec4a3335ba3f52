"""Reads an input so that it can be written again in its own format, and writes that copy."""

import csv
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path, PurePosixPath
from typing import Any, TextIO

from ...corpora.records import find_name
from ...files.file import File, Pipe, Place
from ...files.folders import listed
from ...files.guard import Name
from ...files.json_records import write_json_array, write_json_lines
from ...files.parquet import open_parquet
from ...files.writing import atomic_file
from ...inference.inputs import Input
from ...inference.tasks import Reject, Row, Task, TaskMaker, plain
from ...model.errors import BartNerError


class CopiedInput(Input):
    """A task's row has the `record` as it was read, the `key` of its text, and its `file`, `line` and `layout`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.is_corpus:
            advice = "if it is plain text, say --from text"
            raise BartNerError(f"{self.name}: only text, JSON Lines, CSV and Parquet can be redacted; {advice}")

    def __iter__(self) -> Iterator[Task | Reject]:
        maker = TaskMaker(self.text_column, None, self.max_characters)
        if self.text is not None:
            row = {"file": "", "layout": {"kind": "lines"}}
            yield _task(maker, Place(self.name, 1), {"text": self.text}, row)
            return
        for name, file in (self.files or self._pipe()).items():
            if name.suffix == ".ann" and name.with_suffix(".txt") in self.files:
                maker.tell(".ann files are not copied, since they quote the text", Place(file.name))
                continue
            row = {"file": str(name), "layout": self.layout_of(name, file)}
            yield from (_task(maker, *each, row) for each in self._reader.read(name, file, maker))

    def layout_of(self, name: PurePosixPath, file: File) -> Row:
        encoding, column = self._reader.encoding, self.text_column or "text"
        try:
            kind = self._reader.kind_of(name, file)
            if kind == "jsonl" and file.head(encoding).startswith("["):
                return {"kind": "json"}
            if kind not in ("csv", "tsv"):
                return {"kind": kind}
            header = self._reader.header_of(kind, file, column)
            return {
                "kind": kind,
                "delimiter": header and header.delimiter,
                "bom": _has_bom(file) or encoding != "utf-8",
            }
        except (BartNerError, OSError):
            return {"kind": None}  # the reader meets the same fault, and rejects the file


def _has_bom(file: File) -> bool:
    """Without one, Excel does not read the copy as UTF-8."""
    if isinstance(file, Pipe):
        return False
    with file.open_bytes() as stream:
        return stream.read(3).startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))


def _task(maker: TaskMaker, place: Place, record: Any, row: Row) -> Task | Reject:
    key = find_name(record, maker.text_column) if isinstance(record, dict) else None
    task = maker.of_record(place, record if key is None else {key: record[key]})
    if isinstance(task, Reject):
        return task
    if row["layout"]["kind"] != "text" and (others := [name for name in record if name != key]):
        maker.tell(f"only {key} is redacted; these columns pass through as they are: {listed(others, 100)}", place)
    return task._replace(row=row | {"line": place.line, "key": key, "record": plain(record)})


def write_copy(rows: Iterable[Row], target: Name, *, shape: str, source: Input) -> None:
    """`shape` is "folder" or "file" for the input's own formats, or "jsonl"."""
    if shape == "jsonl":
        with atomic_file(target) as stream:
            write_json_lines((row["record"] for row in rows), stream)
        return
    if shape == "folder":
        Path(target).mkdir()
    for (name, layout), own in groupby(rows, key=lambda row: (row["file"], row["layout"])):
        # An archive may have names that lead out of the folder.
        parts = ("_" if part in ("..", "/") else part for part in PurePosixPath(name).parts)
        path = Path(target, *parts) if shape == "folder" else target
        if layout["kind"] == "parquet":
            _write_parquet(own, Path(path), source.files[PurePosixPath(name)])
        else:
            with atomic_file(path) as stream:
                _write_text(own, stream, layout)


def _write_text(rows: Iterator[Row], stream: TextIO, layout: Row) -> None:
    records = (row["record"] for row in rows)
    if layout["kind"] == "text":
        stream.writelines(row["record"][row["key"]] for row in rows)
    elif layout["kind"] == "lines":
        written = 0
        for row in rows:  # a rejected line is left blank, so that the others keep their numbers
            stream.write("\n" * (row["line"] - written - 1) + row["record"][row["key"]] + "\n")
            written = row["line"]
    elif layout["kind"] in ("csv", "tsv"):
        stream.write("\ufeff" if layout["bom"] else "")
        table = csv.DictWriter(stream, list(first := next(records)), delimiter=layout["delimiter"])
        table.writeheader()
        table.writerows(chain([first], records))
    else:
        (write_json_array if layout["kind"] == "json" else write_json_lines)(records, stream)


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
