"""Reading and writing annotated corpora. docs/formats.md describes the formats."""

from .formats import READ_FORMATS, WRITE_FORMATS
from .reader import iter_documents, load_corpus, read_documents, read_splits
from .reading import ReadOptions
from .writer import write_documents, write_splits

__all__ = [
    "READ_FORMATS",
    "WRITE_FORMATS",
    "ReadOptions",
    "iter_documents",
    "load_corpus",
    "read_documents",
    "read_splits",
    "write_documents",
    "write_splits",
]
