"""Scores predicted entities against gold ones. `.metric` is left to be imported on its own: `evaluate` loads slowly."""

from .counts import Counts, strict_counts
from .predictions import documents_from_rows, prediction_rows, read_predictions
from .scores import score_documents

__all__ = ["Counts", "documents_from_rows", "prediction_rows", "read_predictions", "score_documents", "strict_counts"]
