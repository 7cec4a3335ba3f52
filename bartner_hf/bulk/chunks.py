"""The unit of work: consecutive records that are tagged together and then made safe together."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from ..model.errors import BartNerError
from .rows import Reject, Row, plain

# A chunk is a few small batches or one large one, so that its windows can be sorted and yet a killed job loses little.
_BATCHES = 4
_ENOUGH_RECORDS = 512
_CHARACTERS_PER_DOCUMENT = 400
_MAX_BYTES = 10_000_000


class InputChangedError(BartNerError):
    """The records that an earlier run tagged are not the ones that the input now begins with."""


@dataclass(frozen=True)
class Position:
    """How many records have been read, and a checksum of them."""

    records: int = 0
    checksum: int = 0


@dataclass
class Chunk:
    end: Position
    rows: list[Row] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)


def _advance(position: Position, record: Row | Reject) -> tuple[Position, int]:
    """The position after a record, and the record's size. Progress files store the checksum, so it is frozen."""
    content = b"" if isinstance(record, Reject) else json.dumps(record).encode()
    return Position(position.records + 1, zlib.crc32(content + b"\n", position.checksum)), len(content)


def read_chunks(source: Iterable[Row | Reject], start: Position, batch_size: int) -> Iterator[Chunk]:
    """The chunks after `start`. They end where an unbroken run's would, so the scores match to the last digit."""
    records = (record if isinstance(record, Reject) else plain(record) for record in source)
    position = Position()
    for record in islice(records, start.records):
        position, _ = _advance(position, record)
    if position != start:
        raise InputChangedError
    most = max(batch_size, min(_BATCHES * batch_size, _ENOUGH_RECORDS))
    chunk, characters, size = Chunk(start), 0, 0
    for record in records:
        chunk.end, added = _advance(chunk.end, record)
        size += added
        if isinstance(record, Reject):
            chunk.rejects.append(record)
        else:
            chunk.rows.append(record)
            characters += len(record["text"])
        is_full = len(chunk.rows) + len(chunk.rejects) >= most or characters >= most * _CHARACTERS_PER_DOCUMENT
        if is_full or size >= _MAX_BYTES:
            yield chunk
            chunk, characters, size = Chunk(chunk.end), 0, 0
    if chunk.rows or chunk.rejects:
        yield chunk
