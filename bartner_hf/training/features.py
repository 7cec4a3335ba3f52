"""Documents as the rows that `Trainer` batches: one a window."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from torch.utils.data import Dataset

from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from ..model.processing_bartner import BartNerProcessor, as_document

Corpus = Iterable[Document | Mapping[str, Any]]


class WindowDataset(Dataset):
    """The windows of a corpus with their targets. It keeps the documents, so that scores are against the whole gold."""

    def __init__(self, corpus: Corpus, processor: BartNerProcessor) -> None:
        self.documents = [_as_gold(row) for row in corpus]
        self.cuts = processor.cut(self.documents)
        self.windows = [window for cut in self.cuts for window in cut.windows]
        self.targets: list[list[int]] = []
        self.inexpressible: Counter[str] = Counter()
        for document, cut in zip(self.documents, self.cuts, strict=True):
            targets = processor.targets(document, cut)
            self.targets += targets.sequences
            self.inexpressible.update(targets.inexpressible.values())
        if not self.windows:
            raise BartNerError("the corpus has no text")

    def __len__(self) -> int:
        return len(self.windows)

    def __getitem__(self, row: int) -> dict[str, Any]:
        window = self.windows[row]
        return {"row": row, "window": window, "target": self.targets[row], "input_ids": window.input_ids}

    def repeat_discontinuous(self, most: int, processor: BartNerProcessor) -> None:
        """Add up to `most` copies of each window that has a discontinuous entity, but at most a quarter more rows."""
        rows = [
            row
            for row, reading in enumerate(processor.read(self.windows, self.targets))
            if any(entity.is_discontinuous for entity in reading.entities)
        ]
        copies = rows * min(most, len(self) // (4 * len(rows))) if rows else []
        self.windows += [self.windows[row] for row in copies]
        self.targets += [self.targets[row] for row in copies]

    def warn_of_losses(self) -> None:
        if self.inexpressible:
            total = sum(len(document.entities) for document in self.documents)
            reasons = "; ".join(f"{reason}: {count}" for reason, count in self.inexpressible.most_common())
            warnings.warn(
                f"{self.inexpressible.total()} of {total} training entities cannot be expressed and are not learned "
                f"({reasons}). `bartner inspect` lists them",
                BartNerWarning,
                stacklevel=3,
            )


def _as_gold(row: Document | Mapping[str, Any]) -> Document:
    if not isinstance(row, Document) and not (isinstance(row, Mapping) and {"text", "entities"} <= row.keys()):
        raise BartNerError("expected one split whose rows have `text` and `entities`, as `load_corpus` gives them")
    return as_document(row)


class WindowCollator:
    def __init__(self, processor: BartNerProcessor) -> None:
        self.processor = processor

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, torch.Tensor]:
        batch = self.processor.collate([row["window"] for row in rows], [row["target"] for row in rows])
        return batch | {"row": torch.tensor([row["row"] for row in rows])}
