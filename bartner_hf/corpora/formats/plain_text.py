"""Text without annotations: each file a document, or each line."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from ...files.file import File
from ...model.entities import Document
from ..reading import ReadState
from .brat import id_of


def read_whole(name: PurePosixPath, file: File, reading: ReadState) -> Iterator[Document]:
    """The id is the one that the text would have in a brat folder."""
    yield Document(id_of(name) if name.stem != "-" else "1", file.text(reading.codec))


def read(file: File, reading: ReadState) -> Iterator[Document]:
    """Blank lines count too, so that in a single file an id is a line's number."""
    for _, line in file.lines(reading.codec):
        yield Document(reading.next_id(), line)
