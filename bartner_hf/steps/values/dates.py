"""Finds a text's dates, and gives each its ISO form if the text settles it."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time
from email.utils import parsedate
from functools import cache, cached_property
from importlib import import_module
from typing import NamedTuple

from ...model.entities import Span

DATE_ORDERS = ("dmy", "mdy", "ymd")

_LANGUAGES = (
    "en",
    "de",
    "fr",
    "es",
    "pt",
    "it",
    "nl",
    "sv",
    "da",
    "nb",
    "pl",
    "cs",
    "hr",
    "ro",
    "fi",
    "tr",
    "ru",
    "uk",
)
_MONTHS = "january february march april may june july august september october november december"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?![.,:]?\d)"
_DAY = r"(?P<day>[0-3]?\d)(?: ?(?:st|nd|rd|th|er|º))?"
_MONTH = r"(?P<month>[^\W\d_]{3,12})"
_NUMERIC = re.compile(
    r"(?<![\d/])(?<!\d[.-])(\d{4}|\d\d?)(?:([./-]) ?(\d\d?)\2 ?|[年년] ?(\d\d?)[月월] ?)"
    r"(\d{4}|\d\d?)(?:[日일]|(?![./-]?\d))"
)
_WORDED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?<![\w.,:]){_DAY}(?P<gap>[-/]){_MONTH}(?P=gap)(?P<year>\d{{4}}|\d\d)\b",
        rf"(?<![\w.,:]){_DAY}\.?(?:\s{{1,3}}day)?(?:\s{{1,3}}(?:of|de))?\s{{0,3}}{_MONTH}\b"
        rf"(?:\.? ?,?(?:\sde)?\s{{0,3}}{_YEAR}|(?P<short> '?\d\d)(?=\s\d\d?:|[ \t]*$|  ))?",
        rf"\b{_MONTH}\.?\s{{1,3}}(?:the )?{_DAY}(?!\w|[.,:]\d\d?\b)(?: ?,?\s{{0,3}}{_YEAR})?",
    )
]
_DATE_LINE = re.compile(r"^Date: (.{6,60})$", re.M)
_NEAR = 92  # days


class Day(NamedTuple):
    """`readings` has each date that the words may stand for, and `value` the one that the document settles on."""

    span: Span
    readings: tuple[str, ...]
    value: str | None


@cache
def _months() -> dict[str, tuple[int, str]]:
    """Each name of a month with its number and language, from dateparser's tables. English has the last word."""
    names: dict[str, tuple[int, str]] = {}
    for language in reversed(_LANGUAGES):
        table = import_module(f"dateparser.data.date_translation_data.{language}").info
        names |= {name: (number, language) for number, key in enumerate(_MONTHS.split(), 1) for name in table[key]}
    return names


def _day(year: str | int, month: str | int, day: str | int) -> date | None:
    try:
        return date(datetime.strptime(str(year), "%y" if len(str(year)) == 2 else "%Y").year, int(month), int(day))
    except ValueError:
        return None


class Dates:
    """The dates of one text. `order` settles 03/02/2025 where the text itself does not."""

    def __init__(self, text: str, order: str | None = None) -> None:
        self._text, self._order = text, order

    @cached_property
    def written(self) -> date | None:
        """The day of an e-mail."""
        line = _DATE_LINE.search(self._text[:5000])
        parsed = parsedate(line[1] if ":" in line[1] else f"{line[1]} 00:00") if line else None
        return _day(*parsed[:3]) if parsed else None

    @cached_property
    def days(self) -> list[Day]:
        numeric = {match.span(): found for match in _NUMERIC.finditer(self._text) if (found := self._readings(match))}
        days = list(self._worded())
        shown = {order for found in numeric.values() if len(found) == 1 for order in found} - {None}
        certain = {day.value for day in days} | {
            day for found in numeric.values() for day in found.values() if len(found) == 1
        }
        order = shown.pop() if len(shown) == 1 else self._order
        for span, found in numeric.items():
            readings = tuple(dict.fromkeys(found.values()))
            value = readings[0] if len(readings) == 1 else found.get(order)
            # An e-mail's own date settles nothing, since the text may speak of any other day.
            if not value and len(repeated := certain.intersection(readings) - {str(self.written)}) == 1:
                value = repeated.pop()
            days.append(Day(span, readings, value))
        return sorted(days, key=lambda day: day.span)

    def _readings(self, match: re.Match[str]) -> dict[str | None, str]:
        """The dates that three numbers may be, by their order. None is for a form that says nothing of other dates."""
        first, second, last = match[1], match[3] or match[4], match[5]
        if len(first) == 4 or (self._order == "ymd" and len(first) == len(last) == 2):
            found: dict[str | None, date | None] = {None: _day(first, second, last)}
        elif len(last) == 1 or (match[2] == "." and len(last) == 2 and min(len(first), len(second)) == 1 == len(first)):
            return {}  # a version or a section
        else:
            found = {"dmy": _day(last, second, first), "mdy": _day(last, first, second)}
        return {order: day.isoformat() for order, day in found.items() if day and 1800 < day.year < 2200}

    def _worded(self) -> Iterator[Day]:
        found = []
        for rank, pattern in enumerate(_WORDED):
            position = 0
            while match := pattern.search(self._text, position):
                position = match.start() + 1
                if day := self._worded_day(match, is_month_first=rank == 2):
                    found.append((not match["year"], rank, day))
        taken: set[int] = set()
        for *_, day in sorted(found, key=lambda each: each[:2]):  # "order 12 May 5, 2025" is in May's first week
            if taken.isdisjoint(range(*day.span)):
                taken.update(range(*day.span))
                yield day

    def _worded_day(self, match: re.Match[str], *, is_month_first: bool) -> Day | None:
        name, year = match["month"].lower(), match["year"] or (match.groupdict().get("short") or "").strip(" '")
        month, language = _months().get(name, (0, ""))
        # Short names of other languages are common words, such as "set", "out" and "ago".
        if not month or (language != "en" and not year and (is_month_first or len(name) < 4) and name != "mai"):
            return None
        if not _day(year or 2024, month, match["day"]):
            return None
        day = _day(year, month, match["day"]) if year else self._in_year(month, match["day"])
        value = day.isoformat() if day else None
        return Day(match.span(), (value or f"--{month:02}-{int(match['day']):02}",), value)

    def _in_year(self, month: int, day: str) -> date | None:
        """The e-mail's year, but for "Dec 19" in January and "Jan 5" in December."""
        if not (written := self.written):
            return None
        days = (_day(written.year + step, month, day) for step in (-1, 1))
        return next(
            (each for each in days if each and abs((each - written).days) <= _NEAR), _day(written.year, month, day)
        )

    def read(self, words: str) -> str | None:
        """Another wording, such as "yesterday". It must name one day, whatever is assumed of the rest."""
        import dateparser

        if len(words) > 40 or not re.search(r"[^\W\d]{3}", words) or re.search(r"(?i)week|month|year", words):
            return None
        bases = [self.written] * 2 if self.written else [date(2001, 1, 1), date(2012, 12, 28)]
        readings = set()
        for base, side, order in zip(bases, ("first", "last"), ("DMY", "MDY"), strict=True):
            settings = {"RELATIVE_BASE": datetime.combine(base, time(12)), "DATE_ORDER": order}
            settings |= {"PREFER_DAY_OF_MONTH": side, "PREFER_DATES_FROM": "past" if side == "first" else "future"}
            readings.add(
                (found := dateparser.parse(words, languages=list(_LANGUAGES[:7]), settings=settings)) and found.date()
            )
        day = readings.pop()
        return str(day) if day and not readings else None
