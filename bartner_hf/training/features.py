"""Documents as the rows that `Trainer` batches: one a window."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import datasets
import torch
from torch.utils.data import Dataset

from ..corpora import read_documents
from ..model.entities import Document, Entity, join_words, sort_entities, spans_of_words
from ..model.errors import BartNerError, BartNerWarning
from ..model.linearization import Reading
from ..model.processing_bartner import BartNerProcessor, as_document
from ..model.windows import by_text
from .coordination import Sentence, new_lists

Corpus = Iterable[Document | Mapping[str, Any]]


class WindowDataset(Dataset):
    """The windows of a corpus with their targets. It keeps the documents, so that scores are against the whole gold."""

    by_epoch = False  # whether a row is asked for by its epoch and its number

    def __init__(self, corpus: Corpus, processor: BartNerProcessor) -> None:
        self.documents = as_gold(corpus)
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

    def lengths(self, epoch: int = 0) -> list[int]:
        return [len(window.input_ids) for window in self.windows]

    def _gold(self, processor: BartNerProcessor) -> list[list[Reading]]:
        """For each document, what the targets of its windows say."""
        return by_text(self.cuts, processor.read(self.windows, self.targets))

    def made_up_lists(self, share: float, processor: BartNerProcessor, *, seed: int) -> list[Document]:
        """New sentences with discontinuous entities, as many as this share of the windows."""
        sentences = [
            Sentence(tuple(document.text[a:b] for a, b in cut.words[w.first_word : w.stop_word]), tuple(own.entities))
            for document, cut, each in zip(self.documents, self.cuts, self._gold(processor), strict=True)
            for w, own in zip(cut.windows, each, strict=True)
        ]
        made = []
        for words, entities in new_lists(sentences, round(share * len(sentences)), seed=seed):
            text, spans = join_words(words)
            gold = (Entity(processor.labels[label], spans_of_words(spans, own)) for own, label in entities)
            made.append(Document("", text, sort_entities(gold), words=spans))
        return made

    def add(self, documents: Sequence[Document], processor: BartNerProcessor) -> None:
        """More rows to train on, which are no part of the gold."""
        for document, cut in zip(documents, processor.cut(documents), strict=True):
            self.windows += cut.windows
            self.targets += processor.targets(document, cut).sequences

    def repeat_discontinuous(self, most: int, processor: BartNerProcessor) -> None:
        """Add up to `most` copies of each window that has a discontinuous entity, but at most a quarter more rows."""
        rows = [
            row
            for row, reading in enumerate(processor.read(self.windows, self.targets))
            if any(entity.is_discontinuous for entity in reading.entities)
        ]
        copies = rows * extra_showings(most, len(rows), len(self))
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

    def warn_of_long_entities(self, longest_run: int, processor: BartNerProcessor) -> None:
        """The span scorer has no run for these, so it cannot draft them."""
        gold = (each for cut, own in zip(self.cuts, self._gold(processor), strict=True) for each in cut.gather(own))
        if too_long := [reach for words, _ in gold if (reach := words[-1] - words[0] + 1) > longest_run]:
            warnings.warn(
                f"{len(too_long)} training entities reach over more than {longest_run} words, so their like cannot be "
                f"drafted. The longest reaches over {max(too_long)}: raise longest_run to find them",
                BartNerWarning,
                stacklevel=3,
            )


def extra_showings(most: int, repeated: int, rows: int) -> int:
    """How often `repeated` of the `rows` are shown again."""
    return min(most, rows // (4 * repeated)) if repeated else 0


def as_gold(corpus: Corpus) -> list[Document]:
    """Rows of another form, such as `tokens` and `ner_tags`, are read as `load_corpus` reads them."""
    rows = list(corpus)
    if all(isinstance(row, Document) or _is_our_own(row) for row in rows):
        return [as_document(row) for row in rows]
    if not all(isinstance(row, Mapping) for row in rows):
        raise BartNerError('expected the rows of one split, such as corpus["train"] of what `load_corpus` gives')
    # A dataset is passed on as it is, since its features name the integer tags.
    return read_documents(corpus if isinstance(corpus, datasets.Dataset) else rows)


def _is_our_own(row: object) -> bool:
    if not isinstance(row, Mapping) or not {"text", "entities"} <= row.keys():
        return False
    return all(isinstance(entity, Mapping) and "spans" in entity for entity in row["entities"] or ())


class WindowCollator:
    def __init__(self, processor: BartNerProcessor) -> None:
        self.processor = processor

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, torch.Tensor]:
        batch = self.processor.collate([row["window"] for row in rows], [row["target"] for row in rows])
        return batch | {"row": torch.tensor([row["row"] for row in rows])}
