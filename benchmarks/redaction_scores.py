"""Redaction's two figures: the identifiers that are hidden, and the words in no entity that are kept."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from bartner_hf import Document, Entity

Spans = list[tuple[int, int]]

_WORD = re.compile(r"[^\W_]+")
_TELL_NOTHING = re.compile(r"(?i)mrs?|ms|miss|dra?|prof|sra?|s|of|the|and|in|on|at|del?|las?|el|los|y")
# A corpus of names does not mark these, though they have to go. They count neither way.
_UNMARKED = re.compile(r"https?://\S+|(?<!\w)@ ?\w+")
_IN_TAB = ("PERSON", "CODE", "LOC", "DATETIME")
_NOT_IN_MEDDOCAN = re.compile(r"(EDAD|SEXO|FAMILIARES)_SUJETO_ASISTENCIA|PROFESION|PAIS")
_EXACT = re.compile(r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b\d\d?[./-]\d")
_YEAR = re.compile(r"(año (de )?)?\d{4}")


def is_identifier(entity: Entity, text: str) -> bool:
    """In TAB: the direct ones, and the quasi ones that are a name, a code, a place or a date more exact than a year."""
    own = entity.text_in(text)
    if how := dict(entity.attributes or {}).get("identifier"):
        is_telling = entity.label in _IN_TAB and (entity.label != "DATETIME" or bool(_EXACT.search(own)))
        return how == "direct" or (how == "quasi" and is_telling)
    return not _NOT_IN_MEDDOCAN.fullmatch(entity.label) and not (entity.label == "FECHAS" and _YEAR.fullmatch(own))


@dataclass
class Scores:
    """An identifier is hidden if none of its words and numbers is left, titles and words such as "of" aside."""

    labels: Collection[str] | None = None
    identifiers: int = 0
    missed: int = 0
    words: int = 0
    lost: int = 0
    mistakes: list[str] = field(default_factory=list)

    @property
    def hidden(self) -> float:
        return 100 - 100 * self.missed / max(1, self.identifiers)

    @property
    def kept(self) -> float:
        return 100 - 100 * self.lost / max(1, self.words)

    def add(self, document: Document, removed: Spans) -> None:
        text, gone = document.text, _places(removed)
        for each in document.entities:
            words = [word for span in each.spans for word in _WORD.finditer(text, *span)]
            telling = _places([word.span() for word in words if not _TELL_NOTHING.fullmatch(word[0])])
            if telling and (each.label in self.labels if self.labels else is_identifier(each, text)):
                self.identifiers += 1
                if not telling <= gone:
                    self.missed += 1
                    self._note(f"missed {each.label}", text, each.start, each.end)
        marked = _places([span for each in document.entities for span in each.spans])
        marked |= _places([each.span() for each in _UNMARKED.finditer(text)])
        plain = [word.span() for word in _WORD.finditer(text) if marked.isdisjoint(range(*word.span()))]
        lost = [span for span in plain if not gone.isdisjoint(range(*span))]
        self.words += len(plain)
        self.lost += len(lost)
        for start, end in removed if lost else ():
            if any(start <= first < end for first, _ in lost):
                self._note("removed in vain", text, start, end)

    def _note(self, what: str, text: str, start: int, end: int) -> None:
        shown = f"{text[max(0, start - 30) : start]}«{text[start:end]}»{text[end : end + 20]}"
        self.mistakes.append(f"{what}: {shown!r}")


def _places(spans: Spans) -> set[int]:
    return {at for start, end in spans for at in range(start, end)}
