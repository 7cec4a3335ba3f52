"""The scorer as an `evaluate.Metric`. Built directly, not by `evaluate.load`, so it needs no network."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import datasets
import evaluate

from ..model.entities import Document
from ..model.errors import BartNerError
from .records import attach_entities, checked_document
from .scores import score_documents

_INPUTS = """
Args:
    references: gold documents, as `Document`s or as rows of `load_corpus`.
    predictions: documents in the same form, matched by id; or, for each reference, the pipeline's result.
    labels, newline_ends_sentence, resamples, seed: as for `score_documents`.
Returns:
    The report of `score_documents`, with strict micro `precision`, `recall` and `f1` at its top level.
"""


class BartNerMetric(evaluate.Metric):
    """Scores flat, nested and discontinuous entities.

    Pass `is_split_into_words=True` if the predictions are results of a pipeline that was called with it.
    """

    def __init__(self, *, is_split_into_words: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.is_split_into_words = is_split_into_words

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="Precision, recall and F1 of flat, nested and discontinuous named entities.",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(dict.fromkeys(("predictions", "references"), datasets.Value("string"))),
        )

    def add(self, *, prediction: object, reference: object) -> None:
        """Add one document."""
        self.add_batch(predictions=[prediction], references=[reference])

    def add_batch(self, *, predictions: Iterable[Any], references: Iterable[Any]) -> None:
        """Add several documents."""
        found, gold = list(predictions), [checked_document(reference) for reference in references]
        if len(found) != len(gold):
            raise BartNerError(f"there are {len(gold)} references but {len(found)} predictions")
        predicted = [
            attach_entities(wanted, item, spans_count_words=self.is_split_into_words)
            if isinstance(item, list | tuple)
            else checked_document(item)
            for wanted, item in zip(gold, found, strict=True)
        ]
        if gold:
            super().add_batch(predictions=[_row(item) for item in predicted], references=[_row(item) for item in gold])

    def _compute(self, *, predictions: Iterable[str], references: Iterable[str], **options: Any) -> dict[str, Any]:
        return score_documents(
            *(map(Document.from_row, map(json.loads, rows)) for rows in (references, predictions)), **options
        )


def _row(document: Document) -> str:
    """As JSON, since `evaluate` keeps its inputs in Arrow, whose columns could not take any attribute."""
    return json.dumps(replace(document, extra={}).to_row(), default=str)
