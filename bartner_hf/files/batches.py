"""Cuts a stream into lists of bounded size."""

from collections.abc import Callable, Iterable, Iterator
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
