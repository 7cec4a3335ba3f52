"""An open model's training rows: from several corpora, each with its own labels, in batches that bring their labels."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.data import Dataset

from ..model.entities import Document
from ..model.errors import BartNerError
from ..model.labels import describe_labels
from ..model.linearization import WordEntity, linearize
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor
from .features import Corpus, WindowCollator, WindowDataset, as_gold
from .inventory import Inventory

MOST_WEIGHT = 100


class Mixture(list[Document]):
    """The documents of several corpora, each given with its weight: how many times an epoch shows it, such as 0.1."""

    def __init__(self, parts: Iterable[tuple[Corpus, float]]) -> None:
        self.parts = [(as_gold(corpus), weight) for corpus, weight in parts]
        if wrong := [weight for _, weight in self.parts if not 0 < weight <= MOST_WEIGHT]:
            raise BartNerError(f"a corpus's weight must be above 0 and at most {MOST_WEIGHT}, not {wrong[0]}")
        super().__init__(document for documents, _ in self.parts for document in documents)


class _Part(NamedTuple):
    windows: WindowDataset
    processor: BartNerProcessor
    inventory: Inventory
    rows_in_an_epoch: int

    def rows(self, epoch: int, seed: int) -> Iterator[dict[str, Any]]:
        """Each epoch goes on through the corpus where the one before stopped."""
        size = len(self.windows)
        first, skipped = divmod(epoch * self.rows_in_an_epoch, size)
        keys: Iterator[Any] = (
            (turn, row) if self.windows.by_epoch else row
            for turn in count(first)
            for row in Random(f"{seed} {turn}").sample(range(size), size)
        )
        return (self.windows[key] for key in islice(keys, skipped, skipped + self.rows_in_an_epoch))


class MixedWindows(Dataset):
    """Rows are asked for by epoch and number. `cut` makes one corpus's windows, given a processor with its labels."""

    by_epoch = True

    def __init__(
        self,
        corpus: Corpus,
        model: BartForPointerNER,
        processor: BartNerProcessor,
        cut: Callable[[Corpus, BartNerProcessor], WindowDataset],
        *,
        seed: int,
    ) -> None:
        is_mixed = isinstance(corpus, Mixture)
        self._seed, self._parts = seed, []
        self.vectors: dict[str, Tensor] = {}
        for documents, weight in corpus.parts if isinstance(corpus, Mixture) else [(as_gold(corpus), 1)]:
            inventory = Inventory(documents, () if is_mixed else model.config.labels)
            descriptions = describe_labels(inventory.names, model.config.label_descriptions)
            self.vectors.update(zip(descriptions, model.read_labels(list(descriptions.values())), strict=True))
            windows = cut(documents, own := processor.asking_for(descriptions))
            self._parts.append(_Part(windows, own, inventory, max(1, round(weight * len(windows)))))
        self._made: tuple[int, list[dict[str, Any]]] = (-1, [])

    def __len__(self) -> int:
        return sum(part.rows_in_an_epoch for part in self._parts)

    def __getitem__(self, row: int | tuple[int, int]) -> dict[str, Any]:
        epoch, number = row if isinstance(row, tuple) else (0, row)
        return self._rows(epoch)[number]

    def lengths(self, epoch: int = 0) -> list[int]:
        return [len(row["input_ids"]) for row in self._rows(epoch)]

    def _rows(self, epoch: int) -> list[dict[str, Any]]:
        if self._made[0] != epoch:
            random, rows = Random(f"{self._seed} mixture {epoch}"), []
            for part in self._parts:
                for row in part.rows(epoch, self._seed):
                    (reading,) = part.processor.read([row["window"]], [row.pop("target")])
                    entities = [(words, part.processor.labels[label]) for words, label in reading.entities]
                    own = sorted({name for _, name in entities})
                    asked = [*own, *part.inventory.draw(own, random)]
                    rows.append(row | {"entities": entities, "own": own, "asked": asked, "inventory": part.inventory})
            random.shuffle(rows)
            self._made = epoch, rows
        return self._made[1]

    def warn_of_losses(self) -> None:
        for part in self._parts:
            part.windows.warn_of_losses()

    def warn_of_long_entities(self, longest_run: int, _: BartNerProcessor) -> None:
        for part in self._parts:
            part.windows.warn_of_long_entities(longest_run, part.processor)


class MixedCollator(WindowCollator):
    """A batch's labels are all that its rows ask about. Rows for evaluation have the model's own labels."""

    def __init__(self, processor: BartNerProcessor, vectors: Mapping[str, Tensor]) -> None:
        super().__init__(processor)
        self._vectors = vectors

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, Tensor]:
        if "asked" not in rows[0]:
            return super().__call__(rows)
        names = sorted({name for row in rows for name in row["asked"]})
        numbers = {name: number for number, name in enumerate(names)}
        settings: Any = {"representation": self.processor.representation, "num_labels": len(names)}
        gold = ([WordEntity(words, numbers[name]) for words, name in row["entities"]] for row in rows)
        targets = [linearize(own, row["window"].subwords, **settings) for row, own in zip(rows, gold, strict=True)]
        counts = [row["inventory"].counts(names, row["own"], self._vectors) for row in rows]
        return self.processor.collate([row["window"] for row in rows], targets) | {
            "label_vectors": torch.stack([self._vectors[name] for name in names]),
            "label_counts": torch.tensor(counts, dtype=torch.float32),
        }
