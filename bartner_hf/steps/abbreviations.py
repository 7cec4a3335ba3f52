"""The abbreviations that a text defines, as in "Wilson disease (WD)", after Schwartz and Hearst 2003."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..model.entities import Entity
from .spellings import plain_words

_BRACKETED = re.compile(r"\(\s*(?:the\s+)?[\"“']?([^()\n,;\"”]{2,80}?)[\"”']?\s*[),;]")
_TOKEN = re.compile(r"\w+(?:[-/.&]\w+)*")
_CLAUSE_END = re.compile(r"[.!?:;]\s|[()]")
_REACH = 200  # characters before a bracket
_FEWEST_INITIALS = 3  # two letters fit by chance
_LONGEST = 10  # an abbreviation's characters


def abbreviations_in(text: str, entities: Sequence[Entity] = ()) -> dict[str, str]:
    """Each short form with its first long one. `WD (Wilson disease)` counts too.

    An entity before the bracket is the long form even if the letters are in another order: "myotonic dystrophy (DM)".
    An entity that is just the initials of one other is short for it, even with no bracket.
    """
    ending_at = {entity.end: entity for entity in sorted(entities, key=lambda entity: -entity.start)}
    found: dict[str, str] = {}
    for match in _BRACKETED.finditer(text):
        before = text[max(0, match.start() - _REACH) : match.start()]
        entity = ending_at.get(match.start() - len(before) + len(before.rstrip()))
        before, inside = _CLAUSE_END.split(before)[-1].strip(), match[1]
        if _is_short(inside):
            short, long = inside, _long_form(inside, before)
            if entity and _may_stand_for(inside, entity.text_in(text), is_sure=long is None):
                long = entity.text_in(text) if long is None or len(entity.text_in(text)) > len(long) else long
        else:
            short = before.rpartition(" ")[2]
            long = _long_form(short, inside) if _is_short(short) else None
        if long and len(long) > len(short) and short not in _TOKEN.findall(long):
            found.setdefault(short, " ".join(long.split()))
    names = {(entity.label, entity.text_in(text)) for entity in entities}
    by_initials: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for label, name in sorted(names):
        words = [word for word in plain_words(name) if word not in ("the", "of", "and")]
        by_initials[label, "".join(word[0] for word in words).upper()][" ".join(words)] = name
    for label, name in sorted(names):
        if len(name) >= _FEWEST_INITIALS and len(longs := by_initials.get((label, name), {})) == 1:
            found.setdefault(name, *longs.values())
    return found


def spell_out(name: str, abbreviations: dict[str, str]) -> str:
    """Also in `attenuated FAP`, `WD-like` and `NGOs`. One that stands beside its long form is left out."""

    def spelled(match: re.Match[str]) -> str:
        short = match[0]
        if (long := abbreviations.get(short) or abbreviations.get(short.removesuffix("s"))) is None:
            return "-".join(abbreviations.get(part, part) for part in short.split("-"))
        return "" if long.casefold() in name.casefold() else long

    return abbreviations.get(name) or _TOKEN.sub(spelled, name) if abbreviations else name


def _is_short(form: str) -> bool:
    capitals = sum(map(str.isupper, form))
    has_shape = capitals > 1 or (capitals == 1 and (not form.istitle() or len(form) <= 4))
    return has_shape and 2 <= len(form) <= _LONGEST and form.count(" ") <= 1 and sum(map(str.islower, form)) <= 4


def _long_form(short: str, before: str) -> str | None:
    """The shortest end of `before` that has the short form's characters in order, the first at a word's start."""
    letters = [character.lower() for character in short if character.isalnum()]
    at = len(before)
    for number, letter in reversed(list(enumerate(letters))):
        at -= 1
        while at >= 0 and (before[at].lower() != letter or (not number and at and before[at - 1].isalnum())):
            at -= 1
    is_near = at >= 0 and len(before[at:].split()) <= min(len(letters) + 5, 2 * len(letters))
    return before[at:] if is_near else None


def _may_stand_for(short: str, name: str, *, is_sure: bool) -> bool:
    letters, words = set("".join(plain_words(short))), plain_words(name)
    return len(words) > 1 and len(letters & {word[0] for word in words}) >= 2 and (is_sure or words[0][0] in letters)
