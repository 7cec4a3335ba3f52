"""Writes documents in any format, whole or not at all."""

from collections.abc import Iterable, Mapping
from os import PathLike

from ..files.writing import atomic_file, atomic_folder
from ..model.entities import Document
from ..model.errors import BartNerError
from .formats import WRITE_FORMATS, WRITTEN_FORMATS, brat, format_name
from .writing import Writing


def write_documents(
    documents: Iterable[Document], path: str | PathLike[str], *, format: str | None = None, allow_loss: bool = False
) -> None:
    """Write the project's JSON Lines, or `format`. "-" is standard output; for brat, `path` is a folder.

    Entities that the format cannot hold are an error that counts them, or with `allow_loss` a warning.
    """
    writing = _start(format, allow_loss)
    if writing.format == "brat":
        with atomic_folder(path) as folder:
            brat.write_folder(documents, folder, writing)
            writing.finish()
    else:
        with atomic_file(path) as stream:
            WRITTEN_FORMATS[writing.format][0].write(documents, stream, writing)
            writing.finish()


def write_splits(
    splits: Mapping[str, Iterable[Document]],
    path: str | PathLike[str],
    *,
    format: str | None = None,
    allow_loss: bool = False,
) -> None:
    """As `write_documents`, into a folder with a file or a brat folder for each split."""
    writing = _start(format, allow_loss)
    module, ending = WRITTEN_FORMATS[writing.format]
    with atomic_folder(path) as folder:
        for name, documents in splits.items():
            target = folder / f"{brat.file_stem(name)}{ending}"
            if module is brat:
                target.mkdir()
                brat.write_folder(documents, target, writing)
            else:
                with atomic_file(target) as stream:
                    module.write(documents, stream, writing)
        writing.finish()


def _start(format: str | None, allow_loss: bool) -> Writing:
    name = format_name(format or "jsonl")
    if name not in WRITE_FORMATS:
        raise BartNerError(f"cannot write {format!r}; these formats can be written: {', '.join(WRITE_FORMATS)}")
    return Writing(name, allow_loss=allow_loss)
