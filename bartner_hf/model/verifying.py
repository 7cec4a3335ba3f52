"""Draft and verify: the span scorer drafts candidates, and the decoder scores them all in one pass."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from torch import Tensor

from .blocks import split_source
from .drafting import draft
from .linearization import Reading, WordEntity
from .pointer_head import Source
from .protocol import PointerModel
from .search import PointerSearchOutput
from .span_scorer import SpanScorer
from .verifier import verified
from .writing_out import written_out


class Opinions(NamedTuple):
    """A candidate's two probabilities."""

    drafted: float
    verified: float


def candidates_of(model: PointerModel, source: Source, word_ids: Tensor) -> Iterator[dict[WordEntity, Opinions]]:
    """Each window's candidates."""
    for rows, part in split_source(source):
        own_ids = word_ids[rows, : part.packing.mask.shape[1]]
        spans = cast(SpanScorer, model.head.span_scorer)(part.states, part.packing, own_ids, part.label_vectors)
        drafts = list(map(draft, spans.likely_runs(), (own_ids.amax(dim=1) + 1).tolist()))
        for first, second in zip(drafts, verified(model, part, own_ids, drafts), strict=True):
            yield {entity: Opinions(first[entity], second[entity]) for entity in first}


def join(candidates: Mapping[WordEntity, Opinions], *, verifier_share: float, least: float) -> Reading:
    """The candidates whose weighted mean of the two probabilities is high enough."""
    scores = ((each, own.drafted + verifier_share * (own.verified - own.drafted)) for each, own in candidates.items())
    return Reading({entity: score for entity, score in scores if score >= least}, truncated=False)


def draft_and_verify(model: PointerModel, source: Source, word_ids: Tensor) -> PointerSearchOutput:
    share, least = model.config.verifier_share, model.config.least_verified
    readings = [join(each, verifier_share=share, least=least) for each in candidates_of(model, source, word_ids)]
    return written_out(readings, word_ids, representation=model.config.representation, num_labels=len(source.labels))
