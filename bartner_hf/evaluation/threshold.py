"""The score below which dropping predictions gives the best F1."""

import math
from collections import Counter
from collections.abc import Sequence

from .counts import Counts
from .matching import Matching


def best_threshold(matchings: Sequence[Matching]) -> dict[str, float] | None:
    """Strict scores when only predictions with `score >= threshold` are kept. Of equally good ones, the lowest wins.

    None unless every prediction has a score. Choose a threshold on dev: chosen on test, its F1 is too high.
    """
    right_at = Counter(found.score for exact in matchings for _, found in exact.pairs)
    spurious_at = Counter(entity.score for exact in matchings for entity in exact.spurious)
    all_scores = right_at + spurious_at
    scores = [score for score in all_scores if score is not None and math.isfinite(score)]
    if not scores or len(scores) < len(all_scores):
        return None
    counts = Counts(missed=sum(len(exact.pairs) + len(exact.missed) for exact in matchings))
    best, threshold = counts, 0.0
    for score in sorted(scores, reverse=True):
        counts += Counts(right_at[score], spurious_at[score], -right_at[score])
        if counts.f1 >= best.f1:
            best, threshold = counts, float(score)
    return {"threshold": threshold} | best.to_row()
