"""The unit of work: consecutive records that are tagged together and then made safe together."""

import json
import zlib
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from typing import NamedTuple

from ..files.batches import batched
from ..model.entities import Document
from ..model.errors import BartNerError
from .tasks import Reject, Task

# A chunk is a few small batches or one large one, so that its windows can be sorted and yet a killed job loses little.
_BATCHES = 4
_ENOUGH_RECORDS = 512
_CHARACTERS_PER_DOCUMENT = 400
_MAX_BYTES = 10_000_000


class InputChangedError(BartNerError):
    """The records that an earlier run tagged are not the ones that the input now begins with."""


class Position(NamedTuple):
    """How many records have been read, and a checksum of them."""

    records: int = 0
    checksum: int = 0


class Chunk(NamedTuple):
    end: Position
    tasks: list[Task]
    rejects: list[Reject]

    @property
    def documents(self) -> list[Document]:
        return [task.document for task in self.tasks]

    def with_documents(self, documents: list[Document]) -> "Chunk":
        return self._replace(
            tasks=[task._replace(document=new) for task, new in zip(self.tasks, documents, strict=True)]
        )


def _characters(entry: tuple[Task | Reject, bytes]) -> int:
    return len(entry[0].document.text) if isinstance(entry[0], Task) else 0


def _advance(position: Position, entry: tuple[Task | Reject, bytes]) -> Position:
    return Position(position.records + 1, zlib.crc32(entry[1] + b"\n", position.checksum))


def read_chunks(source: Iterable[Task | Reject], start: Position, batch_size: int) -> Iterator[Chunk]:
    """The chunks after `start`. They end where an unbroken run's would, so the scores match to the last digit."""
    # Progress files store a checksum of these bytes, so they must not change, not even in the order of a row's keys.
    entries = (
        (item, json.dumps(item.row, default=float).encode() if isinstance(item, Task) else b"") for item in source
    )
    if (position := reduce(_advance, islice(entries, start.records), Position())) != start:
        raise InputChangedError
    most = max(batch_size, min(_BATCHES * batch_size, _ENOUGH_RECORDS))
    characters = most * _CHARACTERS_PER_DOCUMENT
    for batch in batched(entries, (lambda _: 1, most), (_characters, characters), (lambda e: len(e[1]), _MAX_BYTES)):
        position = reduce(_advance, batch, position)
        tasks = [item for item, _ in batch if isinstance(item, Task)]
        yield Chunk(position, tasks, [item for item, _ in batch if isinstance(item, Reject)])
