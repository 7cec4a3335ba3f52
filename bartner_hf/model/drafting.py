"""Drafts a window's candidates, of every shape, from what the span scorer says of its runs of words.

A contiguous candidate is a run. A discontinuous one is an envelope, from its first word to its last, with one or more
gaps cut out of it. Its parts are that envelope, the gaps and the fragments. Its probability lies between their
geometric mean and the least of them, since one part that fails is enough to make it wrong.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from statistics import geometric_mean
from typing import NamedTuple

from .entities import Span
from .linearization import WordEntity

# What a run may be. A gap's run reaches from the last word of one fragment to the first word of the next.
WHOLE, ENVELOPE, GAP, FRAGMENT = KINDS = range(4)
# A run with a lower probability counts as having this one, and starts no candidate.
FLOOR = 0.001
LEAST_DRAFT = 0.01
# These keep the cost linear in a window's words, whatever the scorer says.
_GAPS_IN_ENVELOPE = 6
_CANDIDATES_PER_WORD = 4


class Run(NamedTuple):
    first: int
    last: int
    label: int
    kind: int


def runs_of(entity: WordEntity) -> list[Run]:
    """What the scorer should say for this entity to be drafted."""
    (first, *_), last, label = entity.words, entity.words[-1], entity.label
    gaps = [(a, b) for a, b in zip(entity.words, entity.words[1:], strict=False) if b > a + 1]
    return _parts(first, last, label, gaps) if gaps else [Run(first, last, label, WHOLE)]


def _fragments(first: int, last: int, gaps: Sequence[Span]) -> list[Span]:
    edges = [first, *(edge for gap in gaps for edge in gap), last]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _parts(first: int, last: int, label: int, gaps: Sequence[Span]) -> list[Run]:
    fragments = [Run(a, b, label, FRAGMENT) for a, b in _fragments(first, last, gaps)]
    return [Run(first, last, label, ENVELOPE), *(Run(a, b, label, GAP) for a, b in gaps), *fragments]


def draft(runs: Mapping[Run, float], num_words: int) -> dict[WordEntity, float]:
    """The likeliest candidates with their probabilities. `runs` has those above `FLOOR`."""
    most = _CANDIDATES_PER_WORD * (num_words + 4)
    gaps_from: dict[tuple[int, int], list[Run]] = defaultdict(list)
    for run in runs:
        if run.kind == GAP and run.last > run.first + 1:
            gaps_from[run.first, run.label].append(run)

    def likeliest(some: Iterable[Run], count: int) -> list[Run]:
        return nlargest(count, some, key=runs.__getitem__)

    found = {}
    for run in likeliest((each for each in runs if each.kind == WHOLE), most):
        found[WordEntity(tuple(range(run.first, run.last + 1)), run.label)] = runs[run]
    for first, last, label, _ in likeliest((each for each in runs if each.kind == ENVELOPE), most):
        inside = (gap for word in range(first, last) for gap in gaps_from.get((word, label), ()) if gap.last <= last)
        for gaps in _chains(sorted(gap[:2] for gap in likeliest(inside, _GAPS_IN_ENVELOPE))):
            words = tuple(word for a, b in _fragments(first, last, gaps) for word in range(a, b + 1))
            parts = [runs.get(part, FLOOR) for part in _parts(first, last, label, gaps)]
            found[WordEntity(words, label)] = (geometric_mean(parts) * min(parts)) ** 0.5
    return {each: found[each] for each in nlargest(most, found, key=found.__getitem__) if found[each] >= LEAST_DRAFT}


def _chains(gaps: Sequence[Span]) -> Iterator[list[Span]]:
    """Every choice of one or more of the sorted gaps in which each ends before the next begins."""
    for index, gap in enumerate(gaps):
        yield [gap]
        for rest in _chains([later for later in gaps[index + 1 :] if later[0] >= gap[1]]):
            yield [gap, *rest]
