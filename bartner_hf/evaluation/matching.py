"""Pairs the gold and predicted entities of one text, one to one."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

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
    group_of: Callable[[Entity], str] = (lambda entity: entity.label) if same_label else (lambda _: "")
    candidates: dict[int, list[int]] = defaultdict(list)
    for wanted, found in _overlapping(rest.missed, rest.spurious, group_of):
        candidates[wanted].append(found)
    pairs = [(rest.missed[wanted], rest.spurious[found]) for wanted, found in _maximum_matching(candidates).items()]
    return _leave_rest(rest.missed, rest.spurious, pairs)


def _leave_rest(gold: Sequence[Entity], predicted: Sequence[Entity], pairs: list[EntityPair]) -> Matching:
    paired_gold, paired_predicted = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    return Matching(
        pairs,
        [entity for entity in gold if entity not in paired_gold],
        [entity for entity in predicted if entity not in paired_predicted],
    )


def _overlapping(
    gold: Sequence[Entity], predicted: Sequence[Entity], group_of: Callable[[Entity], str]
) -> Iterator[tuple[int, int]]:
    """Indices of gold and predicted entities of one group whose fragments overlap, in one sweep over the text."""
    fragments = sorted(
        (start, end, side, index, group_of(entity))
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


def _maximum_matching(candidates: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """A largest one-to-one choice among each key's candidates, by augmenting paths. Greedy choice is not enough once
    entities nest or have gaps."""
    chosen: dict[int, int] = {}
    chosen_by: dict[int, int] = {}
    # What a failed search reached can never lead to a free candidate. Skipping it keeps long chains linear.
    exhausted: set[int] = set()
    for root in candidates:
        reached_from: dict[int, int] = {}
        queue = deque([root])
        free = None
        while queue and free is None:
            key = queue.popleft()
            for candidate in candidates[key]:
                if candidate not in reached_from and candidate not in exhausted:
                    reached_from[candidate] = key
                    if candidate not in chosen_by:
                        free = candidate
                        break
                    queue.append(chosen_by[candidate])
        if free is None:
            exhausted.update(reached_from)
        while free is not None:
            key = reached_from[free]
            released = chosen.get(key)
            chosen[key], chosen_by[free] = free, key
            free = released
    return chosen
