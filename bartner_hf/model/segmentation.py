"""Cuts text into words, sentences and overlapping windows. Gold annotations never have a say."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from .entities import Span

# Scripts written without spaces: Thai and Lao, Myanmar, Khmer, kana and Han. Each character is a word.
_UNSPACED = (
    (0x0E00, 0x0EFF),
    (0x1000, 0x109F),
    (0x1780, 0x17FF),
    (0x2E80, 0x312F),
    (0x31F0, 0x9FFF),
    (0xF900, 0xFAFF),
    (0xFF66, 0xFF9F),
    (0x20000, 0x323AF),
)


class _CharacterKinds(dict[int, str]):
    """A `str.translate` table: Letter, Digit, Mark, Joiner, half of a Flag, Other, or a space for what is not seen."""

    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        if category[0] == "M" or 0x1F3FB <= code <= 0x1F3FF:  # the range holds the skin tones of emoji
            kind = "M"
        elif chr(code) in "\u200c\u200d\u2060\xad":
            kind = "J"
        elif category[0] == "Z" or category in ("Cc", "Cf"):
            kind = " "
        elif 0x1F1E6 <= code <= 0x1F1FF:
            kind = "F"
        elif category == "Nd":
            kind = "D"
        elif category[0] == "L" and not any(low <= code <= high for low, high in _UNSPACED):
            kind = "L"
        else:
            kind = "O"
        self[code] = kind
        return kind


_KINDS = _CharacterKinds()
# A run of over 48 letters or digits is cut into several words, so that it can be spread over windows.
_WORD = re.compile(r"LM*(?:J*LM*){0,47}|(?:DM*){1,48}|FF?M*|OM*(?:JOM*)*|M+")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")

_STOPS = frozenset(".!?…।؟")
_UNSPACED_STOPS = frozenset("。！？")
STOPS = _STOPS | _UNSPACED_STOPS
_CLOSERS = frozenset("\"')]}»’”」』）")
_ABBREVIATION_LIST = (
    "adm al approx apr aug ave blvd bros ca capt cf cmdr co col corp dec dept dr drs eg feb fig figs ft gen gov hon ie "
    "inc jan jr lt ltd maj messrs mr mrs ms mt nov oct prof rep rev sen sep sept sgt spp sr st ste subsp univ vol vs"
)
_ABBREVIATIONS = frozenset(_ABBREVIATION_LIST.split())


def split_words(text: str) -> list[Span]:
    """Runs of letters, runs of digits, and every other visible character alone. Accents stay with their letter."""
    return [match.span() for match in _WORD.finditer(text.translate(_KINDS))]


def line_breaks_in(gap: str) -> int:
    return 0 if gap == " " else len(_LINE_BREAK.findall(gap))


def split_at_line_breaks(text: str, words: Sequence[Span], *, least: int) -> list[Span]:
    """Ranges of word indices, end exclusive: the lines if `least` is 1, and the paragraphs if it is 2."""
    gaps = (text[end:start] for (_, end), (start, _) in pairwise(words))
    starts = [word for word, gap in enumerate(gaps, start=1) if line_breaks_in(gap) >= least]
    return list(pairwise([0, *starts, len(words)])) if words else []


def split_sentences(text: str, words: Sequence[Span], *, newline_ends_sentence: bool = False) -> list[Span]:
    """Ranges of word indices, end exclusive. A blank line always ends a sentence.

    In doubt the sentence goes on: a missed boundary costs little, while a false one can cut an entity in two.
    """
    breaks_needed = 1 if newline_ends_sentence else 2
    starts = [0]
    stop = ""  # the mark that may end the sentence, if only closing quotes and brackets have followed it
    for index in range(1, len(words)):
        previous, word = (text[start:end] for start, end in (words[index - 1], words[index]))
        gap = text[words[index - 1][1] : words[index][0]]
        if previous in STOPS:
            stop = "" if previous == "." and _follows_abbreviation(text, words, index - 1) else previous
        elif previous not in _CLOSERS:
            stop = ""
        if stop in _UNSPACED_STOPS:
            ends = word not in _CLOSERS and word not in _UNSPACED_STOPS
        else:
            ends = bool(stop and gap) and not (word[0].islower() or word[0].isdigit() or word in _STOPS)
        if ends or line_breaks_in(gap) >= breaks_needed:
            starts.append(index)
            stop = ""
    return list(zip(starts, [*starts[1:], len(words)], strict=True)) if words else []


def _follows_abbreviation(text: str, words: Sequence[Span], index: int) -> bool:
    if index == 0:
        return False
    before = text[slice(*words[index - 1])]
    is_initial = len(before) == 1 and (before.isupper() or before.islower())
    is_list_number = before.isdigit() and (index == 1 or "\n" in text[words[index - 2][1] : words[index - 1][0]])
    return is_initial or is_list_number or before.lower() in _ABBREVIATIONS


def split_windows(subword_counts: Sequence[int], *, size: int, overlap: int) -> list[Span]:
    """Ranges of word indices that hold at most `size` subwords, of which neighbours share at least `overlap`.

    No word may have more than `(size - overlap) // 2` subwords, or a window might not get past the last one.
    """
    offsets = [0, *accumulate(subword_counts)]
    windows: list[Span] = []
    first = 0
    while True:
        stop = bisect_right(offsets, offsets[first] + size) - 1
        if stop == len(subword_counts):
            # The last window reaches back as far as it can, so that its words have as much context as the others.
            return [*windows, (bisect_left(offsets, offsets[-1] - size), stop)]
        windows.append((first, stop))
        first = bisect_right(offsets, offsets[stop] - overlap) - 1
