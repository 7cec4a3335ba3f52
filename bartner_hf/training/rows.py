"""The one path from documents to the rows that `Trainer` batches: one row a window."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import datasets
import torch
from torch import Tensor
from torch.utils.data import Dataset

from ..corpora import read_documents
from ..files.batches import batched
from ..model.asking import Column
from ..model.entities import Document, Entity
from ..model.errors import BartNerError
from ..model.linearization import WordEntity, linearize
from ..model.processing_bartner import BartNerProcessor, as_document
from ..model.windows import CutText, Window
from .inventory import Inventory
from .lessons import Curriculum, Lesson

Corpus = Iterable[Document | Mapping[str, Any]]
Progress = Callable[[float], object]  # is told what share of the work was done since its last call

_CHARACTERS_AT_ONCE = 200_000


class Row(NamedTuple):
    """A window with its gold.

    Attributes:
        entities: Those that lie whole in the window, each with its words there.
        number: Its place among the rows that it was made with.
        lesson: Its questions about attributes and relations, if it has any.
        asked, inventory: In an open model's training, the labels that it brings to its batch, and its corpus's.
    """

    window: Window
    entities: dict[Entity, tuple[int, ...]]
    number: int
    lesson: Lesson | None = None
    asked: Sequence[str] = ()
    inventory: Inventory | None = None

    @property
    def labels(self) -> list[str]:
        return sorted({entity.label for entity in self.entities})


class Rows(Dataset):
    """The rows of some documents. It keeps those too, so that scores are against the whole gold.

    `lost` has, for each document, the entities that no row can express, with the reason.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        processor: BartNerProcessor,
        progress: Progress = float,
        curriculum: Curriculum | None = None,
    ) -> None:
        self.documents, self.curriculum = documents, curriculum
        self.cuts: list[CutText] = []
        self.rows: list[Row] = []
        self.lost: list[dict[Entity, str]] = []
        for batch in batched(documents, (lambda document: len(document.text), _CHARACTERS_AT_ONCE)):
            for document, cut in zip(batch, processor.cut(batch), strict=True):
                targets = processor.targets(document, cut)
                lessons = curriculum.lessons(document, cut, processor.window_overlap) if curriculum else {}
                for index, (window, entities) in enumerate(zip(cut.windows, targets.entities, strict=True)):
                    self.rows.append(Row(window, entities, len(self.rows), lessons.get(index)))
                self.cuts.append(cut)
                self.lost.append(targets.inexpressible)
            progress(len(batch) / len(documents))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, number: int) -> Row:
        return self.rows[number]


class Collator:
    """A batch's labels are all that its rows ask about, or else the model's own.

    An open model has `vectors` for the labels and the columns that may be asked, and a closed one its `columns`.
    """

    def __init__(self, processor: BartNerProcessor, vectors: Mapping[Any, Tensor]) -> None:
        self._processor, self._vectors = processor, vectors
        self.columns: Sequence[Column] = ()

    def __call__(self, rows: Sequence[Row]) -> dict[str, Any]:
        asked = sorted({name for row in rows for name in row.asked})
        numbers = {name: number for number, name in enumerate(asked or self._processor.labels)}
        settings: Any = {"representation": self._processor.representation, "num_labels": len(numbers)}
        gold = ([WordEntity(words, numbers[each.label]) for each, words in row.entities.items()] for row in rows)
        targets = [linearize(own, row.window.subwords, **settings) for row, own in zip(rows, gold, strict=True)]
        batch: dict[str, Any] = self._processor.collate([row.window for row in rows], targets)
        if asked:
            counts = [row.inventory.counts(asked, row.labels, self._vectors) for row in rows if row.inventory]
            batch["label_vectors"] = torch.stack([self._vectors[name] for name in asked])
            batch["label_counts"] = torch.tensor(counts, dtype=torch.float32)
        if taught := sorted({each for row in rows if row.lesson for each in row.lesson.columns}, key=str):
            columns = {each: number for number, each in enumerate(taught if asked else self.columns)}
            batch["lessons"] = [
                row.lesson.tensors(columns, {} if asked else numbers) if row.lesson else {} for row in rows
            ]
            if asked:
                batch["name_vectors"] = torch.stack([self._vectors[each] for each in taught])
        return batch | {"row": torch.tensor([row.number for row in rows])}


def as_gold(corpus: Corpus) -> list[Document]:
    """Rows of another form, such as `tokens` and `ner_tags`, are read as `load_corpus` reads them."""
    rows = list(corpus)
    if all(isinstance(row, Document) or _is_our_own(row) for row in rows):
        documents = [as_document(row) for row in rows]
    elif all(isinstance(row, Mapping) for row in rows):
        # A dataset is passed on as it is, since its features name the integer tags.
        documents = read_documents(corpus if isinstance(corpus, datasets.Dataset) else rows)
    else:
        raise BartNerError('expected the rows of one split, such as corpus["train"] of what `load_corpus` gives')
    if not any(document.text.strip() for document in documents):
        raise BartNerError("the corpus has no text")
    return documents


def _is_our_own(row: object) -> bool:
    if not isinstance(row, Mapping) or not {"text", "entities"} <= row.keys():
        return False
    return all(isinstance(entity, Mapping) and "spans" in entity for entity in row["entities"] or ())
