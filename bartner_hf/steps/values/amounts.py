"""Finds a text's amounts and numbers, and gives each its value if the text settles it."""

import re
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from price_parser.parser import CURRENCY_CODES, SAFE_CURRENCY_SYMBOLS, parse_number

from ...model.entities import Span

DECIMAL_MARKS = (".", ",")

_CODES = {"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "zł": "PLN", "kč": "CZK", "r$": "BRL"}
_CODES |= {
    "us$": "USD",
    "a$": "AUD",
    "c$": "CAD",
    "eur": "EUR",
    "euro": "EUR",
    "euros": "EUR",
    "usd": "USD",
    "gbp": "GBP",
}
_WORDS = ("dollar", "dollars", "pounds", "rupees", "yen", "kr", "kr.", "Rs", "Rs.", "RM", "元", "円")
_COMMON_WORDS = {"ALL", "TOP", "CUP", "TRY", "PEN", "GEL", "MAD", "BOB", "MOP", "SOS", "AMD", "PHP", "TND", "XXX"}
_CURRENCIES = {*SAFE_CURRENCY_SYMBOLS, *CURRENCY_CODES, *_CODES, *_WORDS, "Euro", "Euros"} - _COMMON_WORDS
_CURRENCY = "|".join(re.escape(each.strip()) for each in sorted(_CURRENCIES, key=lambda each: (-len(each), each)))
_BEFORE = re.compile(rf"(?<![^\W\d])(?P<sign>[-−])?(?P<currency>{_CURRENCY})[ \xa0\t]{{0,3}}\Z")
_AFTER = re.compile(rf"(?:[.,]-)?[ \xa0\u202f]?(?P<currency>{_CURRENCY})(?!\w| ?\d+[.,]\d)")
_SCALES = {
    "k": 3,
    "thousand": 3,
    "m": 6,
    "mn": 6,
    "million": 6,
    "mio": 6,
    "mio.": 6,
    "bn": 9,
    "billion": 9,
    "trillion": 12,
}
_SCALE = re.compile(r" ?(thousand|[mb]illion|trillion|mio\b\.?)(?!\w)| ?(k|mn?|bn)\b", re.I)
_NUMBER = re.compile(
    r"(?P<sign>(?<![\w)%.-])[-−])?(?<!\d)(?<!\d[.,:/-])(?P<digits>\d{1,3}(?:[\xa0\u202f'’]\d{3}){1,4}(?:[.,]\d\d?)?"
    r"|[1-9]\d{0,2}(?: \d{3}){1,4}(?:,\d\d)?"
    r"|\d{1,2}(?:,\d\d){1,5},\d{3}(?:\.\d\d?)?|\d{1,3}(?:,\d{3}){1,6}\.\d{1,6}|\d{1,3}(?:\.\d{3}){1,6},\d{1,6}"
    r"|\d{1,3}(?P<group>[.,])\d{3}(?:(?P=group)\d{3}){1,5}|\d{1,18}(?:[.,]\d{1,12})?|(?<![\w.])\.\d{1,6})(?![.,:/]?\d)"
)
_DOUBTFUL = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMALS = re.compile(r"(?<![\d.,])\d[\d.,]{0,20}([.,])\d\d(?![.,]?\d)")


class Amount(NamedTuple):
    """`span` has the currency, and `digits` not. `number` is None where 1.234 may be either of the `readings`."""

    span: Span
    digits: Span
    readings: tuple[Decimal, ...]
    number: Decimal | None
    currency: str | None

    @property
    def value(self) -> str | None:
        """Such as "279.00 EUR". A sign that several currencies share, such as $, gives no code."""
        code = _CODES.get(self.currency.lower(), self.currency) if self.currency else ""
        return None if self.number is None else f"{self.number:f} {code if code in CURRENCY_CODES else ''}".strip()


class Amounts:
    """The numbers of one text. `mark` is the decimal mark, where the text itself does not show it."""

    def __init__(self, text: str, mark: str | None = None) -> None:
        self._text = text
        shown = set(_DECIMALS.findall(text))
        self._mark = shown.pop() if len(shown) == 1 else mark

    @cached_property
    def amounts(self) -> list[Amount]:
        found: list[Amount] = []
        for match in _NUMBER.finditer(self._text):
            found += filter(None, [self._amount(match, found[-1].span[1] if found else 0)])
        return found

    @cached_property
    def _is_english(self) -> bool:
        return bool(re.search(r"(?i)\b(the|and|with|for|of)\b", self._text))

    def _amount(self, match: re.Match[str], free_from: int) -> Amount | None:
        """A currency before `free_from` is the last amount's, as in "20 EUR 30 EUR"."""
        text, (start, end), digits = self._text, match.span(), re.sub(r"[\s'’]", "", match["digits"])
        before, power = _BEFORE.search(text, max(free_from, start - 10), start), 0
        if (scale := _SCALE.match(text, end)) and (before or scale[1]):
            end, power = scale.end(), _SCALES[(scale[1] or scale[2]).lower()]
        after = _AFTER.match(text, end)
        if before and after and not (after["currency"] in CURRENCY_CODES and "$" in before[0]):
            after = None
        if not before and text[start - 1 : start].isalpha() and text[start - 1].isascii():
            return None  # part of a code
        currency = after or before
        if _DOUBTFUL.fullmatch(digits):
            readings = [parse_number(digits, mark) for mark in DECIMAL_MARKS]
            mark = self._mark or ("." if "," in digits and (currency or self._is_english) else None)
            number = parse_number(digits, mark) if mark else None
        else:
            is_decimal = sum(map(digits.count, DECIMAL_MARKS)) == 1
            readings = [number := parse_number(digits.replace(",", "."), ".") if is_decimal else parse_number(digits)]
        factor = (-1 if match["sign"] or (before and before["sign"]) else 1) * 10**power

        def scaled(number: Decimal) -> Decimal:
            return (number * factor).normalize() if power else number * factor

        span = (before.start() if before else start, after.end() if after else end)
        known = tuple(scaled(each) for each in readings if each is not None)
        settled = None if number is None else scaled(number)
        return Amount(span, (start, end), known, settled, currency and currency["currency"]) if known else None


def spelled_number(words: str) -> str | None:
    """Such as "two hundred dollars", in English."""
    from number_parser import parse

    numbers = re.findall(r"\d+", parse(words[:200].lower(), language="en"))
    return (
        numbers[0] if len(numbers) == 1 and not re.search(r"(?i)\b(half|quarter|cents?|pence|dozen)\b", words) else None
    )
