"""What a record has been seen to name: where else that stands, and which mentions mean the same."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

import regex

from .people import TITLES, is_eponym, with_initials
from .words import WORD, Finding, before, finding, folded, listed, words_of

Words = tuple[str, ...]

_PRONOUN = regex.compile(r"(?i)\b(?:(?P<men>he|his|him)|(?P<women>she|her))\b")
_SUFFIXES = ("jr", "sr", "ii", "iii")


def _parts(name: str) -> Words:
    """The words that tell one person from another."""
    return tuple(
        word for word in words_of(name) if word not in listed(*TITLES) and (len(word) > 1 or not word.isascii())
    )


class Names:
    """Made from each finding of a record, with the text that it lies in."""

    def __init__(self, found: Iterable[tuple[str, Finding]], sure: float) -> None:
        self._kinds: dict[Words, str] = {}
        self._parts: set[str] = set()
        self._people: dict[str, set[frozenset[str]]] = defaultdict(set)  # the full names that have a word
        self._sexes: dict[frozenset[str], set[str]] = defaultdict(set)
        self._relatives: set[tuple[str, frozenset[str]]] = set()
        for text, each in found:
            if each.score is not None and each.score < sure:
                continue
            own = text[each.start : each.end]
            words = words_of(own)
            is_telling = sum(map(len, words)) > (4 if "".join(words).isdigit() else 2 if own.isascii() else 1)
            if is_telling and len(words) <= 12 and each.kind not in ("DATE", "AGE"):
                self._kinds.setdefault(words, each.kind)
            if each.kind == "PERSON":
                self._add_person(text, each, _parts(own))
            elif each.kind == "EMAIL_ADDRESS" and regex.match(r"\p{L}{3,}[._]\p{L}{3,}@", own):
                self._kinds.setdefault(words[:2], "USERNAME")
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for words in self._kinds:
            self._lengths[words[0]].add(len(words))

    def _add_person(self, text: str, each: Finding, parts: Words) -> None:
        generic = listed("grammar", "particles", "roles")
        self._parts |= {part for part in parts if len(part) > 1 and part not in generic and part not in _SUFFIXES}
        name, sex = frozenset(parts), _sex(text, each)
        if len(name) > 1:
            for part in name:
                if len(self._people[part]) < 20:
                    self._people[part].add(name)
            pronoun = _PRONOUN.search(text, each.end, each.end + 40)
            self._sexes[name] |= {sex} if sex else {pronoun.lastgroup or ""} if pronoun else set()
        elif sex and not listed("kin").isdisjoint(words_of(text[max(0, each.start - 30) : each.end + 20])):
            self._relatives.add((sex, name))

    def recurrences(self, text: str) -> Iterator[Finding]:
        """Each name in any case, and each word of a person's. "Olive Price" does not take "the price" along."""
        spans = [word.span() for word in WORD.finditer(text)] if self._kinds else []
        words = tuple(folded(text[start:end]) for start, end in spans)
        for first, (word, (start, end)) in enumerate(zip(words, spans, strict=True)):
            for length in self._lengths.get(word, ()):
                kind = self._kinds.get(name := words[first : first + length])
                if kind and len(name) == length and (length > 1 or _stands_out(text, start, end)):
                    yield from _unless_eponym(text, Finding(start, spans[first + length - 1][1], kind))
            is_family = (
                text[start].isupper() and word.endswith("s") and not self._parts.isdisjoint((word[:-1], word[:-2]))
            )
            if word in self._parts or (is_family and len(word) > 4):
                after = words[first + 1] if first + 1 < len(words) and word in self._parts else word
                is_paired = after != word and after in self._parts
                is_paired = is_paired and not regex.match(r", ?[\w.]+@", text, pos=end)  # Tom Clark, tom@...
                if is_paired and regex.fullmatch(r", ?|[ ._+-]", text[end : spans[first + 1][0]]):
                    yield Finding(start, spans[first + 1][1], "PERSON")
                elif _stands_out(text, start, end):
                    yield from _unless_eponym(text, Finding(start, end, "PERSON"))
        yield from (finding(each, "PERSON") for each in self._joined(text))

    def _joined(self, text: str) -> Iterator[regex.Match[str]]:
        """Names that are run together, as in npemberton and NoahPemberton82."""
        for each in regex.finditer(r"\b\w{5,40}\b|(?<=_)[^\W_]{5,40}", text) if self._parts else ():
            for word in folded(each[0]).split("_"):
                letters = word.strip("0123456789")
                for cut in range(len(letters) + 1):
                    one, two = letters[:cut], letters[cut:]
                    if self._are_one_name(one, two, letters != word) or self._are_one_name(two, one, letters != word):
                        yield each
                        break

    def _are_one_name(self, part: str, rest: str, has_digits: bool) -> bool:
        if part not in self._parts:
            return False
        others = {other for name in self._people.get(part, ()) for other in name} - {part}
        is_rare = len(part) > 3 and part not in listed("ordinary")
        return rest in others or (is_rare and (any(other[0] == rest for other in others) or (has_digits and not rest)))

    def identity(self, text: str, each: Finding) -> Hashable:
        """Equal for two findings that mean the same. "Berg" is "Anna Berg", unless there is another Berg."""
        own = text[each.start : each.end]
        if each.kind != "PERSON":
            return "".join(words_of(own))
        name, sex = frozenset(_parts(own)), _sex(text, each)
        initials = {word for word in words_of(own) if len(word) == 1 and word.isascii()}
        fuller = [full for part in list(name)[:1] for full in self._people.get(part, ()) if name < full]
        fuller = [full for full in fuller if not sex or self._sexes[full] <= {sex}]
        fuller = [full for full in fuller if not initials or initials & {part[0] for part in full - name}]
        widest = [full for full in fuller if not any(full < other for other in fuller)]
        if (
            len(widest) == 1
            and (sex, name) not in self._relatives
            and name.issuperset(widest[0].intersection(_SUFFIXES))
        ):
            return widest[0]
        return name if len(name) > 1 else (sex, name, frozenset(initials))


def _sex(text: str, each: Finding) -> str | None:
    """By the title, if there is one."""
    titles = (*before(text, each.start)[-1:], *words_of(text[each.start : each.end])[:1])
    return next((sex for sex in ("men", "women") if not listed(sex).isdisjoint(titles)), None)


def _stands_out(text: str, start: int, end: int) -> bool:
    """Whether one word is the name, and not an ordinary word that is spelled like it."""
    word = text[start:end]
    if not word.islower():
        if folded(word) in listed("ordinary") and regex.match(r" (?:I|you|we|they|it|the)\b", text, pos=end):
            return False  # "Will you"
        return folded(word) not in listed("grammar") or word.isupper()
    is_plain = folded(word) in listed("ordinary", "grammar", "roles") or len(word) < 3
    if before(text, start)[-1:] in (["the"], ["a"], ["an"]):  # "the ford in the river", but not "the ford file"
        after = regex.match(r"[.,;]|$| (\w+)", text, pos=end)
        is_plain |= bool(after and (not after[1] or after[1] in listed("grammar")))
    return not is_plain or bool(regex.match(r"(?<=[/@_=])|\w+[_@]", text, pos=start))


def _unless_eponym(text: str, each: Finding) -> Iterator[Finding]:
    """Once someone has that name, "Fisher's test" is theirs, but "Parkinson's disease" is still not."""
    is_own = each.kind == "PERSON" and regex.match(r"['’]s (?!disease|syndrome|palsy|lymphoma)", text, pos=each.end)
    if is_own or not is_eponym(text, each.start, each.end):
        yield with_initials(text, each) if each.kind == "PERSON" else each
