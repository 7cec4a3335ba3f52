"""What a corpus holds, and how much of it a model could express."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from ..model.entities import SHAPES, Document, WordIndex, shapes_of
from ..model.linearization import pointers_of
from ..model.processing_bartner import BartNerProcessor
from ..model.settings import REPRESENTATIONS


def audit(splits: Mapping[str, Sequence[Document]], processor: BartNerProcessor) -> dict[str, Any]:
    """The figures of the whole corpus and of each split, ready for JSON. docs/training.md explains them."""
    tallies = {name: _Tally() for name in splits}
    whole = _Tally()
    inexpressible = []
    for name, documents in splits.items():
        inexpressible += [{"split": name} | row for row in tallies[name].add(documents, processor)]
        whole.merge(tallies[name])
    return whole.to_row() | {
        "splits": {name: tally.to_row() for name, tally in tallies.items()},
        "overlap": [_overlap(splits, first, second) for first, second in combinations(splits, 2)],
        "inexpressible_entities": inexpressible,
    }


def _overlap(splits: Mapping[str, Sequence[Document]], first: str, second: str) -> dict[str, Any]:
    texts = {document.text for document in splits[first]}
    shared = [document for document in splits[second] if document.text in texts and document.text.strip()]
    entities = sum(len(document.entities) for document in shared)
    return {"split": second, "also_in": first, "documents": len(shared), "entities": entities}


class _Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.labels: Counter[str] = Counter()

    def merge(self, other: "_Tally") -> None:
        self.counts.update(other.counts)
        self.labels.update(other.labels)

    def add(self, documents: Sequence[Document], processor: BartNerProcessor) -> list[dict[str, Any]]:
        """Count the documents, and give the entities that cannot be expressed."""
        lost = []
        for document, cut in zip(documents, processor.cut(documents), strict=True):
            sentences = len({window.sentence for window in cut.windows})
            self.counts.update(documents=1, sentences=sentences, words=len(cut.words), entities=len(document.entities))
            self.counts.update(shapes_of(document.entities).values())
            self.labels.update(entity.label for entity in document.entities)

            reasons, index = processor.targets(document, cut).inexpressible, WordIndex(cut.words)
            self.counts["inexpressible"] += len(reasons)
            # How many pointers a word takes depends on its number of subwords only, not on which window it is in.
            subwords = {w.first_word + at: span for w in cut.windows for at, span in enumerate(w.subwords)}
            in_order = [subwords[word] for word in range(len(cut.words))]
            for entity in document.entities:
                if entity in reasons:
                    text = entity.text_in(document.text)
                    lost.append({"id": document.id, **entity.to_row(), "text": text, "reason": reasons[entity]})
                    continue
                words = index.words_of(entity.spans) or ()
                self.counts.update({each: len(pointers_of(words, in_order, each)) + 1 for each in REPRESENTATIONS})
        return lost

    def to_row(self) -> dict[str, Any]:
        counts = self.counts
        expressible = counts["entities"] - counts["inexpressible"]
        return {
            **{name: counts[name] for name in ("documents", "sentences", "words", "entities", *SHAPES)},
            "labels": dict(self.labels.most_common()),
            "mean_length": {each: counts[each] / expressible if expressible else None for each in REPRESENTATIONS},
            "inexpressible": counts["inexpressible"],
            "best_possible_recall": expressible / counts["entities"] if counts["entities"] else None,
        }
