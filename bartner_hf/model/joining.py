"""Joins what the draft and the decoder say of a candidate."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .linearization import Reading, WordEntity

Scored = Sequence[Mapping[WordEntity, float]]


class Opinions(NamedTuple):
    """A candidate's two probabilities."""

    drafted: float
    verified: float


def opinions_of(drafted: Scored, verified: Scored) -> Iterator[dict[WordEntity, Opinions]]:
    for first, second in zip(drafted, verified, strict=True):
        yield {entity: Opinions(first[entity], second[entity]) for entity in first}


def join(candidates: Mapping[WordEntity, Opinions], *, verifier_share: float, least: float) -> Reading:
    """The candidates whose weighted mean of the two probabilities is high enough."""
    scores = ((each, own.drafted + verifier_share * (own.verified - own.drafted)) for each, own in candidates.items())
    return Reading({entity: score for entity, score in scores if score >= least}, truncated=False)
