"""Finds a few dozen candidates for a mention among any number of names, with the search library tantivy.

Names are indexed by their words and their trigrams. Only the commonest words get a vector, so that "kidney" can also
look for "renal". A vector for each of a million names would take a quarter of an hour, and a word that is in few of
them is a proper name, which its spelling finds.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tantivy
from tantivy import Occur, Query
from tqdm.auto import tqdm

from ...files.batches import batched
from ...model.errors import BartNerError
from ..spellings import has_meaning, readings_of
from .entries import Entry
from .meanings import Meanings
from .swaps import Swaps

_WORDS_WITH_VECTORS = 30_000
_CANDIDATES = 32  # by spelling, and as many by meaning
_NEIGHBOURS, _LEAST_COSINE = 6, 0.55  # of a word, among the vocabulary's words
_RAREST_TRIGRAMS = 16  # the common ones cost the most to look up, and say the least
_NAMESAKES = 100
_HEAP_BYTES = 800_000_000


class Candidate(NamedTuple):
    """The names of one id that have the same words. `order` is their place in the file."""

    order: int
    id: str
    own_name: str
    names: list[str]
    words: list[str]


def _keys_of(readings: Iterable[Sequence[str]]) -> set[str]:
    """Two names are the same if they have the same words in any order, or run together as in Wal-Mart and Walmart.

    Numbers keep their order, since H1N2 is not H2N1.
    """
    keys = set()
    for words in filter(None, readings):
        joined = "".join([f" {word} " if word[0].isdigit() else word for word in words])
        keys |= {" ".join(sorted(words, key=lambda word: "" if word[0].isdigit() else word)), " ".join(joined.split())}
    return keys


@lru_cache(2**16)
def _trigrams(word: str) -> str:
    return " ".join([f"_{word}_"[at : at + 3] for at in range(len(word))])


def _progress(items: Iterable, description: str, unit: str) -> Iterable:
    return tqdm(items, description, unit=f" {unit}", unit_scale=True, delay=1, mininterval=1, leave=False)


def build_index(entries: Iterable[Entry], meanings: Meanings, folder: Path, *, source: str) -> None:
    names_of: dict[str, list[str]] = defaultdict(list)
    for id, name in _progress(entries, "reading the vocabulary", "names"):
        names_of[id].append(name)
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("key", tokenizer_name="raw", index_option="basic")
    for field in ("words", "trigrams"):
        schema.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    schema.add_bytes_field("candidate", stored=True)
    writer = tantivy.Index(schema.build(), str(folder)).writer(_HEAP_BYTES, num_threads=1)
    counts: Counter[str] = Counter()
    swaps, order = Swaps(), count()
    for id, names in _progress(names_of.items(), "indexing the vocabulary, once", "entries"):
        wordings = _wordings(names)
        swaps.add(list(wordings))
        for words, keys, spellings in wordings.values():
            counts.update(words)
            document = tantivy.Document()
            for key in sorted(keys):
                document.add_text("key", key)
            document.add_text("words", " ".join(words))
            document.add_text("trigrams", " ".join(map(_trigrams, words)))
            candidate = [next(order), id, names[0], spellings, words]
            document.add_bytes("candidate", json.dumps(candidate).encode())
            writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    if not counts:
        raise BartNerError(f"{source}: the vocabulary has no names")
    common = sorted([word for word, _ in counts.most_common() if has_meaning(word)][:_WORDS_WITH_VECTORS], key=len)
    common = common or [""]
    vectors = map(meanings, batched(_progress(common, "reading the words' meanings", "words"), (lambda _: 1, 64)))
    np.save(folder / "vectors.npy", np.concatenate(list(vectors)))
    (folder / "words.json").write_text(json.dumps(common))
    (folder / "swaps.json").write_text(json.dumps(swaps.shares()))


def _wordings(names: Iterable[str]) -> dict[tuple[str, ...], tuple[list[str], set[str], list[str]]]:
    """By their sorted words: the words in order, the keys and the spellings."""
    wordings: dict[tuple[str, ...], tuple[list[str], set[str], list[str]]] = {}
    for name in names:
        if words := (readings := readings_of(name))[0]:
            _, keys, spellings = wordings.setdefault(tuple(sorted(words)), (words, set(), []))
            keys |= _keys_of(readings)
            spellings.append(name)
    return wordings


class Index:
    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        index.config_reader("manual")
        self._schema, self._searcher = index.schema, index.searcher()
        self._words: list[str] = json.loads((folder / "words.json").read_text())
        self._rows = {word: row for row, word in enumerate(self._words)}
        self._vectors = np.load(folder / "vectors.npy", mmap_mode="r").view(np.ndarray)
        self.swaps: dict[str, dict[str, float]] = json.loads((folder / "swaps.json").read_text())
        self._count = lru_cache(2**17)(self._searcher.doc_freq)

    def namesakes(self, name: str) -> list[Candidate]:
        keys = sorted(_keys_of(readings_of(name)))
        return self._search([Query.term_query(self._schema, "key", key, "basic") for key in keys], _NAMESAKES)

    def similar(self, words: Sequence[str], vectors: np.ndarray) -> list[Candidate]:
        """`vectors` are those of the words, and then that of the whole mention."""
        trigrams = [
            each for each in sorted({*" ".join(map(_trigrams, words)).split()}) if self._count("trigrams", each)
        ]
        trigrams.sort(key=lambda each: self._count("trigrams", each))
        by_spelling = [self._term("trigrams", each) for each in trigrams[:_RAREST_TRIGRAMS]]
        *cosines, of_mention = vectors @ self._vectors.T
        by_meaning = [self._any_of(self._neighbours(of_mention), max(map(self.weight, words)) / 2)]
        for word, own in zip(words, cosines, strict=True):
            near = self._neighbours(own) if has_meaning(word) else {}
            swapped = sorted(self.swaps.get(word, {}).items(), key=lambda each: -each[1])[:_NEIGHBOURS]
            near |= {other: max(share**0.25, near.get(other, 0)) for other, share in swapped if other}
            by_meaning.append(self._any_of(near | {word: 1.0}, self.weight(word)))
        found = self._search(by_spelling, _CANDIDATES) + self._search(by_meaning, _CANDIDATES)
        return list({each.order: each for each in found}.values())

    def weight(self, word: str) -> float:
        """The rarer among the names, the more it tells."""
        return log(1 + self._searcher.num_docs / (self._count("words", word) + 10))

    def vectors_of(self, words: Sequence[str]) -> np.ndarray:
        """Zeros for a word that has none."""
        rows = np.array([self._rows.get(word, -1) for word in words])
        return self._vectors[rows] * (rows >= 0)[:, None]

    def _neighbours(self, cosines: np.ndarray) -> dict[str, float]:
        near = np.flatnonzero(cosines >= _LEAST_COSINE)
        return {self._words[row]: float(cosines[row]) for row in near[np.argsort(-cosines[near])[:_NEIGHBOURS]]}

    def _any_of(self, cosines: dict[str, float], weight: float) -> Query:
        """Each is worth its share of `weight`, so that a rare neighbour does not outweigh the word itself."""
        boosts = {word: weight / self.weight(word) * cosine**2 for word, cosine in cosines.items()}
        return Query.disjunction_max_query([Query.boost_query(self._term("words", w), boosts[w]) for w in boosts])

    def _term(self, field: str, term: str) -> Query:
        return Query.term_query(self._schema, field, term, "freq")

    def _search(self, alternatives: Sequence[Query], most: int) -> list[Candidate]:
        query = Query.boolean_query([(Occur.Should, each) for each in alternatives])
        hits = self._searcher.search(query, most, count=False).hits
        return sorted(Candidate(*json.loads(self._searcher.doc(address)["candidate"][0])) for _, address in hits)
