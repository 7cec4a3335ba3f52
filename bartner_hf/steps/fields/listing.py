"""A row for each entity of one field, such as each drug, with the answers that belong to it."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...model.entities import Entity, Relation
from .choosing import Answer, apart, as_entity, choose, weighed
from .search import Search
from .words import NAMES

# These say whose document it is, and stand in every row unless the rows have their own.
_SHARED_KINDS = (*NAMES, "identifier", "address", "email", "phone")
_BEFORE = 4  # words before a row's entity count as this much further off than words after it


def listed_entities(
    rows: Search, others: Sequence[Search], learned: Mapping[str, Mapping[str, float]]
) -> Iterator[Entity]:
    heads = _good(rows, learned)
    beside: list[list[Entity]] = [[] for _ in heads]
    for search in others:
        owned: dict[int, list[tuple[float, Answer]]] = defaultdict(list)
        is_shared = search.field.kind in _SHARED_KINDS
        for answer, (index, distance) in _owners(search, heads, _good(search, learned)):
            owned[index].append((distance, answer))
        shared = choose(search, learned.get(search.field.name, {})) if not owned or is_shared else []
        shared = [each for each in shared if is_shared or search.layout.lead(each.start).rstrip().endswith(":")]
        if is_shared and len({answer.mention.key for own in owned.values() for _, answer in own}) > 1:
            shared = []
        for index, entities in enumerate(beside):
            nearest = sorted(owned[index], key=lambda each: each[0])[: None if search.field.is_list else 1]
            entities += [_entity(search, answer) for _, answer in nearest] or shared
    for head, entities in zip(heads, beside, strict=True):
        yield replace(_entity(rows, head), relations=tuple(Relation(each.label, each.bare()) for each in entities))
        yield from entities


def _entity(search: Search, answer: Answer) -> Entity:
    return as_entity(search, answer.mention, 1 / (1 + math.exp(-answer.odds)))


def _good(search: Search, learned: Mapping[str, Mapping[str, float]]) -> list[Answer]:
    """Every mention that would do, in the order of the text."""
    answers = weighed(search, learned.get(search.field.name, {}), each_alone=True)
    best_first = sorted((each for each in answers if each.odds > 0), key=lambda each: -each.odds)
    return sorted(apart(best_first), key=lambda each: each.mention.span)


def _owners(
    search: Search, heads: Sequence[Answer], answers: Sequence[Answer]
) -> Iterator[tuple[Answer, tuple[int, float]]]:
    """The row that each answer belongs to, and how far off it is.

    A relation that the model found decides. Else it is the nearest in its sentence, or in a list or table its line.
    """
    layout, starts = search.layout, [head.mention.span[0] for head in heads]
    related = defaultdict(list)
    for index, head in enumerate(heads):
        for relation in (head.mention.entity and head.mention.entity.relations) or ():
            related[relation.to].append((index, -(relation.score or 1.0)))
    for answer in answers:
        marked = search.marks.over(search.all_labels, answer.mention.span)
        if owners := dict(owner for entity, _ in marked for owner in related.get(entity, ())):
            yield from ((answer, owner) for owner in owners.items())
            continue
        (start, end), (first, last) = answer.mention.span, layout.sentence(answer.mention.span)
        near: list[tuple[int, float]] = []
        after = bisect_right(starts, start)
        if after and starts[after - 1] >= first and heads[after - 1].mention.span != answer.mention.span:
            near.append((after - 1, _distance(layout.text[heads[after - 1].mention.span[1] : start])))
        if after < len(starts) and starts[after] < last:
            gap = layout.text[end : starts[after]]
            near.append((after, 0.5 if gap.strip() == "of" else _BEFORE + _distance(gap) * 2))
        if near:
            yield answer, min(near, key=lambda each: each[1])


def _distance(gap: str) -> int:
    """In words. A comma or an "and" is as much as several."""
    words = gap.split()
    return len(words) + 4 * (gap.count(",") + gap.count(";") + words.count("and"))
