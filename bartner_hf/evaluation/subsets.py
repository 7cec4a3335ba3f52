"""Strict counts on parts of a corpus: by label, by shape, and in the sentences that have a discontinuous entity."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from ..model.entities import SHAPES, Document, shapes_of
from ..model.segmentation import split_sentences, split_words
from .alignment import DocumentPair
from .counts import Counts
from .matching import Matching


def counts_by_label(matchings: Sequence[Matching]) -> dict[str, Counts]:
    """For every label that occurs on either side, in alphabetical order."""
    right = Counter(entity.label for exact in matchings for entity, _ in exact.pairs)
    spurious = Counter(entity.label for exact in matchings for entity in exact.spurious)
    missed = Counter(entity.label for exact in matchings for entity in exact.missed)
    return {label: Counts(right[label], spurious[label], missed[label]) for label in sorted(right + spurious + missed)}


def counts_by_shape(pairs: Iterable[DocumentPair]) -> dict[str, Counts]:
    """A right or missed entity has its shape in the gold, a spurious one its shape among the predictions, so that
    the three add up to the overall counts."""
    right: Counter[str] = Counter()
    spurious: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    for gold, predicted in pairs:
        wanted, found = shapes_of(gold.entities), shapes_of(predicted.entities)
        for entity, shape in wanted.items():
            (right if entity in found else missed)[shape] += 1
        spurious.update(shape for entity, shape in found.items() if entity not in wanted)
    return {shape: Counts(right[shape], spurious[shape], missed[shape]) for shape in SHAPES}


def counts_in_discontinuous_sentences(
    pairs: Iterable[DocumentPair], *, newline_ends_sentence: bool
) -> tuple[Counts, int]:
    """Counts of all entities in sentences with a discontinuous gold entity, and the number of such sentences.

    An entity belongs to the sentence in which it starts.
    """
    counts, sentence_count = Counts(), 0
    for gold, predicted in pairs:
        if not any(entity.is_discontinuous for entity in gold.entities):
            continue
        cuts = sentence_cuts(gold, newline_ends_sentence)
        chosen = {bisect_right(cuts, entity.start) for entity in gold.entities if entity.is_discontinuous}
        wanted, found = (
            [entity for entity in document.entities if bisect_right(cuts, entity.start) in chosen]
            for document in (gold, predicted)
        )
        counts += Counts.strict(wanted, found)
        sentence_count += len(chosen)
    return counts, sentence_count


def sentence_cuts(document: Document, newline_ends_sentence: bool) -> list[int]:
    """The character at which each sentence but the first starts."""
    if document.words is not None:
        return []
    words = split_words(document.text)
    sentences = split_sentences(document.text, words, newline_ends_sentence=newline_ends_sentence)
    return [words[first][0] for first, _ in sentences[1:]]
