"""The stretches of a document that may answer a field: the model's entities, values, and what the layout sets apart."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from ...model.entities import Span
from ..values.amounts import spelled_number
from .addresses import MOST_LINES, addresses
from .cues import label_of, share_named
from .phrases import BUYING, GOODS, STATE_OF
from .search import OWN, Mention, Search
from .words import LEGAL_FORM, NAMES, plain

_IN_FOURS = r"\b(?:[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?|\d{4}(?: \d{4}){2,3})\b"  # an IBAN, a card
_CODE = re.compile(_IN_FOURS + r"|(?<![\w@/.])(?=[\w/.-]{0,40}\d)[^\W_]{1,40}(?:[-/._][^\W_]{1,40}){0,8}(?![\w@])")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
_LABEL = re.compile(r"[^:\d]{1,40}?(?::| [-–] )\s*")
_SENDER = re.compile(r'^From: "?([^"<@\n]{1,100}?)"? ?[<(\[]', re.M)
_TITLE = re.compile(r"(?i:mrs?|ms|miss|mx|dr|prof|herr|frau|mme)\.?\s+")
_CAPITALISED = re.compile(
    r"(?:(?<!\S)[A-ZÀ-Ý\d][\w&'’.-]*,?(?:\s(?:&|and|of))?\s){0,5}(?<![\w'’-])[A-ZÀ-Ý][\w&'’.-]*\Z"
)
_NAME_BEFORE = re.compile(
    r"(?i:\b(?:an?|the|my|our|your|this|that|one|of|\d x)) ([A-Z][\w&'’-]+ (?:[A-Z\d][\w&'’.-]* ){0,3})\Z"
)
_BRACKETED_NUMBER = re.compile(r"\s*\([^()]*\d{3}[^()]*\)?$")
_STATE = re.compile(r"[A-Z][a-z]+(?:\s[A-Z][a-z]+)?\b|(?:(?:NEW|NORTH|SOUTH|WEST)\s)?[A-Z]{4,}\b")
_TRADING_AS = re.compile(r"(?i),?\s+(?:d/?b/?a|t/a|[af]/k/a)\s")
_NO_NOUN = (
    "on|in|at|for|from|with|to|by|of|and|but|or|that|which|as|last|this|yesterday|today|online|is|was|has|it|i|we|order"
)
_BOUGHT = re.compile(rf"(?i){BUYING}((?:(?!(?:{_NO_NOUN})\b)[\w\"'’-]+(?:\.\d\w*)?\s?){{1,5}})(?<!\w(?=\w))")
_THE_NAME = re.compile(r"\b(?:[Tt]he|[Mm]y|[Oo]ur|an?) ([A-Z][\w&'’-]+(?: (?!I\b)[A-Z\d][\w&'’-]*){1,4})")
_HEAD_LINES = 4


def mentions_of(search: Search, learned: Collection[str] = ()) -> list[Mention]:
    """In the order of the text. `learned` names the `BROAD` sources from which this field's answers have come."""
    kind, merged = search.field.kind, dict[Span, Mention]()
    finders = _BY_KIND.get(kind, (_entities, _labelled))
    broad = [finder for name, finder in BROAD.items() if name in learned and kind not in ("date", "money", "number")]
    for mention in (each for finder in (*finders, *broad) for each in finder(search)):
        part = search.layout.document.part_at(mention.span[0])
        is_added = part.part == "footer" or (part.part == "date" and kind != "date")  # by a mail program
        if mention.key and not (search.layout.is_mail and is_added and not part.attachment):
            merged.setdefault(mention.span, mention).sources |= mention.sources
    return sorted(merged.values(), key=lambda mention: mention.span)


def _entities(search: Search) -> Iterator[Mention]:
    text, kind = search.layout.text, search.field.kind
    for entity in search.marked:
        start, end = entity.start, entity.end
        if entity.is_discontinuous:
            yield Mention((start, end), (start, end), plain(entity.text_in(text)), {"model"}, entity=entity)
            continue
        if kind in NAMES and (title := _TITLE.match(text, start, end)):
            start = title.end()
        if kind == "place" and (title := STATE_OF.match(text, start, end)):
            start = title.end()
        if kind in NAMES and LEGAL_FORM.fullmatch(f" {text[start:end]}"):
            continue
        if kind in NAMES and (alias := _TRADING_AS.search(text, start, end)):
            end = alias.start()
        if kind in NAMES and (form := LEGAL_FORM.match(text, end)):
            end = form.end()
        yield replace(search.mention((start, end), "model", (entity.start, entity.end)), entity=entity)


def _with_names(search: Search) -> Iterator[Mention]:
    """An entity with the name before it: "Brewmaster 1.7L kettle", where the model marked "kettle"."""
    layout, own = search.layout, search.labels_of(OWN)
    others = search.marks.by_label.keys() - set(own)
    for entity in search.marked:
        before = layout.before(entity.start)
        if not entity.is_discontinuous and (name := _NAME_BEFORE.search(before)) and not before.isupper():
            start = entity.start - len(name[1])
            if not any(search.marks.strength(e) > 0.75 for e, _ in search.marks.over(others, (start, entity.start))):
                best = max((e for e, _ in search.marks.over(own, (start, entity.end))), key=search.marks.strength)
                yield replace(search.mention((start, entity.end), "named", (best.start, best.end)), entity=entity)


def _goods(search: Search) -> Iterator[Mention]:
    """Products that the model missed: what is said to be bought, and names that follow an article."""
    patterns = {"bought": _BOUGHT, "article": _THE_NAME} if GOODS.intersection(search.field.words[-2:]) else {}
    for source, pattern in patterns.items():
        for span in (each.span(1) for each in pattern.finditer(search.layout.text)):
            if all(search.marks.strength(each) < 0.5 for each, _ in search.marks.over(search.labels_of(OWN), span)):
                yield search.mention(span, source)


