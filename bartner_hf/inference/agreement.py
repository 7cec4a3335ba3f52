"""How far int8 finds what fp32 finds."""

import os
from collections.abc import Sequence
from typing import Any

from ..evaluation import strict_counts
from ..loading.pipelines import load_pipeline
from ..model.entities import Document
from ..model.errors import BartNerError


def int8_agreement(model: str | os.PathLike, documents: Sequence[Document]) -> dict[str, Any]:
    """Strict scores of int8's entities with fp32's as the gold, and how much the shared entities' scores move."""
    if not documents:
        raise BartNerError("the input has no documents")
    exact, rounded = (load_pipeline(model, quantize=kind, device="cpu").tag(documents) for kind in (None, "int8"))
    if not any(document.entities for document in (*exact, *rounded)):
        raise BartNerError(
            f"{model} finds no entity in these {len(documents)} document(s), so there is nothing to compare"
        )
    changed, moves = 0, []
    for first, second in zip(exact, rounded, strict=True):
        before, after = ({entity: entity.score or 0.0 for entity in each.entities} for each in (first, second))
        changed += before.keys() != after.keys()
        moves += [abs(before[entity] - after[entity]) for entity in before.keys() & after.keys()]
    return strict_counts(exact, rounded).to_row() | {
        "documents_compared": len(documents),
        "documents_changed": changed,
        "mean_change_of_score": sum(moves) / len(moves) if moves else None,
    }
