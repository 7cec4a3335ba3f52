"""How much of the gold a model's draft reaches, and what the decoder adds to it."""

from collections.abc import Collection, Sequence
from typing import Any

from ..model.decoding import read_in_batches
from ..model.entities import Document
from ..model.joining import Opinions, Weighing, join
from ..model.linearization import WordEntity
from ..model.processing_bartner import BartNerProcessor
from ..model.protocol import PointerModel
from ..model.selection import Allowed
from ..model.tagging import overlaps_of, with_entities
from ..model.verifying import candidates_of
from .alignment import DocumentPair, keep_labels
from .counts import Counts
from .subsets import counts_by_shape


def draft_report(
    model: PointerModel, processor: BartNerProcessor, gold: Sequence[Document], *, labels: Collection[str] | None = None
) -> dict[str, Any]:
    """The draft's recall of each shape, and F1 with the draft's scores alone, the decoder's alone, and both."""

    def read(_: object, inputs: dict[str, Any]) -> list[dict[WordEntity, Opinions]]:
        return list(candidates_of(model, inputs["encoder_outputs"], inputs["word_ids"]))

    config, cuts = model.config, processor.cut(gold)
    candidates = read_in_batches(model, processor, cuts, read)

    def pairs(share: float, least: float, overlaps: Allowed | None) -> list[DocumentPair]:
        weighing = Weighing(share, least, config.discontinuous_power)
        readings = ([join(each, weighing) for each in own] for own in candidates)
        found = zip(gold, map(processor.entities, cuts, readings), strict=True)
        return [(each, keep_labels(with_entities(each, own, 0.0, overlaps), labels)) for each, own in found]

    reached = {shape: each for shape, each in counts_by_shape(pairs(0, 0, None)).items() if each.right + each.missed}
    scores = []
    for name, share in (("draft", 0.0), ("decoder", 1.0), ("both", config.verifier_share)):
        by_shape = counts_by_shape(pairs(share, config.least_verified, overlaps_of(config)))
        scores.append(
            {"scored_by": name, "f1": sum(by_shape.values(), Counts()).f1}
            | {shape: by_shape[shape].f1 for shape in reached}
        )
    return {"draft_recall": {shape: each.recall for shape, each in reached.items()}, "verifying": scores}
