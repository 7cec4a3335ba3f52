"""Gives a document's entities the attributes and relations that were asked for, from its windows' states."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from .asking import Asked, Column, columns_of
from .entities import Document, Entity, Relation, sort_entities
from .indexing import Array, sigmoid
from .labels import as_known
from .questions import questions_of
from .windows import CutText

# An open model doubts a relation that it has not learned under that name. Chosen on dev sets.
_LEAST_NAMED, _SURE = 0.25, 0.5


class Answering:
    """`model` is in torch or in ONNX Runtime. `reach` is the most subwords that a relation reaches over."""

    def __init__(self, model: Any, asked: Asked, reach: int) -> None:
        config = model.config
        self._model, self._asked, self._reach, self._vectors = model, asked, reach, None
        if config.is_open:
            texts = [column.text(asked.descriptions) for column in asked.columns.values()]
            self._vectors = model.read_labels(ordered := sorted(set(texts)))
            self._numbers = dict(zip(asked.columns, map(ordered.index, texts), strict=True))
        else:
            own = columns_of(config.attributes, config.relations)
            self._numbers = {column: own.index(known) for column, known in asked.columns.items()}
        learned = {own.name for own, known in asked.columns.items() if known.name in (config.relations or ())}
        self._least = {name: _SURE if name in learned else _LEAST_NAMED for name in asked.relations}
        labels = {} if config.is_open else {label: number for number, label in enumerate(config.labels)}
        self._label_number: Callable[[str], int] = cache(lambda label: labels.get(as_known(label, labels), -1))
        self._relations_between = cache(self._find_relations)

    def _find_relations(self, one: str, other: str) -> list[tuple[str, int]]:
        """Those that may lead from the one label to the other, each with its column's number."""

        def fits(label: str, end: str, name: str) -> bool:
            # A closed model's own pairs say nothing of a given entity whose label it never saw.
            is_learned = self._asked.relations[name] is (self._model.config.relations or {}).get(name)
            is_strange = is_learned and not self._model.config.is_open and self._label_number(label) < 0
            return is_strange or label.casefold() == end.casefold()

        return [
            (name, self._numbers[Column(name, None)])
            for name, pairs in self._asked.relations.items()
            if not pairs or any(fits(one, a, name) and fits(other, b, name) for a, b in pairs)
        ]

    def _may_join(self, one: Entity, other: Entity) -> bool:
        return bool(self._relations_between(one.label, other.label) or self._relations_between(other.label, one.label))

    def __call__(self, document: Document, cut: CutText, states: Sequence[Array]) -> Document:
        """What a given entity says under other names stays."""
        asked, entities = self._asked, sort_entities(document.entities)
        may_join = self._may_join if asked.relations else None
        attributes: dict[int, dict[str, bool | str]] = defaultdict(lambda: dict.fromkeys(asked.attributes, False))
        relations: dict[int, list[tuple[int, str, float]]] = defaultdict(list)
        questions = questions_of(cut, entities, self._reach, singles=bool(asked.attributes), may_join=may_join)
        for index, own in questions.items():
            singles, pairs = self._model.answer(states[index], own.inputs(self._label_number), self._vectors)
            for entity, logits in zip(own.singles, singles.tolist(), strict=False):
                attributes[entity] = {name: self._value(name, logits) for name in asked.attributes}
            chances = sigmoid(pairs[: len(own.pairs)])
            for pair, direction in np.argwhere((chances > _LEAST_NAMED).any(axis=2)).tolist():
                one, other = own.pairs[pair][direction], own.pairs[pair][1 - direction]
                for name, number in self._relations_between(entities[one].label, entities[other].label):
                    if (chance := float(chances[pair, direction, number])) > self._least[name]:
                        relations[one].append((other, name, chance))

        drop_outdone(relations)

        def answered(number: int, entity: Entity) -> Entity:
            if asked.attributes:
                entity = replace(entity, attributes={**(entity.attributes or {}), **attributes[number]})
            if asked.relations:
                kept = (each for each in entity.relations or () if each.label not in asked.relations)
                found = (Relation(name, entities[to].bare(), score) for to, name, score in sorted(relations[number]))
                entity = replace(entity, relations=(*kept, *found))
            return entity

        return replace(document, entities=tuple(answered(number, each) for number, each in enumerate(entities)))

    def _value(self, name: str, logits: Sequence[float]) -> bool | str:
        values = {value: logits[self._numbers[Column(name, value)]] for value in self._asked.attributes[name]}
        best = max(values, key=values.__getitem__)
        return best if values[best] > 0 else False


def drop_outdone(relations: dict[int, list[tuple[int, str, float]]]) -> None:
    """A doubtful relation stays only if neither of its entities has a likelier one in that role."""
    best: dict[tuple[int | None, str, int | None], float] = defaultdict(float)
    for one, own in relations.items():
        for other, name, chance in own:
            for role in ((one, name, None), (None, name, other)):
                best[role] = max(best[role], chance)
    for one, own in relations.items():
        own[:] = [
            (other, name, chance)
            for other, name, chance in own
            if chance > _SURE or chance == max(best[one, name, None], best[None, name, other])
        ]
