"""Addresses, postcodes and the names of institutions."""

from collections.abc import Iterator

import regex
from babel import Locale

from .numbers import is_harmless, is_quantity
from .people import name_end, names_nobody
from .words import (
    CAPITALISED,
    END,
    LETTER,
    START,
    Finding,
    any_of,
    before,
    either,
    ending,
    finding,
    folded,
    listed,
    matches,
    words_of,
    written,
)

_NAME = rf"(?:(?:St|Mt|Ft|Dr|Sta|[NSEW])\. ?)?{CAPITALISED}(?:['’][sS]?(?!\w))?"
_LINK = r"(?:(?:of|the|for|and|&|de|del|dels|la|las|los|el|do|da|dos|das|du|des|di|della|i|y|für|der) ){0,2}"
_NUMBER = rf"\d{{1,6}}(?:[-/]\d{{1,4}})?(?: ?(?:bis|[A-Za-z](?![ .']\p{{Ll}})))?{END}"
_FLAT = rf"(?:(?i:{any_of('flats')})\.? ?#?|#) ?(?:\d[\w-]{{0,6}}|[A-Z]\d{{0,4}}){END}"
_FLOOR = (
    r"(?:\d{1,4}(?:st|nd|rd|th) (?i:floor)|\d{1,3}(?:\.? ?[ºª°]|o\b|er\b)?[- ]?[A-Z]?(?![.,:/]?\d| \p{Ll}{5})"
    r"|[A-Z](?![\w'-]| \p{Ll})"
    rf"|(?i:s/n|bajo|[aá]tico|izq(?:da|uierda)?|izda|iz|dcha|der(?:echa)?|dto|esq)){END}"
)
_POSTCODE = (
    r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{5}-\d{3,4}|\d{4}-\d{3}|\d{4} ?[A-Z]{2}"
    rf"|(?:[A-Z]-)?\d{{5,6}}|\d\d\.\d{{3}}|(?!19|20)\d{{4}}){END}"
)
_STREET = regex.compile(
    rf"{START}(?:{_FLAT},? )?(?:"
    rf"{_NUMBER},? (?P<name>(?:(?:{_NAME}|\d{{1,3}}(?i:st|nd|rd|th)) ){{1,4}})(?=\p{{Lu}}"
    rf"|st|ave|road)(?i:{any_of('streets_after')}){END}"
    r"(?:\.?(?= ?,| [#\d]| Apt| Suite))?(?: [NS][EW]\b)?"
    rf"|{_NUMBER} (?P<small>(?:\p{{Ll}}{{2,20}} ){{1,2}})(?:street|st|road|rd"
    rf"|avenue|ave|lane|ln|blvd|crescent|terrace){END}"
    rf"|(?<=\b(?:on|at|in) )(?!main|busy|same|high|side"
    rf"|open)(?P<small>\p{{Ll}}{{3,20}} )(?:street|avenue|ave|blvd){END}"
    rf"|(?P<name>(?:(?:{_NAME}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,2}})(?:Street|Road|Avenue|Ave|Boulevard|Blvd|Lane){END}"
    rf"|(?:{_NUMBER},? )?(?P<type>(?i:{any_of('streets_before')}))(?:(?<=[/.]) ?|\.? "
    rf"|\.){_LINK}(?:\d\d? de )?{_NAME}(?: {_LINK}{_NAME}){{0,5}}"
    rf"(?P<number>[,.]? ?(?:(?i:n[º°o.]{{1,2}}|n[uú]m\.?|#|km\.?|д\.) ?)?(?:{_NUMBER}|(?i:s/n)))?"
    rf"|(?:\p{{Lu}}(?:{LETTER}|-){{2,40}}+(?<=(?i:{any_of('street_endings')})|str)\.?"
    rf"|{CAPITALISED} (?:Straße|Strasse|Str\.|Weg|Platz|Allee|Gasse)) {_NUMBER}"
    rf"|(?!In |At |En ){CAPITALISED}(?: {_LINK}{CAPITALISED}){{0,3}},? (?:s/n\b|\d{{1,3}}(?=[.,]? \d{{5}} \p{{Lu}}))"
    r"|(?i:p\.? ?o\.? box|post office box|postfach|apartado(?: de correos| postal)?|apdo\.?"
    r"|psc \d+, box) \d{1,6}|(?:USS|USNS|USNV|USCGC) \w+(?=,?\s+FPO))"
)
_BY_FORM = regex.compile(
    rf"{START}(?:(?:(?i:[A-Z]{{1,2}}\d[A-Z\d]? \d(?!ug|st|nd|rd|th|hr|gb|tb|lb|oz)[ABD-HJLNP-UW-Z]{{2}})"
    rf"|[A-Z]\d[A-Z] \d[A-Z]\d){END}"
    rf"|(?:(?:{_NAME} ){{0,2}}{_NAME},? |(?<=, ))(?!ID )(?:{any_of('states')}),? \d{{5}}(?:-\d{{4}})?{END}"
    rf"|(?<![\d.,/-])(?P<code>(?!\d\d000)\d{{5}}|\d{{4}} [A-Z]{{2}}|\d{{4}}-\d{{3}}"
    rf"|\d\d-\d{{3}})[ ,-]{{1,3}}(?=\p{{Lu}}\p{{Ll}}{{2}}))"
    r"|〒 ?\d{3}-\d{4}|(?:東京都|北海道|\p{Han}{2,3}[府県省市])\p{Han}{1,8}[市区町村县](?:[\p{Han}\d-]{0,20}[\d号室])?"
)
_COORDINATES = regex.compile(
    r"(?<![\w.])-?[1-8]?\d\.\d{4,8}(?<!\b0\.\d+)°? ?[NS]?, ?-?1?\d?\d\.\d{4,8}(?:°? ?[EW])?(?![\w]|, ?-?\d+\.\d)"
    r"""|\d\d?° ?\d\d?['′] ?(?:[\d.]{1,7}["″] ?)?[NS],? \d{1,3}° ?\d\d?['′] ?(?:[\d.]{1,7}["″] ?)?[EW]"""
)
_REST = regex.compile(
    rf"(?:\.?,? ?-? ?|,? *\r?\n *)(?:{_FLAT}|(?P<code>{_POSTCODE})(?![-/.]\d))|[,.]? ?-? ?(?P<floor>{_FLOOR})"
    rf"|(?:,? [A-Z\d#-]{{1,15}}){{1,5}}?,? {any_of('states')}(?= \d{{5}})"
    rf"|(?:,? *\r?\n *|,? ){_NAME}(?: {_NAME}){{0,2}}"
    rf"(?=,?\s{{1,3}}(?:[A-Z]{{2,3}} |(?<=, ){_NAME}(?: {_NAME})? )?{_POSTCODE})"
)
_LEAD = regex.compile(
    rf"(?r){START}(?:{_FLAT}|No\.? ?\d{{1,4}}[A-Z]?"
    rf"|(?:{_NAME} ){{1,2}}(?:Cent(?:re|er)|Tower|Court|House|Building|Park|Estate|Cottage))"
    r"(?:, ?\r?\n?|\r?\n)"
)
_TOWN = regex.compile(
    r"(?:, | ?[-(] ?|\. (?<=\d{5}\. )(?=[\p{L} ]{3,25}(?:[.,(]|$))(?![\p{L} ]* \p{Ll}{4})"
    r"| (?<=(?:\d{4}|\d [A-Z]{2}) ))(?=\p{Lu})"
)
_STATE = regex.compile(
    rf",? {any_of('states')}{END}(?! \p{{Lu}}{{2}}|[:#-])(?:,? \d{{5}}(?:-\d{{4}})?)?|,? \(?(?P<code>\d{{5}})\b"
)
_FACILITY = regex.compile(rf"(?:['’]s)? (?i:{any_of('facilities')}){END}")
_KIND_OF_PLACE = regex.compile(r"(?r)\b(?:District|Province|County|City|Town|Village|Municipality|Republic) of ")
_RUN = regex.compile(rf"{START}{_NAME}(?: (?:{_LINK}|\d\d? de )['\"“]?{_NAME}){{0,9}}")
_SAINT = regex.compile(rf"{START}(?:St\.?|Mt\.?|Saint|Mount) {CAPITALISED}(?:['’]s)?")
_COUNTRIES = {
    name
    for language in written("languages")[:7]
    for code, name in Locale(language).territories.items()
    if code.isalpha() and code not in ("EU", "EZ", "UN", "ZZ")
}
_REGION = regex.compile(
    rf"{START}{either(_COUNTRIES.union(written('regions')).difference(written('no_countries')))}{END}"
)


