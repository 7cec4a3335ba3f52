"""Which entities may overlap, and the one rule that chooses among those that may not.

A kind of overlap is how two entities lie, and each one's label and shape:

    ["inside", "DNA", "contiguous", "protein", "contiguous"]    a DNA within a protein

They lie "inside" when the second holds all of the first, "same" when they cover the same text, and else "crossing".
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from .entities import Document, Entity, sort_entities

Overlap = tuple[str, ...]
Allowed = Iterable[Sequence[str]] | Callable[[Overlap], bool]  # the kinds, or a test of one
_USUAL = 0.02  # the share of a label's entities from which on they may lie inside or across each other


def overlap_of(one: Entity, other: Entity) -> Overlap | None:
    """None if they share no character."""
    shared = sum(max(0, min(b, d) - max(a, c)) for a, b in one.spans for c, d in other.spans)
    if not shared:
        return None
    (size, inner), (other_size, outer) = sorted((_size(each), _kind(each)) for each in (one, other))
    if shared == size < other_size:
        return ("inside", *inner, *outer)
    return ("same" if shared == other_size else "crossing", *min(inner, outer), *max(inner, outer))


def _size(entity: Entity) -> int:
    return sum(end - start for start, end in entity.spans)


def _kind(entity: Entity) -> tuple[str, str]:
    return entity.label, "discontinuous" if entity.is_discontinuous else "contiguous"


def _overlapping(entities: Sequence[Entity]) -> Iterator[tuple[Entity, Entity, Overlap]]:
    """Each pair that shares text. `entities` are ordered by their start."""
    reaching: list[Entity] = []
    for entity in entities:
        reaching = [each for each in reaching if each.end > entity.start]
        yield from ((each, entity, kind) for each in reaching if (kind := overlap_of(each, entity)))
        reaching.append(entity)


def overlaps_in(documents: Iterable[Document]) -> set[Overlap]:
    """The kinds that the documents have, but for rare ones that look like two guesses at one entity."""
    kinds, labels = Counter[Overlap](), Counter[str]()
    for document in documents:
        kinds.update(kind for *_, kind in _overlapping(sort_entities(document.entities)))
        labels.update(entity.label for entity in document.entities)
    rivals = (kind for kind in kinds if kind[1] == kind[3] and not suits_any_labels(kind))
    return kinds.keys() - {kind for kind in rivals if kinds[kind] < _USUAL * labels[kind[1]]}


def suits_any_labels(kind: Overlap) -> bool:
    """An open model's rule: an entity may lie in one of another label, and a discontinuous one may share words."""
    how, label, shape, other_label, other_shape = kind
    return label != other_label if how == "inside" else how == "crossing" and "discontinuous" in (shape, other_shape)


def select(entities: Iterable[Entity], allowed: Allowed) -> tuple[Entity, ...]:
    """From the highest score down, keep each entity that overlaps those kept so far only in the allowed ways."""
    is_allowed = allowed if callable(allowed) else set(map(tuple, allowed)).__contains__
    ordered = sort_entities(entities)
    rivals: dict[Entity, list[Entity]] = {entity: [] for entity in ordered}
    for one, other, kind in _overlapping(ordered):
        if not is_allowed(kind):
            rivals[one].append(other)
            rivals[other].append(one)
    kept: set[Entity] = set()
    for entity in sorted(ordered, key=lambda each: -(each.score or 0.0)):
        if kept.isdisjoint(rivals[entity]):
            kept.add(entity)
    return tuple(entity for entity in ordered if entity in kept)
