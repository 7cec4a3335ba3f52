"""The rows of a Parquet file. pyarrow is imported only when there is one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..model.errors import BartNerError
from .file import File, Place, Records

if TYPE_CHECKING:
    from pyarrow import RecordBatch, Schema
    from pyarrow.parquet import ParquetFile


@contextmanager
def open_parquet(file: File) -> Iterator["ParquetFile"]:
    from pyarrow import ArrowException, parquet

    with file.open_bytes() as stream:
        if not stream.seekable():
            raise BartNerError(f"{file.name}: Parquet cannot be read from a pipe; save it as a file")
        try:  # without a buffer size, a whole row group's columns are read at once
            yield parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        except (ArrowException, OSError) as error:
            raise BartNerError(f"{file.name}: damaged Parquet data: {error}") from error


def parquet_schema(file: File) -> "Schema":
    with open_parquet(file) as table:
        return table.schema_arrow


def read_parquet(file: File) -> Records:
    with open_parquet(file) as table:
        for number, row in enumerate((row for batch in table.iter_batches(256) for row in _rows(batch)), 1):
            yield Place(file.name, number), row


def _rows(batch: "RecordBatch") -> list[Any]:
    try:
        return batch.to_pylist()
    except (ValueError, OverflowError):
        if batch.num_rows == 1:
            return [BartNerError("a value cannot be read: a string that is not UTF-8, or a date out of range")]
        return [row for index in range(batch.num_rows) for row in _rows(batch.slice(index, 1))]
