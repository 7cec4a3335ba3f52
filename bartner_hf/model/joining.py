"""Joins what the draft and the decoder say of a candidate."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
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
    cut_offs: Mapping[str, float] | None = None

    @classmethod
    def of(cls, config: Any) -> "Weighing":
        return cls._make(getattr(config, name, getattr(PointerOptions, name, None)) for name in cls._fields)

    def powers(self) -> dict[str, float]:
        """What a shape's scores are raised to. That brings its cut-off to the flat ones', so one threshold serves."""
        fitted = self.cut_offs or {}
        own = {shape: log(fitted["flat"]) / log(cut) for shape, cut in fitted.items() if shape != "flat"}
        return {"nested": 1.0, "discontinuous": self.discontinuous_power} | own


def join(candidates: Mapping[WordEntity, Opinions], weighing: Weighing) -> Reading:
    """The candidates whose weighted mean of the two probabilities is high enough.

    A contiguous one counts as nested if it shares a word with a likelier one that is kept.
    """
    powers, taken = weighing.powers(), set[int]()
    means = {entity: a + weighing.verifier_share * (b - a) for entity, (a, b) in candidates.items()}
    scores: dict[WordEntity, float | None] = {}
    for entity, score in sorted(means.items(), key=lambda each: -each[1]):
        if entity.is_discontinuous:
            score **= powers["discontinuous"]
        elif not taken.isdisjoint(entity.words):
            score **= powers["nested"]
        if score >= weighing.least_verified:
            scores[entity] = score
            taken.update(entity.words)
    return Reading(scores, truncated=False)
