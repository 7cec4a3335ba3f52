"""What `--analyses` learns from inside a model: its invalid outputs (the paper's table 5), and its draft."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ..model.decoding import read_in_batches
from ..model.entities import Document, shapes_of
from ..model.joining import Weighing, join
from ..model.linearization import Reading
from ..model.tagging import overlaps_of, with_entities
from ..model.verifying import candidates_of
from .alignment import keep_labels
from .counts import Counts, counts_by_group


def invalid_rates(readings: Iterable[Reading]) -> dict[str, Any]:
    """E1, E2 and E3 as shares of all the entities written, valid or not."""
    counts: Counter[str] = Counter()
    for reading in readings:
        counts.update(reading.invalid, valid=len(reading.entities))
    return {"written": counts.total()} | {kind: counts[kind] / max(counts.total(), 1) for kind in ("E1", "E2", "E3")}


def draft_report(model: Any, processor: Any, gold: Sequence[Document], labels: Collection[str] | None) -> dict:
    """The draft's recall of each shape, and F1 with the draft's scores alone, the decoder's alone, and both."""
    cuts, own = processor.cut(gold), Weighing.of(model.config)
    own = own._replace(least_verified=own.cut_offs["flat"]) if own.cut_offs else own
    candidates = read_in_batches(
        model, processor, cuts, lambda _, batch: list(candidates_of(model, batch["encoder_outputs"], batch["word_ids"]))
    )

    def by_shape(weighing: Weighing, overlaps: Any) -> dict[str, Counts]:
        entities = map(processor.entities, cuts, ([join(each, weighing) for each in windows] for windows in candidates))
        found = (keep_labels(with_entities(*each, 0.0, overlaps), labels) for each in zip(gold, entities, strict=True))
        return counts_by_group((shapes_of(a.entities), shapes_of(b.entities)) for a, b in zip(gold, found, strict=True))

    recall = {
        shape: each.recall for shape, each in by_shape(Weighing(0, 0, 1), None).items() if each.right + each.missed
    }
    scores = []
    for name, share in (("draft", 0.0), ("decoder", 1.0), ("both", own.verifier_share)):
        counts = by_shape(own._replace(verifier_share=share), overlaps_of(model.config))
        overall = {"scored_by": name, "f1": sum(counts.values(), Counts()).f1}
        scores.append(overall | {shape: counts[shape].f1 for shape in recall})
    return {"draft_recall": recall, "verifying": scores}
