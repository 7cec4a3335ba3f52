"""Teaches one model from the mean scores of others, on the training texts and on unlabelled ones.

A taught document holds the chance of each entity, and an epoch shows the entity with that chance. Over the epochs, the
scorer's and the verifier's cross-entropy is then the one against the scores themselves.
"""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log
from random import Random
from typing import Any

from tqdm.auto import tqdm

from ..files.batches import batched
from ..inference.inputs import Input
from ..loading.pipelines import load_pipeline
from ..model.entities import Document, Entity, sort_entities
from ..model.errors import BartNerError, warn
from ..model.settings import PointerOptions
from .settings import Recipe

Chances = dict[Entity, float]

_BATCH_CHARACTERS = 50_000
_CUT_OFF = PointerOptions.least_verified  # the student's, at first. Each teacher's threshold is brought to it.
_TEACHERS_SHARE = 0.3  # on a training text. It is below the cut-off, so that teachers never outvote the gold.
_CHANCES = "bartner_chances"


def is_taught(document: Document) -> bool:
    return _CHANCES in document.extra


def drawn(document: Document, random: Random) -> Document:
    if not is_taught(document):
        return document
    kept = (entity for entity, chance in document.extra[_CHANCES].items() if random.random() < chance)
    return replace(document, entities=sort_entities(kept))


def taught(recipe: Recipe, gold: Mapping[str, list[Document]], read_options: Mapping[str, Any]) -> list[Document]:
    """Train and the unlabelled texts, for the recipe's labels, or else the gold's, or else the teachers' own."""
    train, unlabelled = gold.get("train", []), _unlabelled(recipe.unlabelled, gold, read_options)
    labels = recipe.labels or sorted({entity.label for each in train for entity in each.entities}) or None
    means = _mean_scores(recipe.teachers, [*train, *unlabelled], labels)
    documents = []
    for document, mean in zip(train, means, strict=False):
        chances = {entity: 1 - _TEACHERS_SHARE * (1 - mean.pop(entity, 0)) for entity in document.entities}
        chances |= {entity: _TEACHERS_SHARE * score for entity, score in mean.items()}
        documents.append(replace(document, extra={_CHANCES: chances}))
    for document, mean in zip(unlabelled, means[len(train) :], strict=True):
        likely = sort_entities(entity for entity, score in mean.items() if score >= _CUT_OFF)
        documents.append(replace(document, entities=likely, extra={_CHANCES: mean}))
    if recipe.unlabelled:
        if not (count := sum(len(each.entities) for each in documents[len(train) :])):
            raise BartNerError(f"{recipe.unlabelled}: the teachers find no entity to learn from")
        print(f"the teachers found {count:,} entities in {len(unlabelled):,} unlabelled document(s)", file=sys.stderr)
    return documents


def _unlabelled(path: str | None, gold: Mapping[str, list[Document]], options: Mapping[str, Any]) -> list[Document]:
    """Read as `bartner tag` reads its input, less the texts of any split, however they are spaced."""
    texts = list(Input(path, options={"encoding": options.get("encoding")}).documents()) if path else []
    known = {"".join(each.text.split()) for own in gold.values() for each in own}
    documents = [each for each in texts if "".join(each.text.split()) not in known]
    if left_out := len(texts) - len(documents):
        warn(f"{path}: {left_out:,} text(s) are in train, dev or test too, and are left out")
    return documents


def _mean_scores(teachers: Sequence[str], documents: Sequence[Document], labels: Any) -> list[Chances]:
    """One teacher is loaded at a time. An entity that it does not find has its 0."""
    means: list[Chances] = [defaultdict(float) for _ in documents]
    for name in teachers:
        teacher, remaining = load_pipeline(name), iter(means)
        power = log(_CUT_OFF) / log(teacher.threshold) if 0 < teacher.threshold < 1 else 1
        with tqdm(total=len(documents), desc="a teacher tags", unit=" documents", delay=1, leave=False) as progress:
            for batch in batched(documents, (lambda document: len(document.text), _BATCH_CHARACTERS)):
                for tagged in teacher.tag(batch, teacher.options.but(labels=labels, threshold=0)):
                    mean = next(remaining)
                    for entity in tagged.entities:
                        mean[entity] += (entity.score or 0) ** power / len(teachers)
                progress.update(len(batch))
    return means
