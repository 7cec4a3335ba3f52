"""Finds a corrected cell in its document, however each of them spells it."""

import re
from dataclasses import replace

from ...model.entities import Span
from ..values.amounts import Amounts
from ..values.dates import Dates
from .mentions import mentions_of
from .search import Mention, Search
from .words import LEGAL_FORM, plain

_VALUES = ("date", "money", "number")


def locate(search: Search, cell: str) -> list[Mention]:
    """Each place that says what the cell says, with the key under which the field would answer it."""
    kind, text = search.field.kind, search.layout.text
    if kind in _VALUES:
        if kind == "date":
            readings = {
                each
                for day in Dates(cell, search.layout.conventions.date_order).days
                for each in (day.readings if not day.value else [day.value])
            }
        else:
            readings = {f"{each.normalize():f}" for amount in Amounts(cell).amounts[:1] for each in amount.readings}
        readings |= {f"-{each[4:]}" for each in readings if kind == "date"}  # the document may leave out the year
        found = [(each, readings.intersection(each.readings)) for each in mentions_of(search)]
        if any(shared for _, shared in found):
            return [each for each, shared in found if shared]
    spans = _spelled_alike(text, cell)
    if not spans and (name := LEGAL_FORM.sub("", cell)) != cell:  # "Acme Inc." for "Acme Incorporated"
        forms = ((start, LEGAL_FORM.match(text, end)) for start, end in _spelled_alike(text, name))
        spans = [(start, form.end()) for start, form in forms if form]
    if not spans and re.fullmatch(r"[^,]+ [^,]+", cell):  # "Anna Berg" for "Berg, Anna"
        spans = _spelled_alike(text, " ".join(cell.rsplit(" ", 1)[::-1]))
    return [replace(search.mention(span, "cell"), key=plain(text[slice(*span)])) for span in spans]


def _spelled_alike(text: str, cell: str) -> list[Span]:
    """Case, spaces and punctuation aside. A spreadsheet may have dropped the zeros before a number."""
    letters = re.findall(r"\band\b|&|[^\W_]", cell.lower()[:500])
    pieces = ("(?:and|&)" if each in ("and", "&") else re.escape(each) for each in letters)
    if not letters or len(cell) > 500:
        return []
    if cell.isdecimal():
        return [match.span() for match in re.finditer(rf"(?<![^\W_])0*{cell}(?![^\W_])", text)]
    pattern = r"[\W_]{0,5}".join(pieces) + (r"\)?" if cell.rstrip(" .").endswith(")") else "")
    edges = (r"(?<![^\W_])", r"(?![^\W_])") if letters[0] < "\u0e00" else ("", "")  # later scripts have no spaces
    return [match.span() for match in re.finditer(pattern.join(edges), text, re.I)]
