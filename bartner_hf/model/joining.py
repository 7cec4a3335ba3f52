"""Joins what the draft and the decoder say of a candidate."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .linearization import Reading, WordEntity
from .settings import PointerOptions

Scored = Sequence[Mapping[WordEntity, float]]


class Opinions(NamedTuple):
    """A candidate's two probabilities."""

    drafted: float
    verified: float


def opinions_of(drafted: Scored, verified: Scored) -> Iterator[dict[WordEntity, Opinions]]:
    for first, second in zip(drafted, verified, strict=True):
        yield {entity: Opinions(first[entity], second[entity]) for entity in first}


class Weighing(NamedTuple):
    """The settings of these names in a model's config."""

    verifier_share: float
    least_verified: float
    discontinuous_power: float

    @classmethod
    def of(cls, config: Any) -> "Weighing":
        return cls(*(getattr(config, name, getattr(PointerOptions, name)) for name in cls._fields))


def join(candidates: Mapping[WordEntity, Opinions], weighing: Weighing) -> Reading:
    """The candidates whose weighted mean of the two probabilities is high enough.

    A discontinuous one is doubted for each of its parts, so it comes out too low. A power below 1 makes up for that.
    """
    scores: dict[WordEntity, float | None] = {}
    for entity, (drafted, verified) in candidates.items():
        score = drafted + weighing.verifier_share * (verified - drafted)
        if entity.is_discontinuous:
            score **= weighing.discontinuous_power
        if score >= weighing.least_verified:
            scores[entity] = score
    return Reading(scores, truncated=False)
