"""New training sentences with discontinuous entities, made from a corpus's own.

Most such entities come of a list with a shared part: "pain in arms and legs". A real list gives a pattern: the word at
the shared part's edge, "in", and what stands between the items, "and". A plain entity that has this word is then made
into a list, whose further items follow the word in other entities. Nothing here knows a language.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from ..model.entities import consecutive_runs
from ..model.linearization import WordEntity

# Of an item, and of what stands between two. Longer ones seldom fit in another sentence.
_LONGEST = 3

Words = tuple[str, ...]
Edge = tuple[int, str]  # a label, and the shared part's last word in lower case


class Sentence(NamedTuple):
    words: Words
    entities: tuple[WordEntity, ...]

    def mirrored(self) -> "Sentence":
        last = len(self.words) - 1
        flipped = (each._replace(words=tuple(last - word for word in each.words[::-1])) for each in self.entities)
        return Sentence(self.words[::-1], tuple(flipped))

    def edge(self, entity: WordEntity, shared: int) -> Edge:
        return entity.label, self.words[entity.words[shared - 1]].casefold()


class _Lists:
    """A corpus's lists whose shared part comes first. Those where it comes last are these in its mirror image."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._hosts: dict[Edge, list[tuple[Sentence, WordEntity, int]]] = defaultdict(list)
        items: dict[Edge, set[Words]] = defaultdict(set)
        for sentence in sentences:
            taken = [word for entity in sentence.entities for word in entity.words]
            for entity in sentence.entities:
                if not entity.is_discontinuous and all(taken.count(word) == 1 for word in entity.words):
                    for shared in range(max(1, len(entity.words) - _LONGEST), len(entity.words)):
                        self._hosts[edge := sentence.edge(entity, shared)].append((sentence, entity, shared))
                        items[edge].add(sentence.words[entity.words[shared] : entity.words[-1] + 1])
        self._items = {edge: sorted(own) for edge, own in items.items()}
        found = (each for sentence in sentences for each in _patterns(sentence) if max(map(len, each[1])) <= _LONGEST)
        self.patterns = [(edge, links) for edge, links in found if len(items[edge]) > len(links)]

    def make(self, edge: Edge, links: list[Words], random: Random) -> Sentence:
        sentence, host, shared = random.choice(self._hosts[edge])
        stop = host.words[-1] + 1
        own_item = sentence.words[host.words[shared] : stop]
        items = (each for each in random.sample(self._items[edge], len(links) + 1) if each != own_item)
        words, new = sentence.words[:stop], []
        for link, item in zip(links, items, strict=False):
            words += link + item
            new.append(host._replace(words=(*host.words[:shared], *range(len(words) - len(item), len(words)))))
        added = len(words) - stop
        old = (each._replace(words=tuple(w + added * (w >= stop) for w in each.words)) for each in sentence.entities)
        return Sentence(words + sentence.words[stop:], (*old, *new))


def _patterns(sentence: Sentence) -> Iterator[tuple[Edge, list[Words]]]:
    """Each list's edge, and the words between each two of its items."""
    broken = [(each.label, runs) for each in sentence.entities if len(runs := consecutive_runs(each.words)) == 2]
    for head in (each for each in sentence.entities if not each.is_discontinuous):
        first, stop = head.words[0], head.words[-1] + 1
        for shared in range(1, len(head.words)):
            key = (head.label, (first, first + shared))
            if items := sorted(item for label, (part, item) in broken if (label, part) == key and item[0] >= stop):
                between = pairwise([(first, stop), *items])
                yield sentence.edge(head, shared), [sentence.words[a[1] : b[0]] for a, b in between]


def new_lists(sentences: Sequence[Sentence], count: int, *, seed: int) -> list[Sentence]:
    """`count` new sentences, or none if the corpus has no list to take a pattern from."""
    sides = _Lists(sentences), _Lists([each.mirrored() for each in sentences])
    patterns = [(side, pattern) for side in sides for pattern in side.patterns]
    random, made = Random(seed), []
    for side, pattern in random.choices(patterns, k=count) if patterns else ():
        sentence = side.make(*pattern, random)
        made.append(sentence if side is sides[0] else sentence.mirrored())
    return made
