"""Joins the entities that the decoder wrote with those of the span scorer."""

from collections.abc import Iterator
from typing import Any

from torch import Tensor

from .blocks import split_source
from .linearization import Reading, WordEntity, delinearize, subwords_of
from .pointer_head import Source
from .protocol import PointerModel
from .search import PointerSearchOutput
from .settings import PointerOptions
from .span_scorer import SpanScores
from .writing_out import written_out


def vote(model: PointerModel, source: Source, word_ids: Tensor, found: PointerSearchOutput) -> PointerSearchOutput:
    """Write the sequences again, with the entities whose weighted mean of the two scores is high enough."""
    settings: Any = {"representation": model.config.representation, "num_labels": len(source.labels)}
    scorer: Any = model.head.span_scorer
    own_scores: Any = found.entity_scores
    subwords = list(map(subwords_of, word_ids.tolist()))
    searched = zip(found.sequences.tolist(), subwords, own_scores.tolist(), strict=True)
    readings = [delinearize(sequence, own, scores=scores, **settings) for sequence, own, scores in searched]
    votes: list[dict[WordEntity, float]] = []
    for rows, part in split_source(source):
        spans = scorer(part.states, part.packing, word_ids[rows, : part.packing.mask.shape[1]], part.label_vectors)
        votes += _votes(spans, [each.entities for each in readings[len(votes) : len(votes) + len(rows)]], model.config)

    voted = [Reading(dict(kept), truncated=each.truncated) for each, kept in zip(readings, votes, strict=True)]
    return written_out(voted, word_ids, found.sequences_scores, **settings)


def _votes(
    spans: SpanScores, written: list[dict[WordEntity, Any]], options: PointerOptions
) -> Iterator[dict[WordEntity, float]]:
    share, least = options.decoder_share, options.least_vote
    probabilities = spans.logits.sigmoid().cpu()
    candidates = [dict(own) for own in written]
    for run, label in ((1 - share) * probabilities[..., 0] >= least).nonzero().tolist():
        window, first, last = spans.runs.place_of(run)
        candidates[window].setdefault(WordEntity(tuple(range(first, last + 1)), label), 0.0)
    for window, own in enumerate(candidates):
        for entity, score in own.items():
            if (cell := spans.cell(window, entity)) is not None:
                own[entity] = share * score + (1 - share) * probabilities[cell].item()
        yield {entity: score for entity, score in own.items() if score >= least}
