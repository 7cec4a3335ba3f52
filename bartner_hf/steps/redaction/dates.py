"""Dates that are more exact than a year, and ages over 89."""

from collections.abc import Iterator
from datetime import date

import regex
from babel import Locale

from .numbers import follows_a_harmless_word, is_quantity
from .words import END, START, Finding, before, either, listed, matches, written

OLDEST = 89


def _months(width: str, *languages: str) -> set[str]:
    forms = (Locale(each).months[form][width] for each in languages for form in ("format", "stand-alone"))
    names = (regex.sub(r"^(de |d’)|\.$", "", name.lower()) for form in forms for name in form.values())
    return {name for name in names if not regex.search(r"\d", name)}


_LANGUAGES = written("languages")
_SHORT = _months("abbreviated", "en") | {"sept"}
_FULL = _months("wide", *_LANGUAGES) | {"setiembre", "jänner", "fevrier", "aout", "decembre"}
_MONTH = regex.compile(rf"(?i){START}{either(_FULL | _SHORT | _months('abbreviated', *_LANGUAGES))}(?!\p{{L}})")
_WEST = _months("wide", *_LANGUAGES[:7])
_WORDS_TOO = {"may", "march", "mar", "dec", "sep", "august", "mars", "marco"}

_D, _M, _Y = r"(?:[12]\d|3[01]|0?[1-9])", r"(?:1[0-2]|0?[1-9])", r"(?:1[89]|20)\d\d"
_ORDINAL = (
    r"(?:(?:twenty|thirty)[- ])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin)(?:teen)?th|eighteenth|nineteenth"
    r"|tenth|eleventh|twelfth|twentieth|thirtieth)"
)
_DAY = rf"(?:{_D}(?:st|nd|rd|th|er|º|°)?|{_ORDINAL})"
_GAP = r"(?:[ ]{0,2}\r?\n[ ]{0,8}|[ ]{1,2})"
_MORE = r"(?: ?[-–/&] ?| (?:and|to|or|y|al|und|bis|et|au) )"
_DAY_BEFORE = regex.compile(
    rf"(?ir){START}(?<!\d[.:]|['’])(?:(?:{_DAY}, ){{0,4}}{_DAY}\.?{_MORE})?{_DAY}"
    rf"(?:\.?{_GAP}(?:(?:day )?of |de |d')?|[-/.]?)"
)
_DAY_AFTER = regex.compile(rf"(?i)(?:\.?{_GAP}(?:the )?|[-/.]?){_DAY}(?: ?[-–] ?{_DAY})?{END}(?![.:,]\d\d?\b)")
_YEAR_AFTER = regex.compile(
    rf"(?i)\.?,?(?:{_GAP}(?:of |del? (?:año )?)?|[-/.]?)(?:{_Y}|['’]\d\d|(?<=[-/]|\p{{L}})\d\d){END}"
)
_YEAR_BEFORE = regex.compile(rf"(?r){START}{_Y}(?:[-/]|\.? )")

