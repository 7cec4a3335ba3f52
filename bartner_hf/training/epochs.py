"""The rows of each epoch and their order, from the corpus, the seed and the epoch's number alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.data import Dataset, Sampler
from tqdm.auto import tqdm
from transformers.trainer_pt_utils import get_length_grouped_indices

from ..files.batches import batched
from ..model.asking import columns_of
from ..model.entities import Document
from ..model.errors import BartNerError, warn
from ..model.labels import describe_labels
from ..model.processing_bartner import BartNerProcessor
from ..model.questions import out_of_reach
from .augment.varying import copies, varied
from .inventory import Inventory
from .lessons import Curriculum, curriculum_of
from .mixture import Mixture, shown
from .rows import Corpus, Progress, Row, Rows, as_gold
from .teaching import drawn, is_taught

_FEW_ROWS = 1000  # below this, two epochs may differ much in length
_BAR = "{l_bar}{bar}| {elapsed}<{remaining}"


class _Part(NamedTuple):
    """A corpus, with a processor for its labels. Only an open model's has an inventory."""

    documents: list[Document]
    weight: float
    processor: BartNerProcessor
    curriculum: Curriculum | None
    inventory: Inventory | None = None


class Epochs(Dataset):
    """Rows are asked for by epoch and number, and only the documents that an epoch shows are prepared for it.

    Trainer needs epochs of one length, so a later one repeats a few of its rows or leaves a few out. Where `varies` is
    false all epochs are the first, whose rows lie in the corpus's order. `vectors` has an open model's for each label.
    """

    def __init__(
        self,
        corpus: Corpus,
        model: Any,
        processor: BartNerProcessor,
        *,
        seed: int = 0,
        repeats: int = 0,
        augment: bool = False,
        quiet: bool = False,
    ) -> None:
        is_open = model is not None and model.config.is_open
        if isinstance(corpus, Mixture) and not is_open:
            raise BartNerError("several corpora with weights need an open model: set label_encoder, or start from one")
        self._seed, self._repeats, self._augment, self.varies = seed, repeats, augment, augment or is_open
        self._bar = partial(tqdm, delay=1, leave=False, disable=quiet, bar_format=_BAR)
        self.documents = corpus if isinstance(corpus, Mixture) else as_gold(corpus)
        self.varies |= any(map(is_taught, self.documents))
        self.vectors: dict[Any, Tensor] = {}
        if is_open:
            self._parts = list(self._open_parts(model, processor))
        else:
            self._parts = [_Part(self.documents, 1, processor, curriculum_of(self.documents, is_open=False))]
        rows, self._plain = self._make(0)
        if not rows:
            raise BartNerError("the corpus has no text")
        self._length = max(len(rows), len(self._make(1)[0])) if self.varies and len(rows) < _FEW_ROWS else len(rows)
        self._made = 0, rows

    def _open_parts(self, model: Any, processor: BartNerProcessor) -> Iterator[_Part]:
        is_mixed, wanted = isinstance(self.documents, Mixture), dict[Any, str]()
        for documents, weight in getattr(self.documents, "parts", [(self.documents, 1)]):
            inventory = Inventory(documents, () if is_mixed else model.config.labels)
            wanted |= (descriptions := describe_labels(inventory.names, model.config.label_descriptions))
            if curriculum := curriculum_of(documents, is_open=True):
                wanted |= {column: column.text({}) for column in columns_of(*curriculum.names)}
            yield _Part(documents, weight, processor.asking_for(descriptions), curriculum, inventory)
        # By length, since a label has about four subwords, and padding would add two.
        in_order = sorted(wanted, key=lambda name: len(model.label_reader.tokenizer.tokenize(wanted[name].lower())))
        for names in self._bar(list(batched(in_order, (lambda _: 1, 256))), desc="reading labels"):
            self.vectors.update(zip(names, model.read_labels([wanted[name] for name in names]), strict=True))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, key: int | tuple[int, int]) -> Row:
        epoch, number = key if isinstance(key, tuple) else (0, key)
        if number >= len(self):
            raise IndexError(number)
        rows = self._rows(epoch)
        return rows[number % len(rows)]

    def lengths(self, epoch: int) -> list[int]:
        return [len(row.window.input_ids) for row in islice(cycle(self._rows(epoch)), len(self))]

    def _rows(self, epoch: int) -> list[Row]:
        if self.varies and self._made[0] != epoch:
            self._made = epoch, self._make(epoch)[0] or self._made[1]
        return self._made[1]

    def _make(self, epoch: int) -> tuple[list[Row], list[Rows]]:
        """The epoch's rows, and those of its documents as they stand."""
        random, rows, plain = Random(f"{self._seed} epoch {epoch}"), list[Row](), []
        work = [(part, *own) for part in self._parts for own in shown(part.documents, part.weight, epoch, self._seed)]
        sizes = [sum(len(each.text) for each in documents) for *_, documents in work]
        with self._bar(total=sum(sizes) * (1 + self._augment) + 1, desc=f"preparing epoch {epoch + 1}") as bar:
            for (part, turn, documents), size in zip(work, sizes, strict=True):
                progress = partial(_advance, bar, size)
                chosen = [drawn(each, random) for each in documents]
                plain.append(Rows(chosen, part.processor, progress, part.curriculum))
                own = self._changed(plain[-1], part.processor, turn, progress)
                rows += (_asking(row, part.inventory, random) for row in own) if part.inventory else own
        if self.varies:
            random.shuffle(rows)
        return rows, plain

    def _changed(self, plain: Rows, processor: BartNerProcessor, turn: int, progress: Progress) -> list[Row]:
        if self._augment:
            return varied(plain, processor, seed=self._seed, turn=turn, repeats=self._repeats, progress=progress)
        broken = [row for row in plain.rows if any(each.is_discontinuous for each in row.entities)]
        return plain.rows + copies(broken, self._repeats, len(plain))

    def warn_of_losses(self, longest_run: int | None) -> None:
        """Of the first epoch's entities, those that are not learned, and those that the span scorer has no run for."""
        lost = Counter(reason for rows in self._plain for own in rows.lost for reason in own.values())
        if lost:
            total = sum(len(document.entities) for rows in self._plain for document in rows.documents)
            reasons = "; ".join(f"{reason}: {count}" for reason, count in lost.most_common())
            warn(
                f"{lost.total()} of {total} training entities cannot be expressed and are not learned ({reasons}). "
                "`bartner inspect` lists them"
            )
        reach = self._parts[0].processor.window_overlap
        texts = (
            pair for rows in self._plain if rows.curriculum for pair in zip(rows.documents, rows.cuts, strict=True)
        )
        if too_far := sum(out_of_reach(cut, document.entities, reach) for document, cut in texts):
            warn(
                f"{too_far} training relations reach over more than {reach} subwords or past the end of a passage, "
                "and are not learned. A larger window_overlap reaches further"
            )
        own = (each for rows in self._plain for row in rows.rows for each in row.entities.items())
        reaches = {id(entity): words[-1] - words[0] + 1 for entity, words in own}  # two windows may hold one
        if longest_run and (too_long := [reach for reach in reaches.values() if reach > longest_run]):
            warn(
                f"{len(too_long)} training entities reach over more than {longest_run} words, so their like cannot be "
                f"drafted. The longest reaches over {max(too_long)}: raise longest_run to find them"
            )


def _advance(bar: tqdm, size: int, share: float) -> None:
    bar.update(size * share)


def _asking(row: Row, inventory: Inventory, random: Random) -> Row:
    return row._replace(asked=[*row.labels, *inventory.draw(row.labels, random)], inventory=inventory)


@dataclass
class EpochSampler(Sampler[tuple[int, int]]):
    """An order from the seed and the epoch alone: transformers' grouping draws on global state, and breaks resuming.

    Without `group_size`, rows come as they lie, which suits those that vary: they are shuffled already.
    """

    epochs: Epochs
    group_size: int | None
    seed: int
    epoch: int = 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return len(self.epochs)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        rows: Sequence[int] = range(len(self))
        if self.group_size:
            generator = torch.Generator().manual_seed(self.seed + self.epoch)
            rows = get_length_grouped_indices(self.epochs.lengths(self.epoch), self.group_size, generator=generator)
        # The epoch travels with the row, so that it reaches a loader's worker processes too.
        return iter([(self.epoch, row) for row in rows])
