"""What kind of mistakes were made: label against boundary errors, and which labels were confused."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from .counts import Counts
from .matching import Matching, match_fragments, match_overlaps


def sort_mistakes(matchings: Iterable[Matching], labels: Sequence[str]) -> dict[str, Any]:
    """`errors` counts each entity that exact matching left over once, under the first kind that explains it.

    `confusion` keeps `missed` and `spurious` apart from its cells, since a corpus may have labels with those names.
    """
    errors: Counter[str] = Counter()
    cells: dict[str, Counter[str]] = {label: Counter() for label in labels}
    missed, spurious = Counter(dict.fromkeys(labels, 0)), Counter(dict.fromkeys(labels, 0))
    for exact in matchings:
        label = match_fragments(exact)
        boundary = match_overlaps(label, same_label=True)
        both = match_overlaps(boundary, same_label=False)
        errors.update(label=len(label.pairs), boundary=len(boundary.pairs), label_and_boundary=len(both.pairs))
        errors.update(unmatched_gold=len(both.missed), unmatched_predicted=len(both.spurious))
        for wanted, found in (*exact.pairs, *label.pairs):
            cells[wanted.label][found.label] += 1
        missed.update(entity.label for entity in label.missed)
        spurious.update(entity.label for entity in label.spurious)
    pairs = {label: dict(sorted(row.items())) for label, row in cells.items()}
    return {"errors": dict(errors), "confusion": {"pairs": pairs, "missed": dict(missed), "spurious": dict(spurious)}}


def best_threshold(matchings: Sequence[Matching]) -> dict[str, float] | None:
    """The least score to keep for the best F1, and the lowest of equally good ones. None unless all have a score."""
    right_at = Counter(found.score for exact in matchings for _, found in exact.pairs)
    spurious_at = Counter(entity.score for exact in matchings for entity in exact.spurious)
    scores: Any = right_at + spurious_at
    if not scores or not all(score is not None and math.isfinite(score) for score in scores):
        return None
    counts = Counts(missed=sum(len(exact.pairs) + len(exact.missed) for exact in matchings))
    best, threshold = counts, 0.0
    for score in sorted(scores, reverse=True):
        counts += Counts(right_at[score], spurious_at[score], -right_at[score])
        if counts.f1 >= best.f1:
            best, threshold = counts, float(score)
    return {"threshold": threshold} | best.to_row()
