"""The ways in which other programs count the characters of a text, and which of them puts entities on its words."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..model.entities import Span
from ..model.segmentation import split_words

# Each rule finds some characters and says how wide they count.
Rule = tuple[str, re.Pattern[str], int]
CRLF_AS_ONE: Rule = ("CRLF as one character", re.compile(r"\r(?=\n)"), 0)
LF_AS_CRLF: Rule = ("LF as CRLF", re.compile(r"(?<!\r)\n"), 2)
UTF16: Rule = ("UTF-16 units", re.compile("[\U00010000-\U0010ffff]"), 2)
# A text that was decomposed after it was annotated.
COMPOSED: Rule = ("a letter and its accent as one", re.compile(".(?=[\u0300-\u036f\u3099\u309a])"), 0)
DOCCANO = (CRLF_AS_ONE, UTF16)

_INSIDE_A_WORD = 3


@dataclass(frozen=True)
class Counting:
    """`offsets` has the offset that it gives to each position of one text. Code points need none."""

    name: str = ""
    offsets: Sequence[int] = ()

    @classmethod
    def of(cls, text: str, rules: Iterable[Rule]) -> "Counting":
        rules = [rule for rule in rules if rule[1].search(text)]
        if not rules:
            return cls()
        widths = [1] * len(text)
        for _, pattern, width in rules:
            for match in pattern.finditer(text):
                widths[match.start()] = width
        return cls(" and ".join(name for name, _, _ in rules), list(accumulate(widths, initial=0)))

    def to_code_points(self, spans: Sequence[Span]) -> list[Span]:
        """Spans that leave the text stay as they are, for the error to quote."""
        if not self.offsets or any(start < 0 or end > self.offsets[-1] for start, end in spans):
            return list(spans)
        return [(bisect_left(self.offsets, start), bisect_left(self.offsets, end)) for start, end in spans]

    def offset_of(self, position: int) -> int:
        return self.offsets[position] if self.offsets else position


def other_countings(text: str) -> Iterator[Counting]:
    for rules in ([CRLF_AS_ONE], [LF_AS_CRLF], [UTF16], DOCCANO, [LF_AS_CRLF, UTF16], [COMPOSED]):
        yield Counting.of(text, rules)
    yield Counting("a BOM, or from 1", range(1, len(text) + 2))


def fit_to_words(text: str, spans: Sequence[Span]) -> tuple[Counting, bool]:
    """The counting that best puts the spans' edges on those of words, and whether that leaves a doubt.

    Of equals, code points win, then doccano's.
    """
    if not spans or (text.isascii() and "\r" not in text):
        return Counting(), False
    rivals = [Counting.of(text, rules) for rules in (DOCCANO, [CRLF_AS_ONE], [UTF16], [COMPOSED])]
    if not (rivals := [rival for rival in rivals if rival.offsets]):
        return Counting(), False
    starts, ends = map(set, zip(*split_words(text) or [(0, 0)], strict=True))

    def misfit(edge: int, word_edges: set[int]) -> int:
        is_in_gap = edge in starts or edge in ends or edge == len(text) or text[edge : edge + 1].isspace()
        return 0 if edge in word_edges else 1 if is_in_gap else _INSIDE_A_WORD

    outcomes = []
    for counting in (Counting(), *rivals):
        moved = [counting.to_code_points([span])[0] for span in spans]
        misfits = [misfit(start, starts) + misfit(end, ends) for start, end in moved]
        outcomes.append((counting, misfits, [_trimmed(text, *span) for span in moved]))
    best, misfits, chosen = min(outcomes, key=lambda outcome: sum(outcome[1]))
    least = sum(misfits)
    for _, rival_misfits, others in outcomes:
        is_as_good = sum(rival_misfits) == least
        if any(
            a != b and (is_as_good or own >= _INSIDE_A_WORD) for a, b, own in zip(chosen, others, misfits, strict=True)
        ):
            return best, True
    return best, False


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
