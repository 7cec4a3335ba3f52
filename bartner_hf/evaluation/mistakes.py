"""What kind of mistakes were made: label against boundary errors, and which labels were confused."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from .matching import Matching, match_fragments, match_overlaps


def count_errors(matchings: Iterable[Matching]) -> dict[str, int]:
    """Sorts what exact matching left over. Each entity is counted once, under the first kind that explains it."""
    errors: Counter[str] = Counter()
    for exact in matchings:
        label = match_fragments(exact)
        boundary = match_overlaps(label, same_label=True)
        both = match_overlaps(boundary, same_label=False)
        errors.update(label=len(label.pairs), boundary=len(boundary.pairs), label_and_boundary=len(both.pairs))
        errors.update(unmatched_gold=len(both.missed), unmatched_predicted=len(both.spurious))
    return dict(errors)


def confusion_matrix(matchings: Iterable[Matching], labels: Sequence[str]) -> dict[str, Any]:
    """`pairs[gold label][predicted label]` counts entities with the same fragments; empty cells are left out.

    `missed` and `spurious` are kept apart from the cells, since a corpus may have labels with those names.
    """
    pairs: dict[str, Counter[str]] = {label: Counter() for label in labels}
    missed, spurious = dict.fromkeys(labels, 0), dict.fromkeys(labels, 0)
    for exact in matchings:
        relabelled = match_fragments(exact)
        for wanted, found in (*exact.pairs, *relabelled.pairs):
            pairs[wanted.label][found.label] += 1
        for totals, entities in ((missed, relabelled.missed), (spurious, relabelled.spurious)):
            for entity in entities:
                totals[entity.label] += 1
    cells = {label: dict(sorted(row.items())) for label, row in pairs.items()}
    return {"pairs": cells, "missed": missed, "spurious": spurious}
