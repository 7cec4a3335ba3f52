"""Which entries a mention may name, and how likely each is.

A name with the mention's own words wins outright. Otherwise each candidate gets a few signs, whose weighted
sum is the logit of its score.
"""

import re
from collections.abc import Iterable, Sequence
from math import inf
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, LCSseq, Prefix
from rapidfuzz.process import cdist

from ..spellings import OF_A_GROUP, has_meaning, is_proper, plain_words, telling_words
from .index import Candidate, Index
from .meanings import Meanings


class Signs(NamedTuple):
    name_said: float  # the share of the name's words that the mention has, by spelling or meaning
    mention_said: float  # the reverse, in any name of the entry. It matters less: a "sporadic cancer" is a cancer.
    other_number: float  # type 1 against type 2, or vitamin C against vitamin D
    other_proper_word: float  # "Bank of Ireland" against "Bank of America"
    only_beginning: float  # "Delta", where one entry alone begins so
    whole: float = 0.0  # how alike the two are as wholes, in meaning or as a slip of the pen


class Guess(NamedTuple):
    """`is_plausible` unless a number or a proper word speaks against it. `unsaid` are words of its name alone."""

    id: str
    name: str
    logit: float
    is_plausible: bool = True
    unsaid: frozenset[str] = frozenset()


# From a logistic fit on NCBI Disease's train set, synonyms of the Human Phenotype Ontology, names of languages and
# benchmarks/companies, rounded. The rare signs have too few examples there, and were set by their effect on those sets.
_WEIGHTS, _BIAS = np.array(Signs(5, 1.5, -3.5, -2, 4.5, 6)), -10
_MOST_WORDS = 32
_READ_WHOLE = 10  # the encoder reads only the best candidates, as it takes most of the time
_UNRELATED, _SYNONYMOUS = 0.4, 0.9  # cosines
_LOOK_ALIKE = 0.8  # what is left of the likeness of two spellings, if neither is a slip for the other
_SLIP = 0.8  # the least share of equal letters in a misspelling
_STEM = 6  # the fewest letters before an ending, as Nigeria is no form of Niger
_SAME_WORD = 0.65
_SHORTENED, _SHORT_FORM = re.compile(r"\b([^\W\d]{1,6})\. "), 0.9  # as in St. Lucia, Univ. of Oslo and E. coli


def guesses_for(mention: str, index: Index, meanings: Meanings) -> list[Guess]:
    """Of those that are equally likely, the first is to be preferred."""
    if namesakes := index.namesakes(mention):
        namesakes.sort(key=lambda each: _closeness(mention, each), reverse=True)
        return [Guess(each.id, each.own_name, inf) for each in namesakes]
    if not (words := telling_words(mention)[:_MOST_WORDS]):
        return []
    vectors = meanings([*words, mention])
    if not (candidates := index.similar(words, vectors)):
        return []
    signs = _word_by_word(mention, words, vectors[:-1], candidates, index)
    best = np.argsort(-np.array(signs, float) @ _WEIGHTS, kind="stable")[:_READ_WHOLE]
    names = [min(candidates[row].names, key=lambda name: "," in name) for row in best]  # not "Failure, Renal"
    guesses = []
    for row, cosine in zip(best, meanings(names) @ vectors[-1], strict=True):
        candidate = candidates[row]
        spelled = _spelled_alike("".join(words), "".join(candidate.words))
        own = signs[row]._replace(whole=max(cosine, spelled if spelled >= _SLIP else 0))
        if (len(words) == 1) != (len(candidate.words) == 1) and not {*words} & {*candidate.words}:
            meant = _meant_alike(cosine)  # "head pain" is a headache, though neither of its words is
            own = own._replace(name_said=max(own.name_said, meant), mention_said=max(own.mention_said, meant))
        is_plausible, unsaid = not (own.other_number or own.other_proper_word), frozenset(candidate.words) - {*words}
        guesses.append(Guess(candidate.id, candidate.own_name, float(_WEIGHTS @ own + _BIAS), is_plausible, unsaid))
    return guesses


