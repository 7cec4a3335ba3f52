"""Whether the words before a mention name a field, or name something else."""

import re
from functools import lru_cache

from .spec import Field
from .words import FILLERS, SYNONYMS, stem, words_of

_LABELLED = re.compile(r"(?:^|[,;(\[]|\.\s|\t|  )([^,;\t]{1,60}?)(?:\s*[:#=]|\t|  | [-–] )[\s:#]*\Z")
_NUMBERED = re.compile(r"(?i)([^\W\d]{2,}\.?\s?(?:number|no|nr|id|code|ref))\b[\s.:#]*(?:is |was )?\Z")
# "Order" says more of an order number than "number" does.
_PLAIN = SYNONYMS[0] | SYNONYMS[1]
_WINDOW = 12  # words


@lru_cache(maxsize=4096)
def stems_in(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words_of(text)))


@lru_cache(maxsize=4096)
def label_of(lead: str) -> str | None:
    """The label that the lead ends in, such as "Order no.:", or the cell before."""
    match = _NUMBERED.search(lead) or _LABELLED.search(lead)
    return match[1] if match and 0 < len(stems_in(match[1])) < 8 else None


def _shares(field: Field) -> list[float]:
    weights = [0.4 if cue & _PLAIN else 1.0 for cue in field.cues]
    return [weight / sum(weights) for weight in weights]


def share_named(field: Field, words: str) -> float:
    """How much of the field's name is among the words, from 0 to 1."""
    found = stems_in(words)
    return sum(share for cue, share in zip(field.cues, _shares(field), strict=True) if cue.intersection(found))


def nearness(field: Field, lead: str) -> float:
    """As `share_named`, but each word counts less the further back it stands."""
    back = stems_in(lead)[::-1][:_WINDOW]
    places = (next((index for index, word in enumerate(back) if word in cue), None) for cue in field.cues)
    return sum(share * 0.9**index for index, share in zip(places, _shares(field), strict=True) if index is not None)


def other_words(field: Field, words: str) -> list[str]:
    """Those that are neither the field's nor fillers."""
    return [word for word in stems_in(words) if word not in FILLERS and not any(word in cue for cue in field.cues)]
