"""Keeps the memory for a stream bounded: it is cut into lists, or held on disk."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], *limits: tuple[Callable[[T], int], int]) -> Iterator[list[T]]:
    """A limit is a way to weigh an item, and a total. A batch ends with the item that reaches any limit's total."""
    batch: list[T] = []
    room = [total for _, total in limits]
    for item in items:
        batch.append(item)
        room = [left - weigh(item) for left, (weigh, _) in zip(room, limits, strict=True)]
        if min(room) <= 0:
            yield batch
            batch, room = [], [total for _, total in limits]
    if batch:
        yield batch


@contextmanager
def spooled(items: Iterable[T]) -> Iterator[Callable[[], Iterator[T]]]:
    """Holds the items in a temporary file, and gives a function that reads them again, as often as it is called."""

    def again() -> Iterator[T]:
        held.seek(0)
        while held.peek(1):
            yield pickle.load(held)

    with TemporaryFile() as held:
        for item in items:
            pickle.dump(item, held)
        yield again
