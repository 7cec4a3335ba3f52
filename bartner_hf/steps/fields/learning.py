"""Learns from corrected cells the weights of a field's evidence."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from .evidence import Features, features_of
from .mentions import BROAD, mentions_of
from .search import Search
from .weights import usual_weights

Example = tuple[Search, set[str]]  # a document, and the keys of its right answers

# How far a weight may be expected to move. The words around a mention are many, and each is seen seldom.
_SPREAD, _SPREAD_OF_WORDS = 1.5, 1.0
_LEAST_DOCUMENTS = 2  # a word of one document alone teaches nothing, and would be kept with the model


def learn(examples: Sequence[Example], earlier: Mapping[str, float]) -> dict[str, float]:
    """The weights under which the right answers are likeliest, held near the `earlier` or else the usual ones."""
    field, sources = examples[0][0].field, _needed_sources(examples, earlier)
    rows: list[Features] = []
    contests, seen = [], Counter[str]()
    for search, keys in examples:
        mentions = mentions_of(search, sources)
        own = features_of(search, mentions, with_words=True)
        groups: dict[str, list[int]] = {}
        for index, mention in enumerate(mentions, len(rows)):
            groups.setdefault(mention.key, []).append(index)
        if field.is_list:
            contests += [(group, group if key in keys else []) for key, group in groups.items()]
        elif mentions and (not keys or keys & groups.keys()):
            right = [index for key in keys for index in groups.get(key, ())]
            contests.append((list(range(len(rows), len(rows) + len(own))), right))
        rows += own
        seen.update({name for row in own for name in row})
    usual = dict(earlier or usual_weights(field.kind))
    names = sorted(name for name, count in seen.items() if count >= _LEAST_DOCUMENTS or name in usual)
    if not contests:
        return dict(earlier)
    column = {name: index for index, name in enumerate(names)}
    cells = [
        (value, index, column[name]) for index, row in enumerate(rows) for name, value in row.items() if name in column
    ]
    values, *places = zip(*cells, strict=True)
    matrix = csr_matrix((values, tuple(places)), shape=(len(rows), len(names)), dtype=float)
    start = matrix @ np.array([usual.get(name, 0.0) for name in names])
    variance = np.array([_SPREAD_OF_WORDS if ": " in name else _SPREAD for name in names]) ** 2
    added = minimize(
        _loss, np.zeros(len(names)), (matrix, start, variance, contests), "L-BFGS-B", jac=True, options={"maxiter": 60}
    ).x
    learned = usual | {name: usual.get(name, 0.0) + float(value) for name, value in zip(names, added, strict=True)}
    learned = {name: round(value, 3) for name, value in learned.items() if abs(value) > 0.02}
    return learned | {f"uses {name}": 0.0 for name in sources}


def _loss(
    added: np.ndarray,
    matrix: csr_matrix,
    start: np.ndarray,
    variance: np.ndarray,
    contests: Sequence[tuple[list[int], list[int]]],
) -> tuple[float, np.ndarray]:
    """In each contest some mentions vie with the empty cell, whose log-odds are 0. With none right, it should win."""
    odds, slope, loss = start + matrix @ added, np.zeros(len(start)), float(added**2 @ (0.5 / variance))
    for rivals, right in contests:
        whole = np.logaddexp.reduce(odds[rivals], initial=0.0)
        own = np.logaddexp.reduce(odds[right]) if right else 0.0
        loss += whole - own
        slope[rivals] += np.exp(odds[rivals] - whole)
        slope[right] -= np.exp(odds[right] - own)
    return loss, matrix.T @ slope + added / variance


def _needed_sources(examples: Sequence[Example], earlier: Mapping[str, float]) -> list[str]:
    """The broad sources of mentions that hold right answers which the usual ones lack."""

    def reached(sources: Sequence[str]) -> int:
        return sum(len(keys & {each.key for each in mentions_of(search, sources)}) for search, keys in examples)

    sources = [name for name in BROAD if f"uses {name}" in earlier]
    best = reached(sources)
    for name in BROAD:
        if (count := reached([*sources, name])) >= best + _LEAST_DOCUMENTS:
            sources, best = [*sources, name], count
    return sources
