"""What the model reads of text as people write it. The text is never changed: a word's span holds all its spelling."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from html.entities import html5
from itertools import pairwise

from .entities import Span
from .segmentation import split_words

_ESCAPE = re.compile(r"&(?:amp;){0,2}(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
_BROKEN = re.compile(r"[-\u2010\xad][ \t]{0,8}(?:\r\n|\n|\r)[ \t]{0,80}")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′´ʼ", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\xad\u2060\u200b\ufeff", "")
)
# Latin, Greek and Cyrillic: in a script without spaces, the text around an address would be taken for part of it.
_SIGNS = r"A-Za-z0-9\xc0-\u052f"
_HOST = rf"[{_SIGNS}-]{{1,63}}"
_PATH = rf"(?:[{_SIGNS}!#-&(-/:;=?@_~]{{0,2000}}[{_SIGNS}/=_#])"
ADDRESS = re.compile(
    rf"(?<![{_SIGNS}])(?:[{_SIGNS}][{_SIGNS}._%+'-]{{0,63}}@{_HOST}(?:\.{_HOST}){{1,8}}"
    rf"|(?i:(?:https?|ftp)://|www\.){_PATH}"
    rf"|(?:{_HOST}\.){{1,8}}(?:(?:com|org|net|edu|gov|io|(?:co|com|org|ac|gov)\.[a-z]{{2}})(?![{_SIGNS}]|\.[a-z]|@)"
    rf"|(?<=[a-z-]{{4}}\.)[a-z]{{2}}(?=/[{_SIGNS}]))(?:/{_PATH}?)?)"  # example.de/team, but not mg.kg/day
)
# A cheap test for the places where `ADDRESS` is worth trying.
_MAY_BE_ADDRESS = re.compile(r"@|://|\.[a-z]{2}|(?i:www\.)")
# What Korean writes onto a noun: a title, up to two particles, or a form of "to be".
_PARTICLES = re.compile(
    "(?<=.)(?=.)(?:님|씨)?(?:(?:에서|에게|께서|께|한테|으로|부터|까지|보다|처럼|이랑|이나|[은는이가을를에의와과도로만]){0,2}"
    "|입니다|이에요|예요|이다|이고|이며|이?라고|이?라는|이었다|였다)$"
)

Tokenize = Callable[[Iterable[str]], Mapping[str, Sized]]


def plain_spelling(word: str) -> str:
    """Without HTML escapes, compatibility forms, curly quotes, or the hyphen and line break of a broken word."""
    if word.isascii() and word.isalnum():
        return word
    unescaped = _ESCAPE.sub(lambda match: _meaning(match) or match[0], _BROKEN.sub("", word))
    return unicodedata.normalize("NFKC", unescaped.translate(_PLAIN)).strip()


def _meaning(escape: re.Match[str]) -> str:
    """Empty if it is no escape: `html.unescape` alone would read the start of `&notes;` as one."""
    name = escape[1]
    if name.startswith("#") or name in html5:
        return html.unescape("&" + name)
    return "&" + name if escape[0].startswith("&amp;") else ""


def whole_words(text: str, tokenize: Tokenize) -> list[Span]:
    """`split_words`, but an HTML escape, an address and a word that is broken over two lines are never cut."""
    kept: list[Span] = []

    def stand_in(escape: re.Match[str]) -> str:
        """As long as the escape, and of the same kind as what it means: a letter's joins the word around it."""
        meaning = _meaning(escape)
        if not meaning:
            return escape[0]
        rest = meaning[1:] if meaning.endswith(escape[1]) else ""  # "&amp;Co;" has one escape, and then text
        kept.append((escape.start(), escape.end() - len(rest)))
        return meaning[0] * (len(escape[0]) - len(rest)) + rest

    words = split_words(_ESCAPE.sub(stand_in, text))
    if _MAY_BE_ADDRESS.search(text):
        kept += (match.span() for match in ADDRESS.finditer(text))
    kept += _broken_words(text, words, tokenize)
    return _fused(words, sorted(kept)) if kept else words


def without_particles(text: str, words: Iterable[Span]) -> Iterator[Span]:
    """A name that only seems to end in a particle is cut too, which does no harm: an entity may have both parts."""
    for start, end in words:
        if not ("가" <= text[end - 1] <= "힣" and (ending := _PARTICLES.search(text[start:end]))):
            yield start, end
            continue
        # Which of two particles is the name's own last syllable is left to the model.
        inner = _PARTICLES.search(ending[0])
        cuts = [start + ending.start(), *([start + ending.start() + inner.start()] if inner else [])]
        yield from pairwise([start, *cuts, end])


def _broken_words(text: str, words: Sequence[Span], tokenize: Tokenize) -> Iterator[Span]:
    """A soft hyphen always breaks one word. Of a hard one, the tokenizer tells `Washing-ton` from `York-based`."""
    if not (breaks := list(_BROKEN.finditer(text))):
        return
    ending, starting = {end: start for start, end in words}, dict(words)
    halves = {
        (ending[each.start()], starting[each.end()]): (each[0][0], left, right)
        for each in breaks
        if each.start() in ending and each.end() in starting
        for left in [plain_spelling(text[ending[each.start()] : each.start()])]
        for right in [plain_spelling(text[each.end() : starting[each.end()]])]
        if left.isalpha() and right.isalpha()
    }
    subwords = tokenize(word for _, left, right in halves.values() for word in (left, right, left + right))
    for span, (hyphen, left, right) in halves.items():
        is_one_case = min(len(left), len(right)) > 1 and (right.islower() or (left + right).isupper())
        are_two_words = (
            len(right) > 3 and len(subwords[right]) == 1 and len(subwords[left + right]) > len(subwords[left])
        )
        if hyphen == "\xad" or (is_one_case and not are_two_words):
            yield span


def _fused(words: Sequence[Span], kept: Sequence[Span]) -> list[Span]:
    """The words, with those that share one of the sorted ranges as one."""
    starts, reaches = [start for start, _ in kept], [0]
    for _, end in kept:
        reaches.append(max(end, reaches[-1]))
    fused: list[Span] = []
    for start, end in words:
        if fused and reaches[bisect_right(starts, fused[-1][1] - 1)] > start:
            fused[-1] = (fused[-1][0], end)
        else:
            fused.append((start, end))
    return fused
