"""The best flat projection of a document's entities, as a BIO tag on each word, and the way back."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..corpora.tagging import Found, decode_tags
from ..evaluation.sentences import sentences_of
from ..model.entities import Document, Span, WordIndex

Tag = tuple[str, str]  # a prefix and a label
OUTSIDE: Tag = ("O", "")


@dataclass(frozen=True)
class Projection:
    """A document's words as character spans, its sentences as ranges of words, and a tag for each word."""

    words: Sequence[Span]
    sentences: list[Span]
    tags: list[Tag]


def flat_projection(document: Document, *, newline_ends_sentence: bool = False) -> Projection:
    """Tag a largest set of entities that are contiguous, do not overlap, and are whole words of one sentence."""
    words, sentences = sentences_of(document, newline_ends_sentence)
    index, stops = WordIndex(words), [stop for _, stop in sentences]
    tags, free_from = [OUTSIDE] * len(words), 0
    # Always taking the entity that ends first gives a largest set. Of nested ones, that is the inner.
    for entity in sorted(document.entities, key=lambda entity: (entity.end, -entity.start, entity.label)):
        own = None if entity.is_discontinuous else index.words_of(entity.spans)
        if own and free_from <= own[0] and own[-1] < stops[bisect_right(stops, own[0])]:
            free_from = own[-1] + 1
            tags[own[0] : free_from] = [("B", entity.label), *[("I", entity.label)] * (len(own) - 1)]
    return Projection(words, sentences, tags)


def count_kept(documents: Sequence[Document], *, newline_ends_sentence: bool = False) -> tuple[int, int]:
    """How many entities the projection keeps, and how many there are."""
    flat = (flat_projection(document, newline_ends_sentence=newline_ends_sentence) for document in documents)
    return sum(prefix == "B" for each in flat for prefix, _ in each.tags), sum(len(each.entities) for each in documents)


def read_tags(tags: Iterable[Tag]) -> list[Found]:
    """The entities of one sentence. An I that continues nothing starts one."""
    return decode_tags([(tag,) for tag in tags])
