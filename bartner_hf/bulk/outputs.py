"""Turns a job's JSON Lines into the format that was asked for."""

import json
from collections.abc import Iterator
from pathlib import Path
from warnings import warn

from ..corpora import WRITE_FORMATS, write_documents
from ..corpora.formats import brat, format_name
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from .file_records import document_id
from .inputs import Input
from .tasks import Row

OUTPUT_FORMATS = (*WRITE_FORMATS, "parquet")


def output_format(to: str | None, output: str) -> str:
    ending = Path(output).suffix.lower()
    name = format_name(to or ("parquet" if ending == ".parquet" else "jsonl"))
    if name not in OUTPUT_FORMATS:
        raise BartNerError(f"cannot write {to!r}; these formats can be written: {', '.join(OUTPUT_FORMATS)}")
    if ending == ".gz":
        raise BartNerError(f"{output}: the output is not compressed; leave out .gz")
    if to is None and ending in (".conll", ".bio", ".csv", ".tsv", ".ann"):
        warn(f"{output} will be JSON Lines; choose another format with --to", BartNerWarning, stacklevel=2)
    return name


def convert_tagged(tagged: Path, target: Path, *, format: str, source: Input, allow_loss: bool) -> None:
    def rows() -> Iterator[Row]:
        with tagged.open("rb") as stream:
            yield from map(json.loads, stream)

    if format == "parquet":
        from .parquet import write_parquet

        write_parquet(rows, target, source)
        return
    write_documents(map(Document.from_row, rows()), target, format=format, allow_loss=allow_loss)
    if format == "brat":
        _restore_names(target, source)


def _restore_names(folder: Path, source: Input) -> None:
    """The brat writer escapes an id's slashes and colons, but a text from a file should keep that file's path."""
    for name in source.files:
        stem = brat.file_stem(document_id(name))
        if name.suffix == ".txt" and ".." not in name.parts and (folder / f"{stem}.txt").exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            for ending in (".txt", ".ann"):
                (folder / f"{stem}{ending}").replace(folder / name.with_suffix(ending))
