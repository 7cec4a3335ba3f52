"""How far to believe the model. It was asked with a low threshold, and knows nothing of what identifies someone."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import regex

from .dates import is_exact
from .fields import kind_of_header
from .numbers import NUMBERS, digits_in, is_harmless
from .online import is_code_or_mask, is_made_up
from .people import TITLES, is_eponym, names_nobody
from .words import ALNUM, Finding, before, ending, folded, kinds_by, listed, words_of

RIVAL, ORGANIZATION = "rival", "organization"

_NEVER, _SELDOM, _RARELY, _DOUBTFUL, _PLAIN = 0.0, 0.05, 0.15, 0.35, 1.0
_PLACES_TOO = ("US", "LA", "Van")
_WORD = regex.compile(rf"{ALNUM}+(?:['’]{ALNUM}+)?")
_NUMBER = regex.compile(r"(?:[+(]|\b[A-Z]{1,4} (?=\d))?(?:[\w*#/.-]*\d[\w*/.-]*(?:\)? (?=\(?\d)\(?)?)+(?<=\w)")
_READING = regex.compile(r"\d[.,:]\d\d?\b(?![.\d])|^\d+(?:-\d{,4}0|/\d{2,3})$")
_SHUFFLED = regex.compile(r"(?![A-Z]{3}\d)(?=.*\d[A-Z]+\d|.*[A-Z]\d+[A-Z])[A-Z\d]{6,}")  # K7XQ2M, but not CYP2D6
_FILE_OR_TAG = regex.compile(r"\.(?:\p{Ll}{2,3}|docx|xlsx|json|html|yaml)$|^\p{Ll}+(?:_\p{Ll}+){2,}$|^#\p{L}+$")
_COMPANY = regex.compile(r"(?i)\b(?:ltd|llc|llp|inc|corp|gmbh|plc|s\.?[al]|ag|bv|& (?:co|sons))\.?$")
_BESIDE_A_NAME = regex.compile(
    r",? (?:of|from|with|at|de|von) (?:the )?|[,(|\s-]{1,4}| ?[,\n|] ?[\p{L} &-]{3,40}(?:[,\n|]| of| for) ?"
)


def judged(text: str, found: Sequence[Finding]) -> Iterator[Finding]:
    """The model's findings, in order, trimmed to what identifies. Each score is lowered by what speaks against it."""
    starts = [each.start for each in found]
    plain = set(map(folded, regex.findall(r"(?<= )\p{Ll}{3,}(?=[ ,])", text)))
    for index, each in enumerate(found):
        if each.kind == RIVAL or not (trimmed := _trimmed(text, each)):
            continue
        near = found[bisect_left(starts, each.start - 100) : index + 3]
        rivals = [
            other for other in near if other.kind == RIVAL and other.start <= each.start and each.end <= other.end
        ]
        weight = _weight(text, trimmed, plain)
        if any((rival.score or 0) > (each.score or 0) for rival in rivals):
            weight *= _DOUBTFUL
        if each.kind == ORGANIZATION:
            trimmed, weight = trimmed._replace(kind="INSTITUTION"), weight * _tie(text, trimmed, near)
        if weight:
            yield trimmed._replace(score=(each.score or 0) * weight)


def _trimmed(text: str, each: Finding) -> Finding | None:
    if each.kind in NUMBERS:
        numbers = [number.span() for number in _NUMBER.finditer(text, each.start, each.end)]
        return each._replace(start=numbers[0][0], end=numbers[-1][1]) if numbers else None
    if each.kind in ("SECRET", "USERNAME"):
        return each
    words = list(_WORD.finditer(text, each.start, each.end))
    needless = listed("grammar", "roles", "kin", *TITLES) if each.kind == "PERSON" else listed("grammar")
    is_cased = any(word[0][0].isupper() for word in words)

    def is_needless(word: regex.Match[str], is_first: bool) -> bool:
        if len(word[0]) == 1 and word[0].isupper() and (not is_first or text.startswith(".", word.end())):
            return False
        if each.kind == "LOCATION" and word[0] in _PLACES_TOO:
            return False
        if is_cased and word[0].islower() and each.kind in ("PERSON", "LOCATION"):
            return not is_first or folded(word[0]) not in listed("particles")
        return folded(word[0]) in needless and not (word[0].istitle() and is_name_too(word, is_first))

    def is_name_too(word: regex.Match[str], is_first: bool) -> bool:
        if len(words) == 1:
            return _is_out_of_place(text, word.start(), word.end())
        is_surname = each.kind == "PERSON" and not is_first and text[words[-2].end() : word.start()] == " "
        is_surname = is_surname and not names_nobody(words[-2][0]) and not text.startswith(":", word.end())
        return is_surname or folded(word[0]) in listed("particles", "ordinary") | {"ed"}

    while words and is_needless(words[0], True):
        words.pop(0)
    while words and is_needless(words[-1], False):
        words.pop()
    if not words:  # nothing, or a script that has no words
        return each if not _WORD.search(text, each.start, each.end) else None
    end = words[-1].end() - (2 if each.kind == "PERSON" and words[-1][0].endswith(("'s", "’s")) else 0)
    return each._replace(start=words[0].start(), end=end)


