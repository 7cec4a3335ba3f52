"""Writes documents in any format, whole or not at all."""

from collections.abc import Iterable
from os import PathLike

from ..model.entities import Document
from ..model.errors import BartNerError
from .atomic import atomic_file
from .formats import WRITE_FORMATS, WRITTEN_FORMATS
from .writing import Writing


def write_documents(
    documents: Iterable[Document], path: str | PathLike[str], *, format: str | None = None, allow_loss: bool = False
) -> None:
    """Write the project's JSON Lines, or `format`. "-" is standard output.

    Entities that the format cannot hold are an error that counts them, or with `allow_loss` a warning.
    """
    format = format or "jsonl"
    if format not in WRITE_FORMATS:
        raise BartNerError(f"unknown format {format!r}; these can be written: {', '.join(WRITE_FORMATS)}")
    writing = Writing(format, allow_loss=allow_loss)
    with atomic_file(path) as stream:
        WRITTEN_FORMATS[format].write(documents, stream, writing)
        writing.finish()
