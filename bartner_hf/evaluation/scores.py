"""The full report on a set of predictions. docs/evaluation.md defines each figure."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from statistics import fmean
from typing import Any

from ..limits import check_nesting
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from .alignment import DocumentPair, align_documents, keep_labels
from .bootstrap import bootstrap_interval
from .counts import Counts
from .matching import match_exactly, match_overlaps
from .mistakes import confusion_matrix, count_errors
from .subsets import counts_by_label, counts_by_shape, counts_in_discontinuous_sentences
from .threshold import best_threshold

_LABELS_NAMED = 30


def score_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    *,
    labels: Collection[str] | None = None,
    newline_ends_sentence: bool = False,
    resamples: int = 1000,
    seed: int = 0,
) -> dict[str, Any]:
    """Score documents matched by id. The result is ready for JSON, with strict micro scores at its top level.

    `labels` leaves all other labels out of both sides. `newline_ends_sentence` says how raw text is cut for the
    figure on sentences with a discontinuous entity. `resamples=0` skips the bootstrap.
    """
    if resamples < 0 or seed < 0:
        raise BartNerError("the number of resamples and the seed cannot be negative")
    aligned = align_documents(gold, predicted)
    if not aligned:
        raise BartNerError("there are no documents to score")
    pairs = [(keep_labels(wanted, labels), keep_labels(found, labels)) for wanted, found in aligned]
    for document in chain.from_iterable(pairs):
        check_nesting(document.id, document.entities)
    _check_labels(aligned, labels)

    matchings = [match_exactly(wanted.entities, found.entities) for wanted, found in pairs]
    by_label = counts_by_label(matchings)
    strict = sum(by_label.values(), Counts())
    gained = sum(len(match_overlaps(exact, same_label=True).pairs) for exact in matchings)
    in_sentences, sentences = counts_in_discontinuous_sentences(pairs, newline_ends_sentence=newline_ends_sentence)
    return {
        **strict.to_row(),
        "documents": len(pairs),
        "macro": {
            name: fmean([getattr(counts, name) for counts in by_label.values()] or [0.0])
            for name in ("precision", "recall", "f1")
        },
        "per_label": {label: counts.to_row() for label, counts in by_label.items()},
        "overlap": (strict + Counts(gained, -gained, -gained)).to_row(),
        "shapes": {shape: counts.to_row() for shape, counts in counts_by_shape(pairs).items()},
        "discontinuous_sentences": in_sentences.to_row() | {"sentences": sentences},
        "errors": count_errors(matchings),
        "confusion": confusion_matrix(matchings, list(by_label)),
        "interval": bootstrap_interval(pairs, resamples=resamples, seed=seed),
        "best_threshold": best_threshold(matchings),
    }


def _check_labels(pairs: Sequence[DocumentPair], labels: Collection[str] | None) -> None:
    """A mistyped label, or a model with other label names, would otherwise just look like a low score."""
    in_gold = {entity.label for wanted, _ in pairs for entity in wanted.entities}
    in_predicted = {entity.label for _, found in pairs for entity in found.entities}
    notices = []
    if not in_gold:
        notices.append("the gold has no entities, so every score is 0")
    elif in_predicted and not in_gold & in_predicted:
        notices.append(f"gold and predictions share no label: {_some(in_gold)} against {_some(in_predicted)}")
    if unseen := sorted(set(labels or ()) - in_gold - in_predicted):
        notices.append(f"no entity on either side has a label in {unseen}; the gold has {_some(in_gold)}")
    for notice in notices:
        warnings.warn(notice, BartNerWarning, stacklevel=3)


def _some(labels: Collection[str]) -> str:
    return str(sorted(labels)[:_LABELS_NAMED]) + (" and more" if len(labels) > _LABELS_NAMED else "")
