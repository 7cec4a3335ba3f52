"""Text without annotations: each file a document, or each line."""

from collections.abc import Iterator

from ...files.file import File
from ...model.entities import Document
from ..reading import ReadState
from .brat import id_of


def read(file: File, reading: ReadState) -> Iterator[Document]:
    """Blank lines count too, so that in a single file an id is a line's number."""
    if reading.format == "lines":
        yield from (Document(reading.next_id(), line) for _, line in file.lines(reading.codec))
    else:
        yield Document(id_of(reading.name), file.text(reading.codec))
