"""The full report on a set of predictions. docs/evaluation.md defines each figure."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from statistics import fmean
from typing import Any

from ..files.folders import listed
from ..limits import check_nesting
from ..model.entities import SHAPES, Document, shapes_of
from ..model.errors import BartNerError, BartNerWarning
from .alignment import DocumentPair, align_documents, keep_labels
from .answers import score_answers
from .bootstrap import bootstrap_interval
from .counts import Counts, counts_by_group
from .matching import match_exactly, match_overlaps
from .mistakes import best_threshold, sort_mistakes
from .sentences import discontinuous_sentences


def score_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    *,
    labels: Collection[str] | None = None,
    newline_ends_sentence: bool = False,
    resamples: int = 1000,
    seed: int = 0,
    given: bool = False,
) -> dict[str, Any]:
    """Score documents matched by id. The result is ready for JSON, with strict micro scores at its top level.

    `labels` leaves all other labels out of both sides. `newline_ends_sentence` says how raw text is cut for the
    figure on sentences with a discontinuous entity. `resamples=0` skips the bootstrap. `given` scores attributes,
    relations and links only on the entities that both sides have.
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
    by_label = counts_by_group(
        ({each: each.label for each in wanted.entities}, {each: each.label for each in found.entities})
        for wanted, found in pairs
    )
    by_shape = counts_by_group((shapes_of(wanted.entities), shapes_of(found.entities)) for wanted, found in pairs)
    strict = sum(by_label.values(), Counts())
    gained = sum(len(match_overlaps(exact, same_label=True).pairs) for exact in matchings)
    return {
        **strict.to_row(),
        "documents": len(pairs),
        "macro": {
            name: fmean([getattr(counts, name) for counts in by_label.values()] or [0.0])
            for name in ("precision", "recall", "f1")
        },
        "per_label": {label: counts.to_row() for label, counts in by_label.items()},
        "overlap": (strict + Counts(gained, -gained, -gained)).to_row(),
        "shapes": {shape: by_shape.get(shape, Counts()).to_row() for shape in SHAPES},
        "discontinuous_sentences": discontinuous_sentences(pairs, newline_ends_sentence),
        **sort_mistakes(matchings, list(by_label)),
        "interval": bootstrap_interval(pairs, resamples=resamples, seed=seed),
        "best_threshold": best_threshold(matchings),
        **score_answers(pairs, given=given),
    }


def _check_labels(pairs: Sequence[DocumentPair], labels: Collection[str] | None) -> None:
    """A mistyped label, or a model with other label names, would otherwise just look like a low score."""
    in_gold, in_predicted = (
        {entity.label for each in side for entity in each.entities} for side in zip(*pairs, strict=True)
    )
    gold_names, notices = listed(sorted(in_gold), 30), []
    if not in_gold:
        notices.append("the gold has no entities, so every score is 0")
    elif in_predicted and not in_gold & in_predicted:
        notices.append(f"gold and predictions share no label: {gold_names} against {listed(sorted(in_predicted), 30)}")
    if unseen := sorted(set(labels or ()) - in_gold - in_predicted):
        notices.append(f"no entity on either side has a label in {unseen}; the gold has {gold_names}")
    for notice in notices:
        warnings.warn(notice, BartNerWarning, stacklevel=3)
