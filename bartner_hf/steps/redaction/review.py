"""A page for checking a copy: what was removed, and the likeliest things that were left."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import regex
from jinja2 import Environment, PackageLoader

from ...display.printable import printable
from ...files.copies import SEAM
from ...files.writing import full_disk_as_error
from .records import Cell
from .step import Change
from .words import Finding

MOST_REMOVED, MOST_LEFT = 5_000, 300
_CONTEXT = 50
_LONG_NUMBER = regex.compile(r"(?<![\d.,])\d(?:[- ]?\d){6,}")
_LONG_NUMBER_SCORE = 0.01


@dataclass
class Mention:
    """One string under one kind, shown where it first stands."""

    kind: str
    place: str
    before: str
    text: str
    after: str
    score: float
    count: int = 0


class Review:
    """Held in memory, so that nothing personal is written anywhere but to the page."""

    def __init__(self) -> None:
        self.documents = self._unlisted = 0
        self._removed: dict[tuple[str, str], Mention] = {}
        self._left: dict[tuple[str, str], Mention] = {}

    def add(self, place: str, changes: Mapping[Cell, Change]) -> None:
        self.documents += 1
        for (_, text), change in changes.items():
            for each in change.removed:
                if len(self._removed) < MOST_REMOVED or _key(text, each) in self._removed:
                    _count(self._removed, place, text, each)
                else:
                    self._unlisted += 1
            numbers = (
                Finding(each.start(), each.end(), "a long number", _LONG_NUMBER_SCORE)
                for each in _LONG_NUMBER.finditer(text)
            )
            listed = {at for each in change.removed for at in range(each.start, each.end)}
            for each in (*change.left, *numbers):
                if listed.isdisjoint(own := range(each.start, each.end)):
                    _count(self._left, place, text, each)
                    listed.update(own)
        if len(self._left) > 10 * MOST_LEFT:
            self._left = {(each.kind, each.text): each for each in self._likeliest()}

    def _likeliest(self) -> list[Mention]:
        return sorted(self._left.values(), key=lambda each: -each.score)[:MOST_LEFT]

    def save(self, path: str) -> None:
        """Only its owner can read the file, from its first byte on."""
        templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
        templates.filters["printable"] = printable
        removed = sorted(self._removed.values(), key=lambda each: (each.kind, -each.count))
        page = templates.get_template("review.jinja").render(
            documents=self.documents, left=self._likeliest(), removed=removed, unlisted=self._unlisted
        )
        (target := Path(path).expanduser().resolve()).parent.mkdir(parents=True, exist_ok=True)
        with full_disk_as_error(path), tempfile.TemporaryDirectory(prefix=".bartner-", dir=target.parent) as private:
            (staged := Path(private, "page")).touch(0o600)
            staged.write_text(page, encoding="utf-8", errors="backslashreplace")
            staged.replace(target)


def _key(text: str, each: Finding) -> tuple[str, str]:
    return each.kind, text[each.start : each.end][:300].replace(SEAM, "")


def _count(mentions: dict[tuple[str, str], Mention], place: str, text: str, each: Finding) -> None:
    before, after = text[max(0, each.start - _CONTEXT) : each.start], text[each.end : each.end + _CONTEXT]
    kind, own = _key(text, each)
    new = Mention(kind, place, before.replace(SEAM, ""), own, after.replace(SEAM, ""), each.score or 0)
    mentions.setdefault((kind, own), new).count += 1
