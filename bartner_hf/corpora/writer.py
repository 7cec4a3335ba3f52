"""Writes documents in any format, whole or not at all."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..files.endings import format_by_name, is_file_name
from ..files.guard import STANDARD_OUTPUT, Name, check_output
from ..files.records import TABLE_FORMATS, write_records
from ..files.writing import atomic_file, atomic_folder
from ..model.entities import Document
from ..model.errors import BartNerError, warn
from .arrow import row_shapes
from .formats import FORMATS, WRITE_FORMATS, brat, format_name, spreadsheet
from .reader import iter_splits
from .reading import ReadOptions
from .splits import SPLIT_NAMES
from .writing import Writing


def output_format(path: Name, format: str | None = None) -> str:
    """`format`, or else the one that the file's name says, or else JSON Lines."""
    if (name := format_name(format, written=True)) != "brat":
        return format_by_name(path, name, WRITE_FORMATS, holds=name and FORMATS[name].ending)
    if is_file_name(path):
        raise BartNerError(f"brat is a folder, but {path} is named as a file; give the name of a folder")
    return "brat"


def write_documents(documents: Iterable[Document], path: Name, *, format: str | None = None, **options: Any) -> None:
    """Write in the format that `output_format` gives. "-" is standard output; for brat, `path` is a folder.

    Entities that the format cannot hold are an error that counts them, or with `allow_loss=True` a warning.
    `newline_ends_sentence` says how raw text is cut for a format that holds sentences.
    """
    _write(documents, path, path, Writing(output_format(path, format), **options), is_last=True)


def write_splits(
    splits: Mapping[str, Iterable[Document]], path: Name, *, format: str | None = None, **options: Any
) -> None:
    """As `write_documents`, into a folder with a file or a brat folder for each split."""
    writing = Writing(format_name(format, written=True) or "jsonl", **options)
    for other in set(SPLIT_NAMES.values()) - splits.keys():
        if (old := Path(path, _entry(other, format))).exists():
            raise BartNerError(f"{old} would be read as a split of this corpus, which has none such; move it away")
    with atomic_folder(path) as folder:
        for split, documents in splits.items():
            _write(documents, folder / _entry(split, format), Path(path, _entry(split, format)), writing, is_last=False)
        writing.finish()


def convert_corpus(
    source: str, output: str, options: ReadOptions, *, format: str | None, in_place: bool = False, **writing: Any
) -> None:
    """A corpus with several splits becomes a folder of splits. `writing` goes to `write_documents`."""
    splits = iter_splits(source, **options)
    if len(splits) == 1:
        is_brat = format_name(format, written=True) == "brat"
        check_output(output, inputs=[source], folder=is_brat, replaces=("*.txt", "*.ann"), in_place=in_place)
        write_documents(next(iter(splits.values())), output, format=format, **writing)
    elif output in STANDARD_OUTPUT or is_file_name(output):
        raise BartNerError(f"{source} holds the splits {', '.join(splits)}; write to a folder, or name one split")
    else:
        check_output(output, inputs=[source], folder=True, replaces=[_entry(name, format) for name in splits])
        write_splits(splits, output, format=format, **writing)


def _entry(split: str, format: str | None) -> str:
    return brat.file_stem(split) + FORMATS[format_name(format, written=True) or "jsonl"].ending


def _write(documents: Iterable[Document], path: Name, final: Name, writing: Writing, *, is_last: bool) -> None:
    """`final` is where `path` will be once all is written."""
    write: Any = FORMATS[writing.format].write

    def pieces() -> Iterator[Any]:
        yield from write(documents, writing)
        if is_last:  # while the output can still be refused
            writing.finish()

    if (kind := FORMATS[writing.format].ending[1:]) in TABLE_FORMATS:
        columns = row_shapes() if kind == "parquet" else (*spreadsheet.COLUMNS, *writing.columns)
        write_records(pieces(), path, kind, columns=columns)
    elif kind:
        with atomic_file(path) as stream:
            stream.writelines(pieces())
    else:
        with atomic_folder(path) as folder:
            for name, content in pieces():
                if (folder / name).exists():
                    raise BartNerError(f"two documents would be written to {name}; give each its own id")
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            if others := sum(not (folder / old.name).exists() for old in Path(final).glob("*.ann")):
                warn(f"other documents that were in {final}, and stay there: {others:,}")
