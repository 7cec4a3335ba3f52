"""The scorer as an `evaluate.Metric`. Built directly, not by `evaluate.load`, so it needs no network."""

from collections.abc import Iterable, Mapping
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
        string, spans = datasets.Value("string"), datasets.List(datasets.List(datasets.Value("int64")))
        entities = datasets.List({"label": string, "spans": spans, "score": datasets.Value("float64")})
        document = {"id": string, "text": string, "entities": entities, "words": spans, "document": string}
        return evaluate.MetricInfo(
            description="Precision, recall and F1 of flat, nested and discontinuous named entities.",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features({"predictions": document, "references": document}),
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

    def _compute(
        self, *, predictions: Iterable[Mapping[str, Any]], references: Iterable[Mapping[str, Any]], **options: Any
    ) -> dict[str, Any]:
        gold, predicted = (
            [Document.from_row({**row, "document": row["document"] or None}) for row in rows]
            for rows in (references, predictions)
        )
        return score_documents(gold, predicted, **options)


def _row(document: Document) -> dict[str, Any]:
    """With every declared key and no other, as Arrow needs. `evaluate` refuses None in place of a string."""
    entities = [{"label": e.label, "spans": list(map(list, e.spans)), "score": e.score} for e in document.entities]
    row = replace(document, extra={}).to_row()
    return {"words": None, **row, "entities": entities, "document": document.document or ""}
