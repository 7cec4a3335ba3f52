"""Checks offsets against the text that an annotation quotes, and repairs those counted in another way."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..model.entities import Entity, Span
from ..model.errors import BartNerError
from .reading import ReadState
from .records import make_entity


@dataclass(frozen=True)
class Mention:
    """An entity as its source gives it. `name` is what messages call it."""

    name: str
    label: Any
    spans: Sequence[Span]
    quoted: str | None
    score: Any = None


class OffsetCheck:
    """Settles how the mentions of one text were counted, then turns each into an entity."""

    def __init__(self, text: str, mentions: Sequence[Mention], reading: ReadState) -> None:
        self._text = text
        self._reading = reading
        self._counting = ""
        self._counted: list[int] | None = None
        quoting = [mention for mention in mentions if mention.quoted]
        agreeing = self._count_agreeing(quoting, None)
        if agreeing < len(quoting):
            for counting, counted in _other_countings(text):
                if (count := self._count_agreeing(quoting, counted)) > agreeing:
                    agreeing, self._counting, self._counted = count, counting, counted
        self.agreeing = agreeing
        # Among many that agree, one that does not is a slip in its quote. Otherwise the text may be the wrong one.
        self._trusts_offsets = 3 * agreeing > 2 * len(quoting)

    def entity(self, mention: Mention) -> Entity:
        spans = _translate(mention.spans, self._counted)
        entity = make_entity(self._text, mention.label, spans, mention.score, name=mention.name)
        if mention.quoted and not self._agrees(mention.quoted, spans):
            if not self._trusts_offsets:
                offsets = ";".join(f"{start} {end}" for start, end in mention.spans)
                raise BartNerError(f"{mention.name} quotes other text than the text has at {offsets}")
            self._reading.note("entities kept by their offsets, though they quote other text", name=mention.name)
        if spans != list(mention.spans):
            self._reading.note(f"entities whose offsets were repaired, as they {self._counting}", name=mention.name)
        return entity

    def _count_agreeing(self, mentions: Sequence[Mention], counted: list[int] | None) -> int:
        return sum(self._agrees(mention.quoted or "", _translate(mention.spans, counted)) for mention in mentions)

    def _agrees(self, quoted: str, spans: list[Span]) -> bool:
        if any(end > len(self._text) for _, end in spans):
            return False
        # Tools differ in how they order fragments and show white space. Label Studio spells out a line break.
        quotes = {_visible(quoted), _visible(quoted.replace("\\n", ""))}
        orders = (spans, sorted(spans), _without_overlap(spans))
        return any(_visible("".join(self._text[start:end] for start, end in order)) in quotes for order in orders)


def entities_by_line(text: str, mentions: Mapping[str, Mention], reading: ReadState) -> Iterator[Entity]:
    """For formats where each mention has a place of its own, and can be skipped without its document."""
    check = OffsetCheck(text, list(mentions.values()), reading)
    for place, mention in mentions.items():
        with reading.record(place):
            yield check.entity(mention)


def _without_overlap(spans: list[Span]) -> Iterator[Span]:
    reached = 0
    for start, end in sorted(spans):
        yield max(start, reached), end
        reached = max(end, reached)


def _visible(text: str) -> str:
    return "".join(text.split())


def _translate(spans: Sequence[Span], counted: list[int] | None) -> list[Span]:
    if counted is None or any(start < 0 or end > counted[-1] for start, end in spans):
        return list(spans)
    return [(bisect_left(counted, start), bisect_left(counted, end)) for start, end in spans]


def _other_countings(text: str) -> Iterator[tuple[str, list[int]]]:
    """Ways that other programs count, each with the offset that it gives to every position of the text."""

    def counted(pattern: str, width: int) -> list[int]:
        widths = [1] * len(text)
        for match in re.finditer(pattern, text):
            widths[match.start()] = width
        return list(accumulate(widths, initial=0))

    yield "counted CRLF as one character", counted(r"\r(?=\n)", 0)
    yield "counted LF as CRLF", counted(r"(?<!\r)\n", 2)
    yield "counted UTF-16 units", counted("[\U00010000-\U0010ffff]", 2)
    yield "counted a BOM, or from 1", list(range(1, len(text) + 2))
