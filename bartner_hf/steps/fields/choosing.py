"""Weighs a field's mentions, joins those that say the same, and keeps the best answer, or all good ones."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...model.entities import Entity
from .evidence import Features, features_of
from .mentions import BROAD, mentions_of
from .search import Mention, Search
from .weights import usual_weights
from .words import LEGAL_FORM, NAMES, plain, words_of


class Answer(NamedTuple):
    """The mention that stands for all those of one value, and their log-odds against an empty cell."""

    mention: Mention
    odds: float


def log_sum(odds: Sequence[float]) -> float:
    top = max(odds)
    return top + math.log(sum(math.exp(each - top) for each in odds))


def weighed(search: Search, learned: Mapping[str, float], *, each_alone: bool = False) -> list[Answer]:
    """`learned` takes the place of the usual weights. With `each_alone`, a mention's repeats make no difference."""
    mentions = mentions_of(search, [name for name in BROAD if f"uses {name}" in learned])
    weights = {**(learned or usual_weights(search.field.kind)), **({"repeats": 0} if each_alone else {})}

    def odds(features: Features) -> float:
        return sum(value * weights.get(name, 0) for name, value in features.items())

    rows = features_of(search, mentions, with_words=bool(learned))
    return [Answer(mention, odds(row)) for mention, row in zip(mentions, rows, strict=True)]


def choose(search: Search, learned: Mapping[str, float]) -> list[Entity]:
    groups: dict[str, list[Answer]] = defaultdict(list)
    for each in weighed(search, learned):
        groups[each.mention.key].append(each)
    answers = [
        Answer(max(group, key=lambda a: a.odds).mention, log_sum([a.odds for a in group])) for group in groups.values()
    ]
    answers.sort(key=lambda answer: -answer.odds)
    if search.field.kind in NAMES or (search.field.kind == "text" and not search.field.is_list):
        answers = _fullest_names(search, [each for each in answers if each.odds > -2])
    good = [each for each in answers if each.odds > 0]
    if search.field.is_list:
        kept = sorted(apart(good), key=lambda answer: answer.mention.span)
        return [as_entity(search, each.mention, 1 / (1 + math.exp(-each.odds))) for each in kept]
    whole = log_sum([0.0, *(each.odds for each in apart(answers))])
    return [as_entity(search, best.mention, math.exp(best.odds - whole)) for best in good[:1]]


def apart(answers: Sequence[Answer]) -> list[Answer]:
    """Of those that overlap, the first."""
    taken, kept = set[int](), []
    for answer in answers:
        mention = answer.mention
        spans = mention.entity.spans if mention.entity and mention.entity.is_discontinuous else [mention.span]
        if not taken.issuperset(offsets := {offset for span in spans for offset in range(*span)}) and (
            len(spans) > 1 or taken.isdisjoint(offsets)
        ):
            taken |= offsets
            kept.append(answer)
    return kept


def _fullest_names(search: Search, answers: Sequence[Answer]) -> list[Answer]:
    """ "Priya", "Raman, Priya" and "Priya Raman" are one answer, and the last stands for it."""

    def text(answer: Answer) -> str:
        return search.layout.text[slice(*answer.mention.span)]

    kept: list[tuple[set[str], Answer]] = []
    for answer in answers[:200]:
        words = set(map(plain, words_of(LEGAL_FORM.sub("", text(answer))))) - {""} or {answer.mention.key}
        for index, (known, other) in enumerate(kept):
            if words <= known or known <= words:
                is_apart = (
                    answer.mention.span[0] >= other.mention.span[1] or answer.mention.span[1] <= other.mention.span[0]
                )
                is_fuller = (is_apart and len(words) > len(known) == 1) or (
                    words == known and _is_inverted(text(other))
                )
                odds = log_sum([other.odds, answer.odds]) if is_apart else other.odds
                kept[index] = (
                    (words, Answer(answer.mention, odds)) if is_fuller else (known, Answer(other.mention, odds))
                )
                break
        else:
            kept.append((words, answer))
    return sorted((answer for _, answer in kept), key=lambda answer: -answer.odds) + list(answers[200:])


def _is_inverted(name: str) -> bool:
    return bool(re.fullmatch(r"[^,]+, [^,]+", name)) and not LEGAL_FORM.search(name)


def as_entity(search: Search, mention: Mention, score: float) -> Entity:
    """With `value` for a field that has a type. Its other keys are its sentence, and any currency or doubt."""
    field, layout, found = search.field, search.layout, mention.entity
    spans = found.spans if found and found.is_discontinuous else (mention.span,)
    extra = {"sentence": " ".join(layout.text[slice(*layout.sentence(mention.span))].split())}
    if field.type:
        extra |= {"currency": mention.currency} if mention.currency and field.type == "money" else {}
        extra |= {"needs": mention.doubt} if mention.doubt else {}
    entity = Entity(field.name, spans, score, value=mention.value if field.type else None, extra=extra)
    return replace(entity, attributes=found.attributes) if found else entity
