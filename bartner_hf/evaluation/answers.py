"""Scores what is said about entities: their attributes, their relations and their links."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ..model.entities import Entity
from .alignment import DocumentPair
from .counts import Counts, counts_by_group

Sides = tuple[Sequence[Entity], Sequence[Entity]]

_BETWEEN_IDS = re.compile(r"\||(?<=\w)\+(?=\w)")  # D001|D002 and D001+D002 are two ids each, but C++ is one


def score_answers(pairs: Sequence[DocumentPair], *, given: bool) -> dict[str, Any]:
    """A section for each kind that the gold has. With `given`, only the entities that both sides have count."""
    sides: list[Sides] = [(wanted.entities, found.entities) for wanted, found in pairs]
    if given:
        sides = [(_among(wanted, found), _among(found, wanted)) for wanted, found in sides]
    gold, report = [entity for wanted, _ in pairs for entity in wanted.entities], {}
    if any(entity.attributes for entity in gold):
        report["attributes"] = _by_name(sides, _attributes)
    if any(entity.relations for entity in gold):
        report["relations"] = _by_name(sides, _relations)
    if any(entity.link for entity in gold):
        report["links"] = _links(sides)
    return report


def _among(entities: Sequence[Entity], others: Sequence[Entity]) -> list[Entity]:
    return list(filter(set(others).__contains__, entities))


def _attributes(entities: Sequence[Entity]) -> dict[Any, str]:
    """An attribute that is false, or absent, is no claim: only the others can be right, spurious or missed."""
    claims = ((entity, *each) for entity in entities for each in (entity.attributes or {}).items())
    return {
        (entity, name, value): name if value is True else f"{name}={value}" for entity, name, value in claims if value
    }


def _relations(entities: Sequence[Entity]) -> dict[Any, str]:
    scored = set(entities)
    return {(entity, each): each.label for entity in entities for each in entity.relations or () if each.to in scored}


def _by_name(sides: Sequence[Sides], claims: Callable[[Sequence[Entity]], dict[Any, str]]) -> dict[str, Any]:
    counts = counts_by_group((claims(wanted), claims(found)) for wanted, found in sides)
    return sum(counts.values(), Counts()).to_row() | {
        "per_label": {name: each.to_row() for name, each in counts.items()}
    }


def _ids(entity: Entity) -> set[str]:
    return {each.strip() for each in _BETWEEN_IDS.split(entity.link.id)} if entity.link and entity.link.id else set()


def _links(sides: Sequence[Sides]) -> dict[str, Any]:
    """A gold entity with no `link` at all was not looked up by its annotator, so no link of it is judged."""
    right = linked = wanted_links = judged = rightly_null = 0
    for wanted, found in sides:
        gold = {entity: entity for entity in wanted}
        wanted_links += sum(bool(_ids(entity)) for entity in wanted)
        for entity in found:
            if entity not in gold:
                linked += bool(_ids(entity))
            elif gold[entity].link:
                ids, own = _ids(gold[entity]), _ids(entity)
                judged += 1
                linked += bool(own)
                right += bool(ids & own)
                rightly_null += not ids and not own
    accuracy = (right + rightly_null) / judged if judged else 0.0
    return Counts(right, linked - right, wanted_links - right).to_row() | {"accuracy": accuracy, "judged": judged}
