"""Right, spurious and missed entities, and the precision, recall and F1 that follow from them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.entities import Document, Entity
from .alignment import pair_in_order


@dataclass(frozen=True, slots=True)
class Counts:
    """Counts add up with `+`. A ratio with nothing to divide by is 0, as in seqeval and conlleval."""

    right: int = 0
    spurious: int = 0
    missed: int = 0

    @classmethod
    def strict(cls, gold: Iterable[Entity], predicted: Iterable[Entity]) -> "Counts":
        """Compare the entities of one text: label and every fragment must be equal. Exact repeats count once."""
        wanted, found = set(gold), set(predicted)
        return cls(len(wanted & found), len(found - wanted), len(wanted - found))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.spurious + other.spurious, self.missed + other.missed)

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.spurious) if self.right else 0.0

    @property
    def recall(self) -> float:
        return self.right / (self.right + self.missed) if self.right else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (2 * self.right + self.spurious + self.missed) if self.right else 0.0

    def to_row(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in ("precision", "recall", "f1", "right", "spurious", "missed")}


def strict_counts(gold: Sequence[Document], predicted: Sequence[Document]) -> Counts:
    """Strict micro counts of two lists that hold the same documents in the same order."""
    pairs = pair_in_order(gold, predicted)
    return sum((Counts.strict(wanted.entities, found.entities) for wanted, found in pairs), Counts())


def counts_by_group(pairs: Iterable[tuple[Mapping[Any, str], Mapping[Any, str]]]) -> dict[str, Counts]:
    """Each text's gold and predicted items, mapped to their groups. An item on both sides has its group in the gold."""
    right, spurious, missed = Counter[str](), Counter[str](), Counter[str]()
    for wanted, found in pairs:
        for item, group in wanted.items():
            (right if item in found else missed)[group] += 1
        spurious.update(group for item, group in found.items() if item not in wanted)
    return {group: Counts(right[group], spurious[group], missed[group]) for group in sorted(right + spurious + missed)}
