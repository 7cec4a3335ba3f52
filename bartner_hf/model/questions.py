"""Where each question about a text's entities is asked, and its arrays. Training, torch and ONNX Runtime share it.

Each is asked once, in the window that shows the most around it. A pair reaches over no more subwords than two windows
share, so some window holds it wherever the text was cut.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

import numpy as np

from .entities import Entity
from .windows import CutText, Window

Words = tuple[int, ...]

NEIGHBOURS = 32  # an entity is paired with at most so many of those that follow it
# A distance in subwords is told apart up to each of these.
_STEPS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64])
DISTANCES = len(_STEPS) + 2  # the first is for two entities that overlap
PLACES = 2 * len(_STEPS) + 4  # in the entity, in a gap of it, and each distance before it and after it
_BEFORE_OVER_AFTER = 3  # a heading or a denial mostly stands before what it is about


class QuestionInputs(NamedTuple):
    """Arrays, or tensors, for one window."""

    firsts: Any  # each entity's first subword
    lasts: Any
    shares: Any  # (entities, subwords): the weights of its mean
    places: Any  # (entities, subwords): where each lies, seen from the entity
    labels: Any  # its label's number, or -1
    pairs: Any  # (pairs, 2): the earlier entity and the later one
    distances: Any


@dataclass
class Questions:
    """One window's: the entities whose attributes are asked there, and the pairs. Both are places in `entities`."""

    window: Window
    entities: Sequence[Entity]
    words: Sequence[Words]
    singles: list[int] = field(default_factory=list)
    pairs: list[tuple[int, int]] = field(default_factory=list)

    def inputs(self, label_number: Callable[[str], int]) -> QuestionInputs:
        """Its rows begin with `singles`. A window without a pair gets one all the same, so that no array is empty."""
        shown = list(dict.fromkeys([*self.singles, *(each for pair in self.pairs for each in pair)]))
        rows, window = {entity: row for row, entity in enumerate(shown)}, self.window
        inside = np.zeros((len(shown), len(window.input_ids)), bool)
        for row, entity in enumerate(shown):
            for word in self.words[entity]:
                if word < window.stop_word:  # a given entity may be longer than any window
                    inside[row, slice(*window.subwords[word - window.first_word])] = True
        positions = np.arange(inside.shape[1])
        firsts, lasts = inside.argmax(axis=1), positions[-1] - inside[:, ::-1].argmax(axis=1)
        before, after = firsts[:, None] - positions, positions - lasts[:, None]
        outside = 2 + 2 * _STEPS.searchsorted(np.maximum(before, after)) + (after > 0)
        pairs = np.array([(rows[one], rows[other]) for one, other in self.pairs] or [(0, 0)], np.int64)
        apart = firsts[pairs[:, 1]] - lasts[pairs[:, 0]]
        return QuestionInputs(
            firsts,
            lasts,
            (inside / inside.sum(axis=1, keepdims=True)).astype(np.float32),
            np.where((before > 0) | (after > 0), outside, ~inside),
            np.array([label_number(self.entities[each].label) for each in shown], np.int64),
            pairs,
            np.where(apart > 0, 1 + _STEPS.searchsorted(apart), 0),
        )


def questions_of(
    cut: CutText,
    entities: Sequence[Entity],
    reach: int,
    *,
    singles: bool = True,
    may_join: Callable[[Entity, Entity], bool] | None = lambda one, other: True,
) -> dict[int, Questions]:
    """By the window's index. `entities` are sorted. `may_join` is given the earlier of a pair, then the later."""
    if not cut.windows:
        return {}
    words = [_words_under(cut, entity) for entity in entities]
    asked: dict[int, Questions] = defaultdict(lambda: Questions(cut.windows[0], entities, words))
    for one, own in enumerate(words):
        holders = list(_holders(cut, own[0]))
        if singles:
            asked[_best(cut, holders, own[0], own[-1])].singles.append(one)
        for other in range(one + 1, min(one + 1 + NEIGHBOURS, len(words))) if may_join else ():
            if words[other][0] > own[0] + reach:
                break
            last = max(own[-1], words[other][-1])
            if may_join and may_join(entities[one], entities[other]):
                window = cut.windows[index := _best(cut, holders, own[0], last)]
                if last < window.stop_word and _subwords_over(window, own[0], last) <= reach:
                    asked[index].pairs.append((one, other))
    for index, questions in asked.items():
        questions.window = cut.windows[index]
    return dict(asked)


def out_of_reach(cut: CutText, entities: Sequence[Entity], reach: int) -> int:
    """How many of the entities' relations join two that are never asked about together."""
    asked = questions_of(cut, entities, reach, singles=False).values()
    pairs = {frozenset((entities[one], entities[other])) for questions in asked for one, other in questions.pairs}
    return sum(frozenset((entity, each.to)) not in pairs for entity in entities for each in entity.relations or ())


def _words_under(cut: CutText, entity: Entity) -> Words:
    """A given entity may start or end inside a word, or cover none: then it stands for the next one."""
    under: dict[int, None] = {}
    for start, end in entity.spans:
        first = min(bisect_right(cut.words, start, key=lambda word: word[1]), len(cut.words) - 1)
        under |= dict.fromkeys(range(first, max(first + 1, bisect_left(cut.words, end, key=lambda word: word[0]))))
    return tuple(under)


def _holders(cut: CutText, word: int) -> Iterator[int]:
    index = bisect_right(cut.windows, word, key=lambda window: window.first_word) - 1
    while index >= 0 and cut.windows[index].stop_word > word:
        yield index
        index -= 1


def _subwords_over(window: Window, first: int, last: int) -> int:
    return window.subwords[last - window.first_word][1] - window.subwords[first - window.first_word][0]


def _best(cut: CutText, holders: Sequence[int], first: int, last: int) -> int:
    def margin(index: int) -> float:
        window = cut.windows[index]
        before = first - window.first_word if window.first_word > window.sentence[0] else inf
        after = window.stop_word - 1 - last if window.stop_word < window.sentence[1] else inf
        return min(before / _BEFORE_OVER_AFTER, after)

    return holders[0] if len(holders) == 1 else max(holders, key=margin)
