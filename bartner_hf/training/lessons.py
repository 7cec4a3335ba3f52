"""What a corpus teaches about attributes and relations. It says nothing of a name that it does not use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import torch

from ..model.asking import Column, columns_of
from ..model.entities import Document, changed_entities
from ..model.errors import warn
from ..model.questions import Questions, questions_of
from ..model.windows import CutText

_MOST_VALUES = 50  # an attribute with more holds notes or codes, not a choice


class Names(NamedTuple):
    """As a model's config has them: each attribute with its values, and each relation with the labels that it joins."""

    attributes: dict[str, list[bool | str]]
    relations: dict[str, list[list[str]]]


def names_in(documents: Iterable[Document]) -> Names:
    values, pairs = defaultdict(set), defaultdict(set)
    for document in documents:
        present = set(document.entities)
        for entity in document.entities:
            for name, value in (entity.attributes or {}).items():
                if value is not False:
                    values[name].add(value)
            for relation in entity.relations or ():
                if relation.to in present:
                    pairs[relation.label].add((entity.label, relation.to.label))
    for name in [name for name, own in values.items() if len(own) > _MOST_VALUES]:
        cause = f"the attribute {name[:100]!r} has {len(values.pop(name)):,} different values"
        warn(f"{cause}, and is not learned: the most is {_MOST_VALUES}")
    return Names(
        {name: sorted(values[name], key=str) for name in sorted(values)},
        {name: list(map(list, sorted(pairs[name]))) for name in sorted(pairs)},
    )


class Lesson(NamedTuple):
    """One window's questions, and the columns that their corpus can answer."""

    questions: Questions
    columns: Sequence[Column]

    def tensors(self, numbers: Mapping[Column, int], labels: Mapping[str, int]) -> dict[str, Any]:
        """The head's inputs, and its right answers: 1 for yes, 0 for no, and -1 where nobody knows."""
        questions, entities = self.questions, self.questions.entities
        inputs = questions.inputs(lambda label: labels.get(label, -1))
        singles = torch.full((len(inputs.firsts), len(numbers)), -1.0)
        pairs = torch.full((len(inputs.pairs), 2, len(numbers)), -1.0)
        known = {each: numbers[each] for each in self.columns if each in numbers}
        singles[: len(questions.singles), [number for each, number in known.items() if each.value is not None]] = 0
        pairs[: len(questions.pairs), :, [number for each, number in known.items() if each.value is None]] = 0
        for row, entity in enumerate(questions.singles):
            for column in known.keys() & (entities[entity].attributes or {}).items():
                singles[row, known[Column(*column)]] = 1
        for row, pair in enumerate(questions.pairs):
            for direction, (one, other) in enumerate((pair, pair[::-1])):
                for each in entities[one].relations or ():
                    if each.to == entities[other] and Column(each.label, None) in known:
                        pairs[row, direction, known[Column(each.label, None)]] = 1
        return {"inputs": list(map(torch.from_numpy, inputs)), "attributes": singles, "relations": pairs}


class Curriculum(NamedTuple):
    """An open model sees no entity's label, so a mention that has several is one entity to it."""

    names: Names
    is_open: bool

    def lessons(self, document: Document, cut: CutText, reach: int) -> dict[int, Lesson]:
        """By the window's index."""
        entities = changed_entities(document.entities, lambda each: replace(each, label="") if self.is_open else each)
        settings: Any = {"singles": bool(self.names.attributes)} | ({} if self.names.relations else {"may_join": None})
        columns = columns_of(*self.names)
        return {index: Lesson(own, columns) for index, own in questions_of(cut, entities, reach, **settings).items()}


def curriculum_of(documents: Iterable[Document], *, is_open: bool) -> Curriculum | None:
    return Curriculum(names, is_open) if any(names := names_in(documents)) else None


def make_ready(model: Any, documents: Iterable[Document]) -> None:
    """Give the model the documents' attributes and relations. Of several corpora, none are what a call gets unasked."""
    if not any(names := names_in(documents)):
        return
    config, names = model.config, Names({}, {}) if hasattr(documents, "parts") else names
    if not hasattr(model, "peft_config"):
        model.set_questions(*names)
    elif not config.answers or {*columns_of(*names)} - {*columns_of(config.attributes, config.relations)}:
        advice = "call the model's set_questions before you add the adapter"
        warn(f"the corpus's attributes and relations are not learned: {advice}")
