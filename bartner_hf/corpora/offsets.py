"""Repairs offsets that were counted in another way, as shown by the text that they quote or else by the words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from ..model.entities import Entity, Span
from ..model.errors import BartNerError
from .countings import Counting, fit_to_words, other_countings
from .reading import ReadState
from .records import make_entity


@dataclass(frozen=True)
class Mention:
    """An entity as its source gives it. `name` is what messages call it."""

    name: str
    label: Any
    spans: Sequence[Span]
    quoted: str | None = None
    score: Any = None


class OffsetCheck:
    """Settles how the mentions of one text were counted, then turns each into an entity.

    `stated` is the counting that the source itself names.
    """

    def __init__(
        self, text: str, mentions: Sequence[Mention], reading: ReadState, stated: Counting | None = None
    ) -> None:
        self._text = text
        self._reading = reading
        self._counting, self._is_stated = stated or Counting(), stated is not None
        quoting = [mention for mention in mentions if mention.quoted]
        agreeing = self._count_agreeing(quoting, self._counting)
        if mentions and not quoting and stated is None:
            self._counting, is_doubtful = fit_to_words(text, [span for mention in mentions for span in mention.spans])
            reading.note(
                "texts with emoji, CRLF or accents whose words do not show how offsets were counted", is_doubtful
            )
        elif agreeing < len(quoting):
            for counting in other_countings(text):
                if (count := self._count_agreeing(quoting, counting)) > agreeing:
                    agreeing, self._counting = count, counting
        self.agreeing = agreeing
        # Among many that agree, one that does not is a slip in its quote. Otherwise the text may be the wrong one.
        self._trusts_offsets = 3 * agreeing > 2 * len(quoting)

    def entity(self, mention: Mention) -> Entity:
        spans = self._counting.to_code_points(mention.spans)
        entity = make_entity(self._text, mention.label, spans, mention.score, name=mention.name)
        if mention.quoted and not self._agrees(mention.quoted, spans):
            if not self._trusts_offsets:
                offsets = ";".join(f"{start} {end}" for start, end in mention.spans)
                raise BartNerError(f"{mention.name} quotes other text than the text has at {offsets}")
            self._reading.note("entities kept by their offsets, though they quote other text", name=mention.name)
        if spans != list(mention.spans) and not self._is_stated:
            repaired = f"entities whose offsets were repaired, as they counted {self._counting.name}"
            self._reading.note(repaired, name=mention.name)
        return entity

    def _count_agreeing(self, mentions: Sequence[Mention], counting: Counting) -> int:
        return sum(self._agrees(mention.quoted or "", counting.to_code_points(mention.spans)) for mention in mentions)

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
    return normalize("NFC", "".join(text.split()))
