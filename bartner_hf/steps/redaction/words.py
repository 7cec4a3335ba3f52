"""The word lists, and how the words around a place in a text are read."""

import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import regex
import yaml

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー"  # in these scripts, a word can begin at any character
LETTER = rf"[^\W\d_{UNSPACED}]"
ALNUM = rf"[^\W_{UNSPACED}]"
START, END = f"(?<!{ALNUM})", f"(?!{ALNUM})"
CAPITALISED = rf"(?:[dl]['’])?\p{{Lu}}{LETTER}{{0,40}}+(?:[-'’](?![sS]{END}){LETTER}{{1,40}}+){{0,3}}{END}"
WORD = regex.compile(rf"[{UNSPACED}]|{ALNUM}+")

_CONTEXT = regex.compile(rf"\p{{Han}}+|\p{{Katakana}}[\p{{Katakana}}ー]*|[{UNSPACED}#]|{ALNUM}+(?:['’]{LETTER}+)?")
_SENTENCE = regex.compile(r"(?r)(?<=\p{Ll}{5}[.!?] |[^:\s] *\r?\n)")
_REACH = 80


class Finding(NamedTuple):
    """`score` is the model's, and None for what a rule found."""

    start: int
    end: int
    kind: str
    score: float | None = None


@cache
def _file(name: str) -> dict[str, Any]:
    return yaml.load(Path(__file__).with_name(name).read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def written(name: str) -> list[str]:
    """A list of words.yaml, as it is written there."""
    return (_file("words.yaml") | _file("given_names.yaml"))[name].split(", ")


@cache
def listed(*names: str) -> frozenset[str]:
    """The entries of these lists, folded."""
    return frozenset(folded(entry) for name in names for entry in written(name))


def any_of(*names: str) -> str:
    """A pattern for the entries of these lists."""
    return either(entry for name in names for entry in written(name))


def either(entries: Iterable[str]) -> str:
    ordered = sorted(set(entries), key=lambda entry: (-len(entry), entry))
    return f"(?:{'|'.join(regex.escape(entry, literal_spaces=True) for entry in ordered)})"


KINDS = tuple(_file("kinds.yaml"))


@cache
def kinds_by(key: str) -> dict[str, str]:
    """The kind of each entry that kinds.yaml has under `key`."""
    lists = {kind: own[key].split(", ") for kind, own in _file("kinds.yaml").items() if key in own}
    return {folded(entry): kind for kind, entries in lists.items() for entry in entries}


@cache
def person_hints() -> frozenset[str]:
    """Some are hints of another kind too: "customer" may head a name or a number."""
    return frozenset(_file("kinds.yaml")["PERSON"]["hints"].split(", "))


@lru_cache(maxsize=100_000)
def folded(word: str) -> str:
    """Without case and accents."""
    plain = regex.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.replace("’", "'")))
    return unicodedata.normalize("NFC", plain).casefold().replace("ı", "i")


def words_of(text: str) -> tuple[str, ...]:
    return tuple(map(folded, WORD.findall(text)))


def before(text: str, position: int) -> list[str]:
    """The last few words before a position, folded, as far as they are in its sentence."""
    piece = text[max(0, position - _REACH) : position]
    boundary = _SENTENCE.search(piece)
    return [folded(word) for word in _CONTEXT.findall(piece, boundary.end() if boundary else 0)[-7:]]


def ending(words: Sequence[str], phrases: Container[str]) -> str | None:
    """The longest of `phrases` that the words end with."""
    endings = (" ".join(words[-size:]) for size in (4, 3, 2, 1))
    return next((phrase for phrase in endings if phrase in phrases), None)


def finding(match: regex.Match[str], kind: str, group: int | str = 0) -> Finding:
    return Finding(match.start(group), match.end(group), kind)


def matches(pattern: regex.Pattern[str], text: str, kind: str) -> Iterator[Finding]:
    """Each match, or its group "it" where it has one."""
    return (finding(each, kind, "it" if each.groupdict().get("it") else 0) for each in pattern.finditer(text))