def find_places(text: str) -> Iterator[Finding]:
    for each in _STREET.finditer(text):
        if each["small"] and not listed("grammar", "units").isdisjoint(words_of(each["small"])):
            continue
        if each["name"] and (names_nobody(each["name"]) or regex.match(r"(?:19|20)\d\d,? .*Court$", each[0])):
            continue
        has_number = each["number"] or each[0][0].isdigit()
        is_word = each["type"] and folded(each["type"]) in (
            "via",
            "av",
            "c/",
            "carrera",
            "colonia",
            "corso",
            "ronda",
            "bd",
            "ul",
        )
        if (
            not is_word
            or (has_number and (each["type"][0].isupper() or each["type"].lower() not in ("via", "av")))
            or each["type"] == "C/"
        ):
            yield finding(each, "ADDRESS")
    for each in _BY_FORM.finditer(text):
        if not each["code"]:
            yield finding(each, "ADDRESS")
        elif not is_harmless(text, *each.span("code")) and name_end(text, each.end()) > each.end():
            yield finding(each, "ADDRESS", "code")
    yield from matches(_COORDINATES, text, "LOCATION")
    yield from matches(_REGION, text, "LOCATION")
    yield from matches(_SAINT, text, "LOCATION")
    for each in _RUN.finditer(text):
        yield from _institution(text, each)


