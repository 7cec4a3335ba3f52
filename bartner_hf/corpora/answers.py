"""Makes one document of each task, where an annotation tool saved a record for each answer to it."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..model.entities import Document, sort_entities
from .reading import ReadState


@dataclass(frozen=True)
class Answer:
    """Of answers that have a time, the newest counts. Those without one add up."""

    task: Hashable
    document: Document
    time: float | None = None


def one_for_each_task(read: Iterable[Any], reading: ReadState) -> Iterator[Any]:
    """A task's answers may lie far apart, so all that follows the first answer is held until the end."""
    held: dict[Hashable, list[Answer]] = {}
    for item in read:
        if isinstance(item, Answer):
            answers = held.setdefault((item.task, item.document.text), [])
            answers.append(item)
            how = "merged" if item.time is None else "read from the newest"
            reading.note(f"tasks with several annotations, {how}", len(answers) == 2)
        elif held:
            held[len(held)] = [Answer(None, item)]
        else:
            yield item
    for answers in held.values():
        if answers[0].time is None:
            entities = sort_entities(entity for answer in answers for entity in answer.document.entities)
            yield replace(answers[0].document, entities=entities)
        else:
            yield max(reversed(answers), key=lambda answer: answer.time or 0).document
