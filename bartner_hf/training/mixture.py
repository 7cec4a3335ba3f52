"""Several corpora for one open model, each with its own labels and its weight."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from ..model.entities import Document
from ..model.errors import BartNerError
from .rows import Corpus, as_gold

MOST_WEIGHT = 100


class Mixture(list[Document]):
    """The documents of several corpora, each given with its weight: how many times an epoch shows it, such as 0.1."""

    def __init__(self, parts: Iterable[tuple[Corpus, float]]) -> None:
        self.parts = [(as_gold(corpus), weight) for corpus, weight in parts]
        if wrong := [weight for _, weight in self.parts if not 0 < weight <= MOST_WEIGHT]:
            raise BartNerError(f"a corpus's weight must be above 0 and at most {MOST_WEIGHT}, not {wrong[0]}")
        super().__init__(document for documents, _ in self.parts for document in documents)


def shown(documents: Sequence[Document], weight: float, epoch: int, seed: int) -> Iterator[tuple[int, list[Document]]]:
    """An epoch's documents, in the corpus's order, with the number of the pass over the corpus that they are part of.

    Each epoch goes on through the corpus where the one before stopped.
    """
    size, count = len(documents), max(1, round(weight * len(documents)))
    first, stop = epoch * count, (epoch + 1) * count
    for turn in range(first // size, (stop - 1) // size + 1):
        order = Random(f"{seed} {turn}").sample(range(size), size)
        yield turn, [documents[each] for each in sorted(order[max(0, first - turn * size) : stop - turn * size])]
