"""Documents as the rows that `Trainer` batches: one a window."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import datasets
import torch
from torch.utils.data import Dataset

from ..corpora import read_documents
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from ..model.processing_bartner import BartNerProcessor, as_document

Corpus = Iterable[Document | Mapping[str, Any]]


class WindowDataset(Dataset):
    """The windows of a corpus with their targets. It keeps the documents, so that scores are against the whole gold."""

    def __init__(self, corpus: Corpus, processor: BartNerProcessor) -> None:
        self.documents = _as_gold(corpus)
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


def _as_gold(corpus: Corpus) -> list[Document]:
    """Rows of another form, such as `tokens` and `ner_tags`, are read as `load_corpus` reads them."""
    rows = list(corpus)
    if all(
        isinstance(row, Document) or (isinstance(row, Mapping) and {"text", "entities"} <= row.keys()) for row in rows
    ):
        return [as_document(row) for row in rows]
    if not all(isinstance(row, Mapping) for row in rows):
        raise BartNerError('expected the rows of one split, such as corpus["train"] of what `load_corpus` gives')
    # A dataset is passed on as it is, since its features name the integer tags.
    return read_documents(corpus if isinstance(corpus, datasets.Dataset) else datasets.Dataset.from_list(rows))


class WindowCollator:
    def __init__(self, processor: BartNerProcessor) -> None:
        self.processor = processor

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, torch.Tensor]:
        batch = self.processor.collate([row["window"] for row in rows], [row["target"] for row in rows])
        return batch | {"row": torch.tensor([row["row"] for row in rows])}