def _institution(text: str, run: regex.Match[str]) -> Iterator[Finding]:
    """In a run of capitalised words: "Mercy General Hospital", "Hospital de Cruces", or what follows "lives in"."""
    words = list(regex.finditer(r"\S+", run[0]))
    plain = [folded(word[0]) for word in words]
    generic = listed("grammar", "roles", "institution_ends", "institution_starts")
    first = next((index for index, word in enumerate(plain) if word not in listed("grammar")), len(plain))
    # In "SHE IS AT Guy's Hospital and I", only the middle is a name.
    inside = [
        index for index, word in enumerate(words) if word[0].isupper() and plain[index] in listed("grammar") - _LINKS
    ]
    if inside and inside[-1] == len(words) - 1:
        size = next((index + 1 for index in reversed(range(len(plain))) if plain[index] not in listed("grammar")), 0)
        if size and (shorter := _RUN.match(text, run.start(), run.start() + words[size - 1].end())):
            yield from _institution(text, shorter)
        return
    first = max(first, inside[-1] + 1) if inside else first
    if not (proper := [index for index, word in enumerate(plain) if word not in generic and index >= first]):
        if (
            len(plain) - first > 1
            and plain[-1] in ("hospital", "clinic")
            and plain[-2] not in listed("roles", "grammar")
        ):
            yield Finding(run.start() + words[first].start(), run.end(), "INSTITUTION")  # General Hospital
        return
    for index in range(len(plain)):
        is_start = any(" ".join(plain[index : index + size]) in listed("institution_starts") for size in (1, 2, 3))
        if is_start and proper[-1] > index:
            start = index if proper[0] > index or plain[index - 1] in listed("grammar") or index > 3 else first
            yield Finding(run.start() + words[start].start(), run.end(), "INSTITUTION")
            return
    ends = [
        index for index in range(proper[0] + 1, len(plain)) if ending(plain[: index + 1], listed("institution_ends"))
    ]
    if ends and plain[ends[-1] - 1] not in listed("grammar") and plain[ends[-1] - 1] not in _NO_INSTITUTIONS:
        is_whole = ends[-1] == len(plain) - 1 or plain[ends[-1] + 1] in listed("grammar", "roles")
        if is_whole and not all(plain[index] in listed("nationalities") for index in proper if index < ends[-1]):
            yield Finding(run.start() + words[first].start(), run.end(), "INSTITUTION")
    elif stay := ending(before(text, run.start() + words[first].start()), listed("stays")):
        kind = "LOCATION" if stay.endswith(("in", "of", "en", "de", " a", "em", "в", "из", "г")) else "INSTITUTION"
        if not regex.match(r" ?\d", text, pos=run.end()):  # "born in March 1950", "seen at Week 12"
            yield Finding(run.start() + words[first].start(), run.end(), kind)


_LINKS = {"of", "the", "and", "for", "de", "del", "la", "el", "las", "los", "y"}
_NO_INSTITUTIONS = (
    "attorney",
    "secretary",
    "solicitor",
    "surgeon",
    "director",
    "procurator",
    "best",
    "data",
    "call",
    "help",
)


def whole_place(text: str, place: Finding) -> Finding:
    """An address with its flat, postcode and town, and a town with its state or its clinic."""
    end, has_code = place.end, bool(regex.search(r"\d{5}", text[place.start : place.end]))
    for _ in range(10 if place.kind == "ADDRESS" else 0):
        rest = _REST.match(text, end)
        if rest and not is_quantity(text, *rest.span()) and not (has_code and rest["floor"]):
            end, has_code = rest.end(), has_code or bool(rest["code"])
        elif (town := _TOWN.match(text, end)) and (further := name_end(text, town.end(), 4)) > town.end():
            end = further + (town[0].strip() == "(" and text.startswith(")", further))
        else:
            break
    while place.kind == "ADDRESS" and (lead := _LEAD.match(text, max(0, place.start - 60), place.start)):
        place = place._replace(start=lead.start())
        if end - place.start > 200:
            break
    if lead := _KIND_OF_PLACE.match(text, max(0, place.start - 20), place.start):
        place = place._replace(start=lead.start())
    if facility := _FACILITY.match(text, end):
        end = facility.end()
    if (state := _STATE.match(text, end)) and not is_quantity(text, *state.span()):
        end = state.end() + ("(" in state[0] and text.startswith(")", state.end()))
    return place._replace(end=end)
