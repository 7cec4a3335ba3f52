"""Writes a window's entities as one sequence of outputs, and reads them back (the paper's algorithm 1).

An output is the end mark (0), a label (1 + its index), or a pointer (1 + the number of labels + a subword position).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from .entities import Span, consecutive_runs

END = 0
FIRST_LABEL = 1
PADDING = -100


class WordEntity(NamedTuple):
    """An entity as the model sees it: increasing word indices and a label's index."""

    words: tuple[int, ...]
    label: int

    @property
    def is_discontinuous(self) -> bool:
        return self.words[-1] - self.words[0] >= len(self.words)


@dataclass
class Reading:
    """What one sequence says.

    Attributes:
        entities: The valid entities with their scores, in the order written.
        invalid: How many were dropped: "E1" for pointers that are not whole words, "E2" for pointers that do not
            increase, "E3" for repeats. Constrained search gives none.
        truncated: Whether the sequence stops without the end mark.
        states: What attributes and relations are answered from, if they were asked for. An array.
    """

    entities: dict[WordEntity, float | None] = field(default_factory=dict)
    invalid: Counter[str] = field(default_factory=Counter)
    truncated: bool = True
    states: Any = None


def in_target_order(entities: Iterable[WordEntity]) -> list[WordEntity]:
    return sorted(set(entities), key=lambda entity: (entity.words[0], entity.words[-1], entity))


def subwords_of(word_ids: Sequence[int]) -> list[Span]:
    """Each word's range of positions, from each position's word or -1."""
    groups = (list(own) for word, own in groupby(range(len(word_ids)), key=word_ids.__getitem__) if word >= 0)
    return [(own[0], own[-1] + 1) for own in groups]


def pointers_of(words: Sequence[int], subwords: Sequence[Span], representation: str) -> list[int]:
    """The positions that stand for `words`. `subwords` has each word's range of positions, end exclusive."""
    if representation == "word":
        return [subwords[word][0] for word in words]
    if representation == "bpe":
        return [position for word in words for position in range(*subwords[word])]
    return [edge for first, stop in consecutive_runs(words) for edge in (subwords[first][0], subwords[stop - 1][1] - 1)]


def linearize(
    entities: Iterable[WordEntity], subwords: Sequence[Span], *, representation: str, num_labels: int
) -> list[int]:
    sequence = []
    for words, label in in_target_order(entities):
        sequence += [FIRST_LABEL + num_labels + position for position in pointers_of(words, subwords, representation)]
        sequence.append(FIRST_LABEL + label)
    return [*sequence, END]


def delinearize(
    sequence: Sequence[int],
    subwords: Sequence[Span],
    *,
    representation: str,
    num_labels: int,
    scores: Sequence[float] | None = None,
) -> Reading:
    """Collect pointers until a label closes the entity. An entity's score is the one at its label's step."""
    word_at = {position: word for word, positions in enumerate(subwords) for position in range(*positions)}
    reading = Reading()
    pointers: list[int] = []
    for step, output in enumerate(sequence):
        if output in (END, PADDING):
            reading.truncated = output == PADDING
            break
        if output >= FIRST_LABEL + num_labels:
            pointers.append(output - FIRST_LABEL - num_labels)
            continue
        words = _words_of(pointers, word_at, subwords, representation)
        pointers = []
        if isinstance(words, str):
            reading.invalid[words] += 1
        elif (entity := WordEntity(words, output - FIRST_LABEL)) in reading.entities:
            reading.invalid["E3"] += 1
        else:
            reading.entities[entity] = None if scores is None else scores[step]
    return reading


def _words_of(
    pointers: list[int], word_at: dict[int, int], subwords: Sequence[Span], representation: str
) -> tuple[int, ...] | str:
    """The words that `pointers` stand for, or the name of what is wrong with them."""
    if not pointers or any(position not in word_at for position in pointers):
        return "E1"
    words = [word_at[position] for position in pointers]
    if representation == "span":
        fragments = list(zip(words[::2], words[1::2], strict=False))
        if pointers != [edge for first, last in fragments for edge in (subwords[first][0], subwords[last][1] - 1)]:
            return "E1"
        if any(first > last for first, last in fragments):
            return "E2"
        words = [word for first, last in fragments for word in range(first, last + 1)]
    else:
        words = [word for word, position in zip(words, pointers, strict=True) if position == subwords[word][0]]
        if sorted(pointers) != sorted(pointers_of(words, subwords, representation)):
            return "E1"
    ordered = words if representation == "span" else pointers
    return "E2" if any(before >= after for before, after in pairwise(ordered)) else tuple(words)