def _labelled(search: Search) -> Iterator[Mention]:
    """What follows the field's name in a form, or stands under it in a table."""
    for mention in _cells(search):
        if (label := label_of(search.layout.lead(mention.span[0]))) and share_named(search.field, label) > 0.5:
            yield replace(mention, sources={"labelled"})


def _cells(search: Search) -> Iterator[Mention]:
    layout = search.layout
    for number in range(len(layout.lines)):
        for start, end in () if layout.is_header(number) else layout.cells(number):
            label = _LABEL.match(layout.text, start, end)
            if (start := label.end() if label else start) < end < start + 200:
                yield search.mention((start, end), "cell")


def _blocks(search: Search) -> Iterator[Mention]:
    """Every run of short lines, as of an address."""
    lines = search.layout.lines
    for first, (start, _) in enumerate(lines):
        for own_start, end in lines[first : first + MOST_LINES]:
            if not 0 < end - own_start < 80:
                break
            yield search.mention((start, end), "block")


def _codes(search: Search) -> Iterator[Mention]:
    dated = {day.span for day in search.layout.dates.days}
    for match in _CODE.finditer(search.layout.text):
        start = match.start() + (prefix.end() if (prefix := re.match(r"(?i)n[or]\.", match[0])) else 0)
        if match.span() not in dated and re.search(r"\d", match[0]):
            yield search.mention((start, match.end()), "code")


def _spaced_codes(search: Search) -> Iterator[Mention]:
    """Such as letters alone. An entity that takes in a cue, such as "order 123", is left to `_codes`."""
    for mention in _entities(search):
        words = search.layout.text[slice(*mention.span)].split(" ")
        if all(re.fullmatch(r"[\dA-Z][\dA-Z.-]*", word) for word in words) and not share_named(search.field, words[0]):
            yield mention


def _emails(search: Search) -> Iterator[Mention]:
    return (search.mention(match.span(), "code") for match in _EMAIL.finditer(search.layout.text))


def _senders(search: Search) -> Iterator[Mention]:
    return (search.mention(match.span(1), "sender") for match in _SENDER.finditer(search.layout.text))


def _firms(search: Search) -> Iterator[Mention]:
    """Names that end in a legal form, and the lines of a letterhead."""
    layout = search.layout
    for form in LEGAL_FORM.finditer(layout.text):
        line_start = layout.lines[layout.line_at(form.start())][0]
        name = _CAPITALISED.search(layout.text, max(line_start, form.start() - 80), form.start())
        if name and not LEGAL_FORM.fullmatch(f" {name[0]}"):
            yield search.mention((name.start(), form.end()), "legal", name.span())
    filled = (number for number in range(len(layout.lines)) if len(re.findall(r"[^\W\d]", layout.line(number))) > 4)
    for _, number in zip(range(0 if layout.is_mail else _HEAD_LINES), filled, strict=False):
        line = _BRACKETED_NUMBER.sub("", layout.line(number))
        if len(line) < 60 and ":" not in line and search.field.kind == "organization":
            yield search.mention((layout.lines[number][0], layout.lines[number][0] + len(line)), "letterhead")


def _states(search: Search) -> Iterator[Mention]:
    names = (_STATE.match(search.layout.text, each.end()) for each in STATE_OF.finditer(search.layout.text))
    return (search.mention(name.span(), "state") for name in names if name)


def _dates(search: Search) -> Iterator[Mention]:
    dates, taken = search.layout.dates, set[int]()
    for span, readings, value in dates.days:
        taken.update(range(*span))
        doubt = "--date-order" if not value and len(readings) > 1 else None
        yield Mention(span, span, value or readings[0], {"value"}, value, readings, doubt)
    for mention in _entities(search):
        if taken.isdisjoint(range(*mention.span)):
            value = dates.read(search.layout.text[slice(*mention.span)])
            yield replace(mention, key=value or mention.key, value=value, readings=(value,) if value else ())


def _amounts(search: Search) -> Iterator[Mention]:
    layout, is_money = search.layout, search.field.kind == "money"
    taken = {offset for day in layout.dates.days for offset in range(*day.span)}
    for amount in layout.amounts.amounts:
        if amount.digits[0] not in taken and not (is_money and re.match(r" ?%|-\w", layout.after(amount.span[1]))):
            readings = tuple(
                f"{each.normalize():f}" for each in (amount.readings if amount.number is None else [amount.number])
            )
            value = amount.value if is_money or amount.number is None else f"{amount.number:f}"
            doubt = "--decimal-mark" if value is None else None
            yield Mention(amount.span, amount.digits, readings[0], {"value"}, value, readings, doubt, amount.currency)
    for mention in _entities(search):
        if not re.search(r"\d", mention.key) and len(mention.key) > 2 and not share_named(search.field, mention.key):
            yield replace(
                mention,
                value=(value := spelled_number(layout.text[slice(*mention.span)])),
                readings=(value,) if value else (),
            )


BROAD = {"cell": _cells, "block": _blocks, "code": _codes}
_BY_KIND = {
    "date": (_dates,),
    "money": (_amounts,),
    "number": (_amounts,),
    "identifier": (_codes, _spaced_codes),
    "email": (_emails,),
    "text": (_entities, _with_names, _goods, _labelled),
    "address": (addresses, _entities, _labelled),
    "place": (_entities, _labelled, _states),
    "person": (_entities, _labelled, _senders),
    "organization": (_entities, _labelled, _firms),
    "name": (_entities, _labelled, _senders, _firms),
}
