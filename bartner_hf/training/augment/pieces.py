"""Annotated text in a form that is easy to cut, join and change: words, the gaps before them, and entities."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...model.entities import Document, Entity, Span, WordIndex, changed_entities, sort_entities, spans_of_words
from ...model.segmentation import line_breaks_in, split_sentences


class Mention(NamedTuple):
    """An entity as its record has it, and its words in a piece. `record` is None if it was taken out of its context."""

    words: tuple[int, ...]
    entity: Entity
    record: int | None = None

    @property
    def is_discontinuous(self) -> bool:
        return self.words[-1] - self.words[0] >= len(self.words)

    def shifted(self, by: int) -> "Mention":
        return Mention(tuple(word + by for word in self.words), self.entity, self.record)

    def out_of_context(self) -> "Mention":
        """With its label alone: the rest of what is known of it came from the words around it."""
        return Mention(self.words, Entity(self.entity.label, self.entity.spans))


class Piece(NamedTuple):
    """`gaps` has what stands before each word. The first is written only where the piece follows another."""

    words: tuple[str, ...]
    gaps: tuple[str, ...]
    entities: tuple[Mention, ...] = ()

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
        return Piece(self.words[first:stop], self.gaps[first:stop], tuple(each.shifted(-first) for each in inside))

    def document(self, *, is_split: bool = False) -> Document:
        sizes = (len(gap) + len(word) for gap, word in zip(("", *self.gaps[1:]), self.words, strict=True))
        spans = tuple((end - len(word), end) for end, word in zip(accumulate(sizes), self.words, strict=True))
        by_record: dict[int | None, dict[Entity, Entity]] = defaultdict(dict)  # two records may have equal entities
        entities: list[Entity] = []
        for each in self.entities:
            moved = replace(each.entity, spans=spans_of_words(spans, each.words))
            if by_record[each.record].setdefault(each.entity, moved) is not moved:
                entities.append(moved.bare())  # in a made-up text, one may stand twice
        entities += (each for own in by_record.values() for each in changed_entities(own, own.get))
        return Document("", self.text, sort_entities(entities), words=spans if is_split else None)


def joined(pieces: Iterable[Piece], gap: str | None = None) -> Piece:
    """With `gap` between them, or else each one's own first gap."""
    words: list[str] = []
    gaps: list[str] = []
    entities: list[Mention] = []
    for piece in pieces:
        entities += (each.shifted(len(words)) for each in piece.entities)
        gaps += (piece if gap is None else piece.after(gap)).gaps
        words += piece.words
    return Piece(tuple(words), tuple(gaps), tuple(entities))


def sentences_of(
    document: Document, spans: Sequence[Span], labels: Collection[str], record: int, *, in_context: bool = False
) -> list[Piece]:
    """Its sentences and lines. No entity is cut, nor a line that goes on in lower case.

    With `in_context`, it stays whole.
    """
    text, index = document.text, WordIndex(spans)
    found = ((index.words_of(each.spans), each) for each in document.entities if each.label in labels)
    entities = sorted((Mention(words, each, record) for words, each in found if words), key=lambda each: each.words)
    gaps = tuple(text[end:start] for (_, end), (start, _) in pairwise([(0, 0), *spans]))
    words = tuple(text[start:end] for start, end in spans)
    starts = []
    if document.words is None and not in_context:
        inside = {word for each in entities for word in range(each.words[0] + 1, each.words[-1] + 1)}
        for first, _ in split_sentences(text, spans, newline_ends_sentence=True)[1:]:
            if first not in inside and not (line_breaks_in(gaps[first]) == 1 and words[first][0].islower()):
                starts.append(first)
    firsts = [each.words[0] for each in entities]
    return [
        Piece(words, gaps, tuple(entities[bisect_left(firsts, first) : bisect_right(firsts, stop)])).part(first, stop)
        for first, stop in (pairwise([0, *starts, len(words)]) if words else ())
    ]