_TIME = r"(?:T\d\d:?\d\d(?::?\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?"
_NUMERIC = regex.compile(
    rf"(?<![\p{{Latin}}\d]|\d[./-])(?:{_Y}(?P<s>[-/.]){_M}(?P=s){_D}{_TIME}"
    rf"|{_D}(?P<s>[-/.]|\. | ?[/-] ?){_D}(?P=s){_Y}|{_D}[-/]{{1,2}}{_D}[-/ ]{{1,2}}{_Y}"
    rf"|{_D}(?P<s>[-/]){_D}(?P=s)\d\d|(?=\d\d\.\d\d){_D}\.{_M}\.\d\d|{_M}/{_Y}|(?=\d\d){_M}[-.]{_Y}|{_Y}-(?=\d\d){_M}"
    rf")(?:{END}(?![./]\d)|(?=-\d))"
    rf"|(?:(?:\d{{4}}|[令平昭][和成]\d\d?) ?[年년] ?)?{_M} ?[月월](?: ?{_D} ?[日号일])?"
)
_DAY_AND_MONTH = regex.compile(
    rf"(?i)\b(?:on|since|until|from|dated|due|by|after|before|day is|deadline|f/u|ship(?:s|ped)?|seen"
    rf"|admitted|discharged|exp|expires|expiry|el|le|am|vom|dia):? "
    rf"(?P<it>{_D}/{_D}|{_M}/\d\d|{_D}\.{_M}\.(?= ))(?![\d/]|\.\d| of\b)"
    rf"|(?<![\w/.])(?P<it>{_M}/(?:1[3789]|2[1-35-9]|31)){END}(?!/|\.\d| of\b)"  # no scale or fraction ends in these
)
_DAY_ALONE = regex.compile(
    rf"(?i)(?<![\d./])(?!1/[234]|2/3|3/4|\d/10|24/7)(?:{_D}/{_M}|{_M}/{_D})(?![\d/])"
    rf"|\b(?:the|\w+day) {_D}(?:st|nd|rd|th)$"
    rf"|\b(?:christmas|easter|thanksgiving|halloween|new year's|valentine's) .*\d{{4}}"
)
_OLD = r"(?:9\d|1[01]\d|ninety(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?|(?:one|a) hundred(?: and \w+)?)"
_AGE = regex.compile(
    rf"(?i){START}(?<!\d[.,])(?:(?P<it>{_OLD})"
    rf"(?=[- ]?(?:(?:years?|yrs?|y)[- .]{{0,2}}(?:old|of age)|y[/.]?o[mf]?\b|años de edad"
    r"|jahre alt|jährig|jaar oud|jarige|歳|岁)|(?:th|st|nd|rd) birthday)"
    rf"|(?:aged?|age of|age is|turn(?:ed|s|ing)|edad|alter|âgée? de):? (?P<it>{_OLD}){END}(?! ?%|[.,]\d| degrees)"
    rf"|(?:de|di|tiene|tem|a|ha) (?P<it>{_OLD}) (?:años|anos|ans|anni)\b"
    rf"|(?:s?he(?: is|'s| was)|i am|i'm|who is|is now) (?P<it>{_OLD})(?=[.,;]?(?:\s+(?:and|but|now|years)\b|$)|[.,;] )"
    rf"|(?<=^|\n|\b(?:a|pt|patient|is) |\()(?P<it>{_OLD})(?=(?-i: ?[MF])\b))"
)
_BORN = regex.compile(
    rf"(?i)\b(?:born(?: in)?|dob|year of birth|birth year|nacid[oa] en|née? en|geboren):? (?P<it>{_Y})\b"
)


def find_dates(text: str) -> Iterator[Finding]:
    for each in (*matches(_NUMERIC, text, "DATE"), *matches(_DAY_AND_MONTH, text, "DATE")):
        is_plain = regex.search(rf"[-/]{_Y}|{_Y}-\d\d-|/\d+/", text[each.start : each.end])
        if is_plain or not (is_quantity(text, each.start, each.end) or follows_a_harmless_word(text, each.start)):
            yield each
    for month in regex.finditer(rf"(?<=\d)(?:{either(_SHORT)})(?=\d)", text, regex.I):  # 14MAR2023
        yield from _around(text, month)
    for month in _MONTH.finditer(text):
        yield from _around(text, month)
    yield from matches(_AGE, text, "AGE")
    born = matches(_BORN, text, "AGE")  # the year alone tells such an age
    yield from (each for each in born if date.today().year - int(text[each.start : each.end]) > OLDEST)


def is_exact(date: str) -> bool:
    """Whether what the model calls a date is more exact than a year. "Last week" and "2019" are not."""
    months = (each[0] for each in _MONTH.finditer(date))
    has_month = any(name.lower() in _FULL and (name.istitle() or name.lower() not in _WORDS_TOO) for name in months)
    return has_month or bool(_DAY_ALONE.search(date))


def _around(text: str, month: regex.Match[str]) -> Iterator[Finding]:
    """The date that a month's name is in. The more it looks like another word, the more of a date it needs."""
    (start, end), name = month.span(), month[0].lower()
    first = _DAY_BEFORE.match(text, max(0, start - 60), start)
    second = None if first and _YEAR_AFTER.match(text, end) else _DAY_AFTER.match(text, end)
    if second and (is_quantity(text, *second.span()) or (first and "\n" in second[0])):
        second = None
    end = second.end() if second else end
    start = first.start() if first else start
    if year := _YEAR_AFTER.match(text, end) or (second and _YEAR_BEFORE.match(text, max(0, start - 6), start)):
        start, end = min(start, year.start()), max(end, year.end())
    day, is_clear = first or second, month[0][0].isupper() or name not in _WORDS_TOO
    if name not in _FULL and name not in _SHORT:
        is_date = day and year
    elif day or year:
        is_usual = name in _WEST or name in _SHORT or len(name) > 4
        is_date = (
            year or (is_usual and (is_clear or regex.search(r"\d\p{L}| of ", text[start:end]))) or _is_due(text, start)
        )
    else:
        is_named = regex.match(r" \p{Lu}\p{Ll}|['’]s", text, pos=end)  # April Jones
        is_date = (
            name in _WEST and is_clear and not is_named and not listed("when").isdisjoint(before(text, start)[-1:])
        )
    if is_date:
        yield Finding(start, end, "DATE")


def _is_due(text: str, position: int) -> bool:
    return before(text, position)[-1:] in (["on"], ["since"], ["until"], ["le"])
