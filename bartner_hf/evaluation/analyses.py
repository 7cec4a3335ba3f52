"""The paper's analyses of a model's sequences: invalid outputs (its table 5) and recall by position (its figure 4)."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..model.linearization import Reading
from .alignment import DocumentPair
from .subsets import sentence_cuts

_LAST_POSITION = 7  # later entities are too few to be told apart


def invalid_rates(readings: Iterable[Reading]) -> dict[str, Any]:
    """E1, E2 and E3 as shares of all the entities written, valid or not."""
    counts: Counter[str] = Counter()
    written = 0
    for reading in readings:
        counts += reading.invalid
        written += len(reading.entities) + reading.invalid.total()
    return {"written": written} | {kind: counts[kind] / max(written, 1) for kind in ("E1", "E2", "E3")}


def recall_by_position(pairs: Iterable[DocumentPair], *, newline_ends_sentence: bool = False) -> list[dict[str, Any]]:
    """Recall of each sentence's first gold entity, of its second, and so on, in the order of the target."""
    gold_counts: Counter[int] = Counter()
    right_counts: Counter[int] = Counter()
    for gold, predicted in pairs:
        cuts, found = sentence_cuts(gold, newline_ends_sentence), set(predicted.entities)
        seen: Counter[int] = Counter()
        for entity in gold.entities:
            sentence = bisect_right(cuts, entity.start)
            seen[sentence] += 1
            position = min(seen[sentence], _LAST_POSITION)
            gold_counts[position] += 1
            right_counts[position] += entity in found
    return [
        {
            "position": f"{position}+" if position == _LAST_POSITION else str(position),
            "entities": count,
            "recall": right_counts[position] / count,
        }
        for position, count in sorted(gold_counts.items())
    ]
