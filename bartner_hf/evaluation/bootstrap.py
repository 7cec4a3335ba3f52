"""How far the scores would move on another sample of documents."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from .alignment import DocumentPair
from .counts import Counts

_LEVEL = 0.95


def bootstrap_interval(pairs: Iterable[DocumentPair], *, resamples: int, seed: int) -> dict[str, Any] | None:
    """Percentile intervals of strict precision, recall and F1, or None with fewer than two units to draw from.

    Sentences of one source document share their names and their mistakes, so they are drawn together.
    """
    units: dict[str | int, Counts] = defaultdict(Counts)
    for position, (gold, predicted) in enumerate(pairs):
        unit = position if gold.document is None else gold.document
        units[unit] += Counts.strict(gold.entities, predicted.entities)
    if len(units) < 2 or not resamples:
        return None
    # Units with equal counts are interchangeable. Drawing how many there are of each kind gives the same
    # distribution, whatever the order of the corpus and in a time that hardly grows with its size.
    table = np.array([(counts.right, counts.spurious, counts.missed) for counts in units.values()])
    kinds, frequencies = np.unique(table, axis=0, return_counts=True)
    generator = np.random.default_rng(seed)
    samples = [
        Counts(*(generator.multinomial(len(units), frequencies / len(units)) @ kinds).tolist())
        for _ in range(resamples)
    ]
    tail = (1 - _LEVEL) / 2
    bounds = {
        name: np.quantile([getattr(sample, name) for sample in samples], [tail, 1 - tail]).tolist()
        for name in ("precision", "recall", "f1")
    }
    return bounds | {"level": _LEVEL, "units": len(units), "resamples": resamples, "seed": seed}
