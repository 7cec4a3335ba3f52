"""Scores predicted entities against gold ones."""

from .counts import Counts, strict_counts

__all__ = ["Counts", "strict_counts"]
