"""Settles and checks the output of a job, and turns its JSON Lines into the format that was asked for."""

import glob
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from ..corpora import WRITE_FORMATS
from ..corpora.formats import brat, format_name
from ..corpora.writer import output_format
from ..files.endings import is_file_name
from ..files.guard import Name, check_output
from ..files.json_records import write_json_lines
from ..files.writing import atomic_file
from ..model.entities import Document
from ..model.errors import BartNerError
from .file_records import document_id
from .inputs import Input
from .tasks import Row

OUTPUT_FORMATS = (*WRITE_FORMATS, "parquet")

Writer = Callable[[Iterable[Document], Name], None]


def tagged_format(output: str, to: str | None) -> str:
    """`to`, or else the format that the output's name says."""
    if to and format_name(to) not in OUTPUT_FORMATS:
        raise BartNerError(f"cannot write {to!r}; these formats can be written: {', '.join(OUTPUT_FORMATS)}")
    if format_name(to or Path(output).suffix[1:]) != "parquet":
        return output_format(output, to)
    if Path(output).suffix.lower() != ".parquet" and is_file_name(output):
        raise BartNerError(f"{output} is not named as a Parquet file; end it in .parquet")
    return "parquet"


def check_tagged_output(output: str, format: str, source: Input, model: str) -> None:
    inputs = [source.path] if source.text is None else []
    subfolders = {name.parts[0] for name in source.files if len(name.parts) > 1}
    replaces = ("*.txt", "*.ann", *map(glob.escape, subfolders))
    check_output(output, inputs=inputs, model=model, folder=format == "brat", replaces=replaces)


def rows_of(tagged: Path) -> Iterator[Row]:
    with tagged.open("rb") as stream:
        yield from map(json.loads, stream)


def convert_tagged(tagged: Path, target: Path, *, format: str, source: Input, write: Writer) -> None:
    rows = partial(rows_of, tagged)
    if format == "parquet":
        from .parquet import write_parquet

        write_parquet(rows, target, source)
    elif format == "jsonl":
        with atomic_file(target) as stream:  # which compresses it
            write_json_lines(rows(), stream)
    else:
        write(map(Document.from_row, rows()), target)
    if format == "brat":
        _restore_names(target, source)


def _restore_names(folder: Path, source: Input) -> None:
    """The brat writer escapes an id's slashes and colons, but a text from a file should keep that file's path."""
    for name, file in source.files.items():
        stem = brat.file_stem(document_id(name))
        # An archive may have names that this system does not allow, or that lead out of the folder.
        is_safe = isinstance(file.content, Path) or all(brat.file_stem(part) == part for part in name.parts)
        if name.suffix == ".txt" and is_safe and (folder / f"{stem}.txt").exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            for ending in (".txt", ".ann"):
                (folder / f"{stem}{ending}").replace(folder / name.with_suffix(ending))
