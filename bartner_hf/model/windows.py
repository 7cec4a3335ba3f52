"""A text as the model reads it, and how entities are shared out among its windows and gathered from them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from .entities import Span
from .linearization import Reading, WordEntity

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Window:
    """One input of the model: a passage, or a part of a long one. A passage is a sentence, a line or a whole text.

    Attributes:
        input_ids: Its subwords, special tokens and marks of layout included.
        subwords: For each of its words, the range of positions in `input_ids`, end exclusive.
        first_word: The index of its first word in the text.
        sentence: Its passage's range of word indices in the text.
    """

    input_ids: list[int]
    subwords: list[Span]
    first_word: int
    sentence: Span

    @property
    def stop_word(self) -> int:
        return self.first_word + len(self.subwords)

    @property
    def word_ids(self) -> list[int]:
        """Each subword's word within the window, or -1 for a special token or a mark of layout."""
        ids = [-1] * len(self.input_ids)
        for word, (first, stop) in enumerate(self.subwords):
            ids[first:stop] = [word] * (stop - first)
        return ids

    def margin(self, entity: WordEntity) -> float:
        """How many words lie between an entity and the nearest place where the window cuts its passage."""
        before = entity.words[0] - self.first_word if self.first_word > self.sentence[0] else inf
        after = self.stop_word - 1 - entity.words[-1] if self.stop_word < self.sentence[1] else inf
        return min(before, after)


def shift(entity: WordEntity, by: int) -> WordEntity:
    return WordEntity(tuple(word + by for word in entity.words), entity.label)


@dataclass(frozen=True, slots=True)
class CutText:
    """A text's words, as character spans, its windows, and the words within them that follow a blank line."""

    words: Sequence[Span]
    windows: list[Window]
    walls: Sequence[int] = ()

    def crosses_a_wall(self, entity: WordEntity) -> bool:
        return bisect_right(self.walls, entity.words[0]) != bisect_right(self.walls, entity.words[-1])

    def leaves_its_passage(self, entity: WordEntity) -> bool:
        first = self.windows[next(self.holders(entity._replace(words=entity.words[:1])))]
        return self.crosses_a_wall(entity) or first.sentence[1] <= entity.words[-1]

    def holders(self, entity: WordEntity) -> Iterator[int]:
        """The indices of the windows that hold the whole entity. None holds one that crosses a blank line."""
        if self.crosses_a_wall(entity):
            return
        index = bisect_right(self.windows, entity.words[0], key=lambda window: window.first_word) - 1
        while index >= 0 and self.windows[index].stop_word > entity.words[-1]:
            yield index
            index -= 1

    def gather(self, readings: Sequence[Reading]) -> dict[WordEntity, float | None]:
        """The text's entities and scores, from one reading a window.

        Where windows overlap, only the one with the widest margin around an entity has a say on it. So nothing is
        doubled, the half of an entity at a window's edge is dropped, and entities that nest or cross are all kept.
        """
        found = {}
        for index, (window, reading) in enumerate(zip(self.windows, readings, strict=True)):
            for local, score in reading.entities.items():
                entity = shift(local, window.first_word)
                if index == max(self.holders(entity), key=lambda each: self.windows[each].margin(entity), default=None):
                    found[entity] = score
        return found


def by_text(cuts: Sequence[CutText], readings: Iterable[T]) -> list[list[T]]:
    """The readings of all the texts' windows, in order, as a list for each text."""
    remaining = iter(readings)
    return [[next(remaining) for _ in cut.windows] for cut in cuts]


def read_by_text(
    cuts: Sequence[CutText],
    read: Callable[[list[Window]], Iterable[T]],
    batches: Callable[[list[int]], Iterable[list[int]]],
    map_batches: Callable[..., Iterable[Iterable[T]]] = map,
) -> list[list[T]]:
    """For each text, what `read` makes of each of its windows. `batches` groups their indices, given their lengths."""
    windows = [window for cut in cuts for window in cut.windows]
    groups = list(batches([len(window.input_ids) for window in windows]))
    found = map_batches(read, [[windows[index] for index in indices] for indices in groups])
    readings: dict[int, T] = {}
    for indices, own in zip(groups, found, strict=True):
        readings.update(zip(indices, own, strict=True))
    return by_text(cuts, (readings[index] for index in range(len(windows))))
