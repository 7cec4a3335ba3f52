"""Draft and verify: the span scorer drafts candidates, and the decoder scores them all in one pass."""

from collections.abc import Iterator
from typing import cast

from torch import Tensor

from .blocks import split_source
from .drafting import draft
from .joining import Opinions, Weighing, join, opinions_of
from .linearization import Reading, WordEntity
from .pointer_head import Source
from .protocol import PointerModel
from .search import PointerSearchOutput
from .span_scorer import SpanScorer
from .verifier import verified
from .writing_out import written_out


def candidates_of(
    model: PointerModel, source: Source, word_ids: Tensor, *, ask_decoder: bool = True
) -> Iterator[dict[WordEntity, Opinions]]:
    """Each window's candidates. Without `ask_decoder`, both opinions are the draft's."""
    for rows, part in split_source(source):
        own_ids = word_ids[rows, : part.packing.mask.shape[1]]
        spans = cast(SpanScorer, model.head.span_scorer)(part.states, part.packing, own_ids, part.label_vectors)
        likely = spans.runs.likely(spans.logits.cpu().numpy(), is_open=model.config.is_open)
        drafts = list(map(draft, likely, spans.runs.word_counts.tolist()))
        yield from opinions_of(
            drafts, verified(model, part, own_ids, drafts) if ask_decoder and any(drafts) else drafts
        )


def verified_readings(model: PointerModel, source: Source, word_ids: Tensor) -> list[Reading]:
    weighing = Weighing.of(model.config)
    candidates = candidates_of(model, source, word_ids, ask_decoder=weighing.verifier_share > 0)
    return [join(each, weighing) for each in candidates]


def draft_and_verify(model: PointerModel, source: Source, word_ids: Tensor) -> PointerSearchOutput:
    readings = verified_readings(model, source, word_ids)
    return written_out(readings, word_ids, representation=model.config.representation, num_labels=len(source.labels))
