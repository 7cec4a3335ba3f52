"""Which entries a mention may name, and how likely each is.

A name with the mention's own words wins outright. Otherwise each candidate gets six signs from 0 to 1, whose weighted
sum is the logit of its score.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from ..spellings import OF_A_GROUP, is_proper, plain_words, telling_words
from .index import Candidate, Index, has_meaning
from .meanings import Meanings


class Signs(NamedTuple):
    name_said: float  # the share of the name's words that the mention has, by spelling or meaning
    mention_said: float  # and the reverse, which matters less: "sporadic breast cancer" is a breast cancer
    other_number: float  # type 1 against type 2, or vitamin C against vitamin D
    other_proper_word: float  # "Bank of Ireland" against "Bank of America"
    only_beginning: float  # "Delta", where one entry alone begins so
    whole: float = 0.0  # how alike the two are as wholes, in meaning or as a slip of the pen


class Guess(NamedTuple):
    """`is_plausible` unless a number or a proper word speaks against it."""

    id: str
    name: str
    logit: float
    is_plausible: bool = True


# From a logistic fit on NCBI Disease's train set, the Human Phenotype Ontology's synonyms and benchmarks/companies,
# rounded. The three rare signs have too few examples there to be fitted, and were set by their effect on those sets.
_WEIGHTS, _BIAS = np.array(Signs(5, 1.5, -3, -2, 4, 6)), -10
_MOST_WORDS = 32
_READ_WHOLE = 6  # the encoder reads only the best candidates, as it takes most of the time
_SLIP = 0.8  # the least share of equal letters in a misspelling
_SAME_WORD = 0.65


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
    signs = _word_by_word(words, vectors[:-1], candidates, index, proper=is_proper(mention))
    best = np.argsort(-np.array(signs, float) @ _WEIGHTS, kind="stable")[:_READ_WHOLE]
    guesses = []
    for row, cosine in zip(best, meanings([candidates[row].names[0] for row in best]) @ vectors[-1], strict=True):
        candidate = candidates[row]
        spelled = OSA.normalized_similarity("".join(words), "".join(candidate.words), score_cutoff=_SLIP)
        own = signs[row]._replace(whole=max(cosine, spelled))
        logit = float(_WEIGHTS @ own + _BIAS)
        guesses.append(Guess(candidate.id, candidate.own_name, logit, not (own.other_number or own.other_proper_word)))
    return guesses


def _closeness(mention: str, candidate: Candidate) -> tuple[int, bool, bool]:
    """Of several ids with one name: the one listed most often as it is written, or with it as its own name."""
    plain = plain_words(mention)
    is_spelled_so = any(plain_words(name) == plain for name in candidate.names)
    return candidate.names.count(mention), is_spelled_so, candidate.own_name in candidate.names


def _word_by_word(
    words: list[str], vectors: np.ndarray, candidates: Sequence[Candidate], index: Index, *, proper: bool
) -> list[Signs]:
    """Each word is paired with the likest on the other side, and counts by its rarity."""
    theirs = list(dict.fromkeys(word for each in candidates for word in each.words))
    spelled = cdist(words, theirs, scorer=OSA.normalized_similarity)
    meant = vectors @ index.vectors_of(theirs).T
    may_differ = np.outer([*map(has_meaning, words)], [*map(has_meaning, theirs)])
    # Unrelated words share up to half their letters, and have cosines up to 0.4.
    alike = np.where(may_differ, np.maximum((spelled - 0.5) / 0.5, (meant - 0.4) / 0.6).clip(0, 1), spelled == 1)
    columns, weights = (
        {word: column for column, word in enumerate(theirs)},
        {w: index.weight(w) for w in words + theirs},
    )
    begun = {each.id for each in candidates if each.words[: len(words)] == words}

    def share(own: Sequence[str], likeness: Sequence[float]) -> float:
        return sum(weights[word] * each for word, each in zip(own, likeness, strict=True)) / sum(
            weights[word] for word in own
        )

    def lacks_number(own: Sequence[str], likeness: Sequence[float]) -> bool:
        return any(not each and not has_meaning(word) for word, each in zip(own, likeness, strict=True))

    signs = []
    for each in candidates:
        pairs = alike[:, [columns[word] for word in each.words]]
        name, mention = (each.words, pairs.max(axis=0).tolist()), (words, pairs.max(axis=1).tolist())
        other_number = lacks_number(*name) and lacks_number(*mention)
        other_proper_word = (
            proper
            and len(words) > 1
            and any(like < _SAME_WORD and word not in OF_A_GROUP for word, like in zip(*mention, strict=True))
        )
        only_beginning = proper and begun == {each.id}
        signs.append(Signs(share(*name), share(*mention), other_number, other_proper_word, only_beginning))
    return signs
