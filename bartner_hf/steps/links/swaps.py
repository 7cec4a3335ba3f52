"""Which words stand for each other in a vocabulary, as its own synonyms show.

Two names of one entry that differ in one word, such as "kidney tumor" and "kidney neoplasm", are a case of a swap. A
word that one of them simply lacks is swapped for "".
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from ..spellings import has_meaning

_MOST_NAMES = 40  # of an entry, as their pairs are counted
_LEAST_CASES, _LEAST_SHARE = 2, 0.02
_DOUBT = 3  # so that two cases of two are no certainty


class Swaps:
    def __init__(self) -> None:
        self._entries: Counter[str] = Counter()
        self._cases: Counter[tuple[str, str]] = Counter()

    def add(self, names: Sequence[tuple[str, ...]]) -> None:
        """One entry's, each as its sorted words."""
        if len(names) < 2:
            return
        by_rest: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for words in names[:_MOST_NAMES]:
            by_rest[words].add("")
            for at, word in enumerate(words):
                if has_meaning(word) and len(words) > 1:
                    by_rest[words[:at] + words[at + 1 :]].add(word)
        self._entries.update({word for words in names for word in words})
        self._cases.update({pair for own in by_rest.values() if len(own) > 1 for pair in combinations(sorted(own), 2)})

    def shares(self) -> dict[str, dict[str, float]]:
        """Of the entries that have the rarer word of a pair, the share that swap it."""
        shares: dict[str, dict[str, float]] = defaultdict(dict)
        for (one, other), cases in sorted(each for each in self._cases.items() if each[1] >= _LEAST_CASES):
            entries = min(self._entries[one or other], self._entries[other])
            if (share := round(cases / (entries + _DOUBT), 3)) >= _LEAST_SHARE:
                shares[one][other] = shares[other][one] = share
        return shares
