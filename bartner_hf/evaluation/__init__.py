"""Scores predicted entities against gold ones. `.metric` is left to be imported on its own: `evaluate` loads slowly."""

from .counts import strict_counts
from .predictions import prediction_rows, read_predictions
from .scores import score_documents

__all__ = ["prediction_rows", "read_predictions", "score_documents", "strict_counts"]