def _is_out_of_place(text: str, start: int, end: int) -> bool:
    """Whether a word such as "Una" or "Les" has a capital where only a name would."""
    word = text[start:end]
    is_inside = regex.match(r"(?<=\b\p{Ll}+ )\p{Lu}\p{Ll}+(?! \p{Lu})\b", text, pos=start)
    return bool(is_inside) and folded(word) in listed("grammar")


def _weight(text: str, each: Finding, plain: set[str]) -> float:
    own = text[each.start : each.end]
    if each.kind == "DATE":
        return _PLAIN if is_exact(own) and len(own.split()) <= 6 else _NEVER
    if each.kind in NUMBERS:
        return _weight_of_a_number(text, each, own)
    if each.kind in ("USERNAME", "PERSON") and "@ " in text[max(0, each.start - 2) : each.start + 2]:
        return _PLAIN  # in a post that is cut into words
    if each.kind in ("SECRET", "USERNAME"):
        return _weight_of_a_credential(text, each, own)
    if each.kind == "ADDRESS" and digits_in(own):
        is_code = len(own.split()) <= 2 and digits_in(own) >= 3 and not regex.search(r"\p{Ll}", own)
        is_address = is_code or regex.search(r"\p{Lu}\p{L}{2}", own) or (own.islower() and len(own.split()) > 2)
        if is_harmless(text, each.start, each.end) or not is_address:
            return _NEVER
        return _DOUBTFUL if own.islower() else _PLAIN
    return _weight_of_a_name(text, each, own, plain)


def _weight_of_a_number(text: str, each: Finding, own: str) -> float:
    if is_harmless(text, each.start, each.end) or _READING.search(own):
        return _NEVER
    if digits_in(own) < 4:
        return _DOUBTFUL if _SHUFFLED.fullmatch(own) else _NEVER
    if own.isdigit() and not listed("harmless").isdisjoint(before(text, each.start)):
        return _SELDOM
    return _PLAIN if digits_in(own) >= 6 and not own.endswith("000") else _RARELY if own.isdigit() else _DOUBTFUL


def _weight_of_a_credential(text: str, each: Finding, own: str) -> float:
    words = before(text, each.start)
    is_announced = any(each.kind in (kinds_by("cues").get(word), kinds_by("hints").get(word)) for word in words)
    if " " in own:
        return (
            _DOUBTFUL
            if each.kind == "SECRET" and is_announced and listed("grammar").isdisjoint(own.split())
            else _NEVER
        )
    is_key = text.startswith(("(", ":", "="), each.end) or kind_of_header(own)[0]
    is_word = len(own) < 5 or names_nobody(own) or folded(own) in listed("verdicts")
    if is_key or is_word or _FILE_OR_TAG.search(own) or is_code_or_mask(own) or is_harmless(text, each.start, each.end):
        return _NEVER
    if not is_made_up(own) or (each.kind == "SECRET" and regex.fullmatch(r"[\p{L}_.]+", own)):
        return _DOUBTFUL if is_announced else _RARELY
    return _DOUBTFUL if own.isupper() else _PLAIN


def _weight_of_a_name(text: str, each: Finding, own: str, plain: set[str]) -> float:
    if each.kind == "PERSON" and _is_out_of_place(text, each.start, each.end):
        return _DOUBTFUL
    words = words_of(own)
    is_generic = all(word in listed("grammar", "roles", "institution_ends", "institution_starts") for word in words)
    if (names_nobody(own) or is_generic or folded(own) in listed("nationalities")) and own not in _PLACES_TOO:
        return _NEVER
    if is_eponym(text, each.start, each.end) or not regex.search(r"\p{L}", own):
        return _NEVER
    if text.startswith(":", each.end) and folded(own) in kinds_by("cues"):
        return _NEVER
    if own.islower():
        is_ordinary = not listed("grammar").isdisjoint(words) or all(word in listed("ordinary") for word in words)
        is_mixed = regex.search(r"\p{Lu}\p{Ll}", text, pos=max(0, each.start - 150), endpos=each.end + 150)
        if is_ordinary or each.kind not in ("PERSON", "LOCATION"):
            return _SELDOM if is_mixed else _RARELY
        return _RARELY if is_mixed else _PLAIN
    if each.kind != "PERSON" and sum(word.islower() and word not in listed("grammar") for word in own.split()) > 1:
        return _RARELY
    if all(word in plain for word in words):  # the text has these words in lower case too
        return _DOUBTFUL if each.kind == "PERSON" and len(words) > 1 else _RARELY
    if len(words) == 1 and (digits_in(own) or (own.isupper() and len(own) <= 4 and own.isalpha())):
        return _SELDOM if digits_in(own) else _RARELY if each.kind == "PERSON" else _DOUBTFUL
    return _PLAIN


def _tie(text: str, each: Finding, near: Sequence[Finding]) -> float:
    """An organisation identifies someone who works, studies or is treated there, but not someone who names it."""
    words = before(text, each.start)
    if ending(words[:-1] if words[-1:] == ["the"] else words, listed("ties")):
        return _PLAIN
    people = (other for other in near if other.kind == "PERSON" and other.end <= each.start)
    if _COMPANY.search(text[each.start : each.end]) or any(
        _BESIDE_A_NAME.fullmatch(text, one.end, each.start) for one in people
    ):
        return _PLAIN
    return _SELDOM
