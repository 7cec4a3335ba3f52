"""Reading and writing annotated corpora. docs/formats.md describes the formats."""

from ..files.writing import atomic_file, atomic_folder
from .formats import READ_FORMATS, WRITE_FORMATS
from .loader import load_corpus
from .reader import iter_documents, iter_splits, read_documents, read_splits
from .reading import ReadOptions
from .writer import write_documents, write_splits

__all__ = [
    "READ_FORMATS",
    "WRITE_FORMATS",
    "ReadOptions",
    "atomic_file",
    "atomic_folder",
    "iter_documents",
    "iter_splits",
    "load_corpus",
    "read_documents",
    "read_splits",
    "write_documents",
    "write_splits",
]