def _closeness(mention: str, candidate: Candidate) -> tuple[int, bool, bool]:
    """Of several ids with one name: the one listed most often as it is written, or with it as its own name."""
    plain = plain_words(mention)
    is_spelled_so = any(plain_words(name) == plain for name in candidate.names)
    return candidate.names.count(mention), is_spelled_so, candidate.own_name in candidate.names


def _word_by_word(
    text: str, words: list[str], vectors: np.ndarray, candidates: Sequence[Candidate], index: Index
) -> list[Signs]:
    """Each word is paired with the likest on the other side, and counts by its rarity."""
    theirs = list(dict.fromkeys(word for each in candidates for word in each.words))
    alike, proper = _likeness(words, vectors, theirs, index), is_proper(text)
    for short in {*telling_words(" ".join(_SHORTENED.findall(text)))} & {*words}:
        fits = [each[0] == short[0] and LCSseq.similarity(short, each) == len(short) for each in theirs]
        alike[words.index(short)] = np.maximum(alike[words.index(short)], _SHORT_FORM * np.array(fits))
    likeness = dict(zip(theirs, alike.T, strict=True))
    weights = {word: index.weight(word) for word in words + theirs}
    begun = {each.id for each in candidates if each.words[: len(words)] == words}
    pairs = [np.array([likeness[word] for word in each.words]) for each in candidates]
    in_entry: dict[str, np.ndarray] = {}
    for each, own in zip(candidates, pairs, strict=True):
        in_entry[each.id] = np.maximum(own.max(axis=0), in_entry.get(each.id, 0))

    def share(said: Iterable[tuple[str, float]]) -> float:
        return fmean(*zip(*((like, weights[word]) for word, like in said), strict=True))

    def lacks_number(said: Iterable[tuple[str, float]]) -> bool:
        return any(not like and not has_meaning(word) for word, like in said)

    def signs(each: Candidate, own: np.ndarray) -> Signs:
        name = list(zip(each.words, own.max(axis=1).tolist(), strict=True))
        mention = list(zip(words, own.max(axis=0).tolist(), strict=True))
        has_other_word = any(like < _SAME_WORD and word not in OF_A_GROUP for word, like in mention)
        return Signs(
            name_said=share(name),
            mention_said=share(zip(words, in_entry[each.id].tolist(), strict=True)),
            other_number=(lacks_number(name) and lacks_number(mention)) or sorted(words) == sorted(each.words),
            other_proper_word=proper and len(words) > 1 and has_other_word,
            only_beginning=proper and begun == {each.id},
        )

    return list(map(signs, candidates, pairs))


def _likeness(words: list[str], vectors: np.ndarray, theirs: list[str], index: Index) -> np.ndarray:
    """From 0 to 1, by spelling, by meaning, or as the vocabulary swaps them. Shape: (words, theirs)."""
    spelled = cdist(words, theirs, scorer=OSA.normalized_similarity)
    for row, column in np.argwhere((spelled > 0.5) & (spelled < 1)):
        spelled[row, column] = _spelled_alike(words[row], theirs[column])
    # Unrelated words share up to half their letters.
    alike = np.maximum((spelled - 0.5) / 0.5, _meant_alike(vectors @ index.vectors_of(theirs).T))
    swapped = np.array([[index.swaps.get(word, {}).get(other, 0) for other in theirs] for word in words])
    may_differ = np.outer([*map(has_meaning, words)], [*map(has_meaning, theirs)])
    return np.where(may_differ, 1 - (1 - alike) * (1 - np.sqrt(np.minimum(1, 2 * swapped))), spelled == 1)


def _spelled_alike(one: str, other: str) -> float:
    """A slip is an ending, or one letter and not the first. So ethanol is none for methanol, nor hypo- for hyper-."""
    same_start = Prefix.similarity(one, other)
    is_ending = same_start >= max(_STEM, min(len(one), len(other)) - 2)
    is_slip = is_ending or (same_start and OSA.distance(one, other) <= 1)
    return OSA.normalized_similarity(one, other) * (1 if is_slip else _LOOK_ALIKE)


def _meant_alike(cosines: Any) -> Any:
    return np.clip((cosines - _UNRELATED) / (_SYNONYMOUS - _UNRELATED), 0, 1)
