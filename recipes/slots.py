"""Makes a variant of a passage, so that a model learns from the context and not from the string.

`<a~b~>` is one of `a`, `b` and nothing. `$date` is a fresh value of a kind in `passages/values/`, marked with its
labels, and `$date;due` adds to its mark. A number keeps a value through the passage, and `$name1`, `$first1` and
`$email1` belong to one person. Backticks call a function of `Slots`, or else a provider of Faker: `` `number 1 9` ``.
In the patterns of a kind, `#` is a digit and `^` a capital letter.
"""

import re
import string
import unicodedata
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml
from faker import Faker

VALUES = Path(__file__).parent / "passages/values"

_CHOICE = re.compile(r"<([^<>]*~[^<>]*)>")
_SLOT = re.compile(r"\$([a-z]+)(\d?)((?:[;!=][a-z0-9_]+|@[a-z_]*:[a-z0-9]+)*)")
_CALL = re.compile(r"`(\w+) ?([^`]*)`")


@cache
def _values(language: str) -> dict[str, Any]:
    """A language has the English patterns where it has none of its own."""
    own: dict[str, Any] = yaml.safe_load((VALUES / f"{language}.yml").read_text(encoding="utf-8"))
    return own if language == "en" else _values("en") | own


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)


class Slots:
    """The values of one variant of one passage."""

    def __init__(self, language: str, seed: str) -> None:
        self._values, self._random = _values(language), Random(seed)
        self._locale = self._pick("locales")
        self._kept: dict[tuple[str, str], str] = {}

    def fill(self, marked: str, owner: str = "") -> str:
        while (chosen := _CHOICE.sub(lambda each: self._random.choice(each[1].split("~")), marked)) != marked:
            marked = chosen
        marked = _CALL.sub(lambda each: self._call(each[1], each[2], owner), marked)
        return _SLOT.sub(lambda each: self._slot(*each.groups()), marked)

    def _slot(self, kind: str, number: str, notes: str) -> str:
        if kind not in self._values:
            raise ValueError(f"${kind} is no kind of value")
        owner = number or f"unnumbered {self._random.random()}"
        if (kind, owner) not in self._kept:
            pattern = re.sub("#", lambda _: self._random.choice(string.digits), self._pick(kind))
            pattern = re.sub(r"\^", lambda _: self._random.choice(string.ascii_uppercase), pattern)
            self._kept[kind, owner] = self.fill(pattern, owner).strip()
        mark = self._values["labels"].get(kind, "") + notes
        return f"{{{self._kept[kind, owner]}|{mark}}}" if mark else self._kept[kind, owner]

    def _pick(self, kind: str) -> str:
        return self._random.choice(re.split(r"\s+¶\s+", self._values[kind].strip())).replace("\\n", "\n")

    def _call(self, name: str, argument: str, owner: str) -> str:
        random = self._random
        match name:
            case "number":
                return str(random.randint(*map(int, argument.split())))
            case "hex":
                return "".join(random.choices("0123456789abcdef", k=int(argument)))
            case "token":
                return "".join(random.choices(string.ascii_letters + string.digits, k=int(argument)))
            case "day":
                return self._day(argument)
            case "given" | "family":
                return self._name(name, argument, owner)
        return str(getattr(self._seeded(argument or self._locale), name)()).replace("\n", " ").strip()

    def _seeded(self, locale: str) -> Faker:
        _faker(locale).seed_instance(self._random.getrandbits(32))
        return _faker(locale)

    def _day(self, layout: str) -> str:
        """strftime's codes, with the language's months, `%e` and `%n` unpadded, and `%o` for "21st"."""
        day = date(1985, 1, 1) + timedelta(int(self._random.triangular(-9000, 16500, 15000)))
        month = self._values["months"].split()[day.month - 1]
        ending = "th" if day.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
        own = {"%B": month, "%b": month[:3], "%e": day.day, "%n": day.month, "%o": f"{day.day}{ending}"}
        return re.sub("%.", lambda code: str(own.get(code[0]) or day.strftime(code[0])), layout)

    def _name(self, part: str, form: str, owner: str) -> str:
        if (part, owner) not in self._kept:
            faker = self._seeded(self._pick("name locales"))
            self._kept["given", owner], self._kept["family", owner] = faker.first_name(), faker.last_name()
        name = self._kept[part, owner].strip()
        if form == "ascii":
            plain = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())
            return plain or self._seeded("en_US").last_name().lower()
        return {"initial": name[0], "upper": name.upper()}.get(form, name)
