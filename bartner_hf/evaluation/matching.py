"""Pairs the gold and predicted entities of one text, one to one."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from ..model.entities import Entity, Span, sort_entities

EntityPair = tuple[Entity, Entity]


@dataclass(frozen=True, slots=True)
class Matching:
    """Pairs of a gold and a predicted entity, and the entities of each side that are in no pair."""

    pairs: list[EntityPair]
    missed: list[Entity]
    spurious: list[Entity]


def match_exactly(gold: Iterable[Entity], predicted: Iterable[Entity]) -> Matching:
    """Pair equal entities. The leftovers are sorted, so that no later step depends on the order of the input."""
    wanted, found = sort_entities(gold), sort_entities(predicted)
    # An equal entity may differ in its score, so the predicted one has to be looked up.
    by_value = {entity: entity for entity in found}
    return _leave_rest(wanted, found, [(entity, by_value[entity]) for entity in wanted if entity in by_value])


def match_fragments(rest: Matching) -> Matching:
    """Pair the leftovers that have the same fragments, whatever their labels."""
    waiting: dict[tuple[Span, ...], deque[Entity]] = defaultdict(deque)
    for entity in rest.spurious:
        waiting[entity.spans].append(entity)
    pairs = [(entity, waiting[entity.spans].popleft()) for entity in rest.missed if waiting[entity.spans]]
    return _leave_rest(rest.missed, rest.spurious, pairs)


def match_overlaps(rest: Matching, *, same_label: bool) -> Matching:
    """Pair as many as possible of the leftovers that share a character. The gap between fragments does not count."""
    edges = np.fromiter(_overlapping(rest.missed, rest.spurious, same_label), dtype=(np.int32, 2))
    if not len(edges):
        return Matching([], rest.missed, rest.spurious)
    from scipy.sparse import csr_array  # here, as it would add a third to the start of every command
    from scipy.sparse.csgraph import maximum_bipartite_matching

    # A greedy choice is not enough once entities nest or have gaps.
    partners = maximum_bipartite_matching(csr_array((np.ones(len(edges), bool), tuple(edges.T))), perm_type="column")
    pairs = [(rest.missed[wanted], rest.spurious[found]) for wanted, found in enumerate(partners) if found >= 0]
    return _leave_rest(rest.missed, rest.spurious, pairs)


def _leave_rest(gold: Sequence[Entity], predicted: Sequence[Entity], pairs: list[EntityPair]) -> Matching:
    paired_gold, paired_predicted = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    return Matching(
        pairs,
        [entity for entity in gold if entity not in paired_gold],
        [entity for entity in predicted if entity not in paired_predicted],
    )


def _overlapping(gold: Sequence[Entity], predicted: Sequence[Entity], same_label: bool) -> Iterator[tuple[int, int]]:
    """Indices of gold and predicted entities whose fragments overlap, in one sweep over the text."""
    fragments = sorted(
        (start, end, side, index, entity.label if same_label else "")
        for side, entities in enumerate((gold, predicted))
        for index, entity in enumerate(entities)
        for start, end in entity.spans
    )
    open_fragments: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for start, end, side, index, group in fragments:
        others = open_fragments[group, 1 - side]
        while others and others[0][0] <= start:
            heappop(others)
        for _, other in others:
            yield (other, index) if side else (index, other)
        heappush(open_fragments[group, side], (end, index))
