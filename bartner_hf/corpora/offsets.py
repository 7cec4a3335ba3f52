"""Repairs offsets that were counted in another way, as shown by the text that they quote or else by the words."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from ..model.entities import Entity, Span, with_further_keys
from ..model.errors import BartNerError
from .countings import Counting, fit_to_words, other_countings
from .reading import ReadState
from .records import make_entity


@dataclass(frozen=True)
class Mention:
    """An entity as its source gives it. `name` is what messages call it, and `key` what the source's relations do.

    `further` has its other keys, as in the project's own format. One with a `place` can be skipped on its own.
    """

    name: str
    label: Any
    spans: Sequence[Span]
    quoted: str | None = None
    score: Any = None
    further: Mapping[str, Any] | None = None
    key: Any = None
    place: str | None = None


class OffsetCheck:
    """Settles how the mentions of one text were counted, then turns each into an entity.

    `stated` is the counting that the source itself names.
    """

    def __init__(
        self, text: str, mentions: Sequence[Mention], reading: ReadState, stated: Counting | None = None
    ) -> None:
        self._text = text
        self._reading, self._mentions = reading, mentions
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

    def entities(self, relations: Iterable[tuple[Any, Any, Any, Any]] = ()) -> list[Entity]:
        """A relation is a label, the keys of its two mentions and a score."""
        rows: list[Any] = []
        entities, positions = [], {}
        for mention in self._mentions:
            with self._reading.record(mention.place) if mention.place else nullcontext():
                entities.append(self._entity(mention))
                positions[str(mention.key)] = len(rows)
                rows.append(mention.further or {})
        related: dict[int, list[dict[str, Any]]] = {}
        for label, first, second, score in relations:
            if str(first) in positions and str(second) in positions:
                relation = {"label": str(label or "related"), "to": positions[str(second)], "score": score}
                related.setdefault(positions[str(first)], []).append(relation)
            else:
                self._reading.note("relations of which an end is no entity, left out")
        rows = [{**row, "relations": related[at]} if at in related else row for at, row in enumerate(rows)]
        return with_further_keys(entities, rows)

    def _entity(self, mention: Mention) -> Entity:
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


def keys_of_note(note: str) -> dict[str, Any]:
    """Where a format has no place for an entity's key, it has one for a note, which then holds a JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(keys := json.loads(note), dict):
            return keys
    return {"note": note}


def _without_overlap(spans: list[Span]) -> Iterator[Span]:
    reached = 0
    for start, end in sorted(spans):
        yield max(start, reached), end
        reached = max(end, reached)


def _visible(text: str) -> str:
    return normalize("NFC", "".join(text.split()))
