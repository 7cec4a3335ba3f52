"""Annotated text in a form that is easy to cut, join and change: words, the gaps before them, and entities."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...model.entities import Document, Entity, Span, WordIndex, sort_entities, spans_of_words
from ...model.linearization import WordEntity
from ...model.segmentation import line_breaks_in, split_sentences
from ...model.windows import shift


class Piece(NamedTuple):
    """`gaps` has what stands before each word. The first is written only where the piece follows another."""

    words: tuple[str, ...]
    gaps: tuple[str, ...]
    entities: tuple[WordEntity, ...] = ()

    @classmethod
    def plain(cls, text: str) -> "Piece":
        """Text without entities, which no change will look into."""
        return cls((text,), ("",))

    @property
    def text(self) -> str:
        return "".join(gap + word for gap, word in zip(self.gaps, self.words, strict=True))[len(self.gaps[0]) :]

    def after(self, gap: str) -> "Piece":
        return self._replace(gaps=(gap, *self.gaps[1:]))

    def part(self, first: int, stop: int) -> "Piece":
        """With the entities that lie whole in it."""
        inside = (each for each in self.entities if first <= each.words[0] and each.words[-1] < stop)
        return Piece(self.words[first:stop], self.gaps[first:stop], tuple(shift(each, -first) for each in inside))

    def document(self, labels: Sequence[str], *, is_split: bool) -> Document:
        sizes = (len(gap) + len(word) for gap, word in zip(("", *self.gaps[1:]), self.words, strict=True))
        spans = tuple((end - len(word), end) for end, word in zip(accumulate(sizes), self.words, strict=True))
        entities = (Entity(labels[label], spans_of_words(spans, words)) for words, label in self.entities)
        return Document("", self.text, sort_entities(entities), words=spans if is_split else None)


def joined(pieces: Iterable[Piece], gap: str | None = None) -> Piece:
    """With `gap` between them, or else each one's own first gap."""
    words: list[str] = []
    gaps: list[str] = []
    entities: list[WordEntity] = []
    for piece in pieces:
        entities += (shift(each, len(words)) for each in piece.entities)
        gaps += (piece if gap is None else piece.after(gap)).gaps
        words += piece.words
    return Piece(tuple(words), tuple(gaps), tuple(entities))


def sentences_of(document: Document, spans: Sequence[Span], label_ids: dict[str, int]) -> list[Piece]:
    """Its sentences and lines. No entity is cut, nor a line that goes on in lower case."""
    text, index = document.text, WordIndex(spans)
    found = ((index.words_of(each.spans), each.label) for each in document.entities if each.label in label_ids)
    entities = sorted(WordEntity(words, label_ids[label]) for words, label in found if words)
    gaps = tuple(text[end:start] for (_, end), (start, _) in pairwise([(0, 0), *spans]))
    words = tuple(text[start:end] for start, end in spans)
    starts = []
    if document.words is None:
        inside = {word for each in entities for word in range(each.words[0] + 1, each.words[-1] + 1)}
        for first, _ in split_sentences(text, spans, newline_ends_sentence=True)[1:]:
            if first not in inside and not (line_breaks_in(gaps[first]) == 1 and words[first][0].islower()):
                starts.append(first)
    firsts = [each.words[0] for each in entities]
    return [
        Piece(words, gaps, tuple(entities[bisect_left(firsts, first) : bisect_right(firsts, stop)])).part(first, stop)
        for first, stop in (pairwise([0, *starts, len(words)]) if words else ())
    ]
