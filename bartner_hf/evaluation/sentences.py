"""The figures that go by sentence. An entity belongs to the sentence in which it starts."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ..model.entities import Document, Entity, Span
from ..model.segmentation import split_sentences, split_words
from .alignment import DocumentPair
from .counts import Counts, counts_by_group

_LAST_POSITION = 7  # later entities are too few to be told apart


def sentences_of(document: Document, by_line: bool) -> tuple[Sequence[Span], list[Span]]:
    """Its words as spans of characters, and its sentences as ranges of words. Words that came split are one."""
    if document.words is not None:
        return document.words, [(0, len(document.words))] if document.words else []
    words = split_words(document.text)
    return words, split_sentences(document.text, words, newline_ends_sentence=by_line)


def _by_sentence(pairs: Iterable[DocumentPair], by_line: bool) -> Iterable[tuple[list[Entity], list[Entity]]]:
    for pair in pairs:
        words, sentences = sentences_of(pair[0], by_line)
        cuts = [words[first][0] for first, _ in sentences[1:]]
        own: dict[int, tuple[list[Entity], list[Entity]]] = defaultdict(lambda: ([], []))
        for side, document in enumerate(pair):
            for entity in document.entities:
                own[bisect_right(cuts, entity.start)][side].append(entity)
        yield from own.values()


def discontinuous_sentences(pairs: Iterable[DocumentPair], by_line: bool) -> dict[str, float]:
    """Strict scores of all entities in the sentences that have a discontinuous gold entity."""
    pairs = (pair for pair in pairs if any(entity.is_discontinuous for entity in pair[0].entities))
    chosen = [pair for pair in _by_sentence(pairs, by_line) if any(entity.is_discontinuous for entity in pair[0])]
    return sum((Counts.strict(*pair) for pair in chosen), Counts()).to_row() | {"sentences": len(chosen)}


def recall_by_position(pairs: Iterable[DocumentPair], by_line: bool = False) -> list[dict[str, Any]]:
    """The paper's figure 4: recall of each sentence's first gold entity, of its second, and so on."""
    names = [*map(str, range(1, _LAST_POSITION)), f"{_LAST_POSITION}+"]
    counts = counts_by_group(
        ({entity: names[min(place, _LAST_POSITION - 1)] for place, entity in enumerate(gold)}, dict.fromkeys(found, ""))
        for gold, found in _by_sentence(pairs, by_line)
    )
    return [
        {"position": name, "entities": c.right + c.missed, "recall": c.recall} for name, c in counts.items() if name
    ]
