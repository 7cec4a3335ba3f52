"""What speaks for and against each mention as a field's answer."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from .cues import label_of, nearness, other_words, share_named, stems_in
from .phrases import phrases
from .search import OWN, Mention, Search
from .sides import sides
from .surroundings import words_around
from .words import CHANGE, EVENTS, INCLUDED, LATER, LEGAL_FORM, NAMES, PARTIAL

Features = dict[str, float]

_NOT = re.compile(r"(?i)(?:, not|instead of|rather than) (?:an? |the |my |#)?\Z")
_ROLE = re.compile(r'(?:,[^()]{0,100})?\s?\((?:hereinafter )?(?:the |[“"])+([^\W\d][\w ]{0,30})[”"]?\)')
_INTRODUCES = re.compile(
    r"[^()]{0,160}?\([^()“\"]{0,50}[“\"]|,?\s+an?\s[^.;()]{0,60}(corporation|company|individual|partnership)"
)


def features_of(search: Search, mentions: Sequence[Mention], *, with_words: bool) -> list[Features]:
    """`with_words` adds the very words in and around each mention, whose weights only corrections can give."""
    counts, kind = Counter(mention.key for mention in mentions), search.field.kind
    denied = {m.key for m in mentions if _NOT.search(search.layout.text, max(0, m.span[0] - 20), m.span[0])}
    rows = []
    for mention in mentions:
        features = dict(_general(search, mention)) | {"repeats": math.log(counts[mention.key])}
        features["denied"] = mention.key in denied and not search.field.is_list
        features |= phrases(search, mention)
        features |= _OF_KIND[kind](search, mention) if kind in _OF_KIND else ()
        features |= dict.fromkeys(words_around(search, mention), 1) if with_words else ()
        rows.append({name: float(value) for name, value in features.items() if value})
    if kind == "money":
        _weigh_change(search, mentions, rows)
        named = [(Decimal(m.key), row) for m, row in zip(mentions, rows, strict=True) if _may_be_total(m, row)]
        largest = max((number for number, _ in named), default=None)
        for number, row in named:
            row["largest named"] = number == largest
    return rows


def _may_be_total(mention: Mention, row: Features) -> bool:
    return "value" in mention.sources and "money" in row and "cue" in row and "partial" not in row


def _weigh_change(search: Search, mentions: Sequence[Mention], rows: Sequence[Features]) -> None:
    """What was handed over, less the change, is what it cost."""
    amounts = [
        (m, Decimal(m.key), row)
        for m, row in zip(mentions, rows, strict=True)
        if "value" in m.sources and "money" in row
    ]
    known = {number for _, number, _ in amounts}
    changes = (
        number
        for m, number, _ in amounts
        if CHANGE.intersection(other_words(search.field, search.layout.lead(m.span[0]))[-2:])
    )
    if (change := abs(next(changes, Decimal()))) and not any(cue & PARTIAL for cue in search.field.cues):
        for _, number, row in amounts:
            row |= (
                {"less change": 1} if number + change in known else {"partial": 1} if number - change in known else {}
            )


Evidence = Iterator[tuple[str, float]]


def _general(search: Search, mention: Mention) -> Evidence:
    field, layout, (start, end) = search.field, search.layout, mention.span
    text, lead, part = layout.text[start:end], layout.lead(start), layout.document.part_at(start).part
    yield "always", 1
    yield from ((f"from {source}", 1) for source in mention.sources)
    yield "own label", search.marks.support(search.labels_of(OWN), mention.span, mention.core)
    yield "kind's label", search.marks.support(search.kind_labels, mention.span, mention.core)
    yield "cue", nearness(field, lead)
    if label := label_of(lead):
        named, others = share_named(field, label), other_words(field, label)
        yield "labelled as the field", named / (1 + len(others))
        yield "labelled otherwise", bool(others) and named < 0.5 and part != "subject"
    yield "early", 1 / (1 + start / 400)
    yield "quoted", part == "quoted"
    yield "names the field", not other_words(field, text) and not re.search(r"\d", text)
    yield "over cells", "\t" in text
    yield "long", len(text.split()) > 12
    if field.kind in (*NAMES, "place"):
        words = re.findall(r"\w+", layout.text[slice(*mention.core)].lower())
        is_common = all(layout.lower_case_words[word] > (word in text) for word in words)
        article = re.search(r"\b(?:(an?|each|such|any)|the)\s+\Z", layout.text[max(0, start - 8) : start])
        is_description = (
            field.kind != "place" and text[0].isupper() and text.split()[-1].islower()
        )  # a Delaware corporation
        yield (
            "common noun",
            is_common
            or is_description
            or bool(article and (len(words) == 1 or (article[1] and field.kind != "place"))),
        )
    if field.kind == "text":
        yield (
            "proper",
            bool(re.search(r"[A-Z\d]", text[1:])) or (text[0].isupper() and len(stems_in(layout.before(start))) > 1),
        )
        yield "clause", bool(re.search(r"[,.;] [a-z]", text))


def _of_name(search: Search, mention: Mention) -> Evidence:
    layout, (start, end) = search.layout, mention.span
    text = layout.text[start:end]
    yield "has digits", bool(re.search(r"\d", text)) and search.field.kind != "email"
    yield "initial", bool(re.match(r"(\w\.?|[Tt]he) ", text))
    yield "one word", " " not in text
    yield "legal form", not text.islower() and any(form.end() >= len(text) - 1 for form in LEGAL_FORM.finditer(text))
    yield "short name", mention.key in layout.short_names
    yield "another label", search.marks.support(search.marks.by_label.keys() - {*search.all_labels}, mention.core)
    if role := _ROLE.match(layout.text, end):
        is_role = search.field.kind != "organization" and not {"party", "parties", "name"} & {*search.field.words}
        yield ("called so", 1) if share_named(search.field, role[1]) > 0.5 else ("called otherwise", is_role)
    yield "first line", start == 0
    yield "introduced", bool(_INTRODUCES.match(layout.text, end))
    yield from sides(search, mention)


def _of_date(search: Search, mention: Mention) -> Evidence:
    layout, field, start = search.layout, search.field, mention.span[0]
    line, before = layout.line(layout.line_at(start)), stems_in(layout.before(start))
    is_stamp = layout.is_mail and re.search(r"^\W*\w+:.*\d:\d\d|\d:\d\d.*(@|:$)", line)
    is_asked = set(field.words) <= {"date", "sent", "received", "email", "mail", "message", "e"}
    yield "of the message", bool(is_stamp) * (-0.3 if is_asked and layout.document.part_at(start).part == "date" else 1)
    yield "any date will do", is_asked and bool(mention.readings)
    yield "later", bool(LATER.intersection(before[-1:])) and not any(cue & {"due", "end"} for cue in field.cues)
    others = (event for event in EVENTS if not any(cue & event for cue in field.cues))
    yield "of another event", not is_asked and any(event.intersection(before[-3:]) for event in others)
    yield "no value", not mention.readings
    yield "cue after", share_named(field, " ".join(layout.after(mention.span[1]).split()[:3]))


def _of_amount(search: Search, mention: Mention) -> Evidence:
    layout, field, (start, end) = search.layout, search.field, mention.span
    lead = layout.lead(start)
    words = other_words(field, label_of(lead) or " ".join(lead.split()[-2:]))
    is_partial = PARTIAL.intersection(words) and not INCLUDED.intersection(words)
    clause = re.split(r"[,.;\t]", layout.after(end))[0].split()
    after = " ".join(clause[:2])
    is_breakdown = "include" in lead.lower()[-30:]  # "Total includes tax of"
    yield (
        "partial",
        bool(is_partial) or is_breakdown or bool((PARTIAL | {"each"}).intersection(other_words(field, after)[:1])),
    )
    yield "currency", bool(mention.currency)
    yield "money", bool(mention.currency or re.search(r"[.,]\d\d$", layout.text[slice(*mention.core)]))
    row = layout.line(layout.line_at(start))
    yield "among amounts", "\t" not in row and bool(re.search(r"\d[.,]\d\d  +\d+[.,]\d\d", row))
    yield "zero", mention.key == "0"
    yield "no value", not mention.readings
    yield "cue after", share_named(field, " ".join(clause[: len(field.wording.split()) + 1]))


def _of_identifier(search: Search, mention: Mention) -> Evidence:
    text = search.layout.text[slice(*mention.span)]
    yield "short", len(text) < 4
    yield "amount", bool(re.fullmatch(r"\d+[.,]\d\d|\d+(st|nd|rd|th)|(19|20)\d\d", text))


def _of_address(search: Search, mention: Mention) -> Evidence:
    text = search.layout.text[slice(*mention.span)]
    yield "address form", bool(re.search(r"\d", text)) * min(len(re.findall(r"[^\W\d]{2,}", text)), 6) / 6


_OF_KIND = dict.fromkeys((*NAMES, "email"), _of_name) | {"date": _of_date, "money": _of_amount, "number": _of_amount}
_OF_KIND |= {"identifier": _of_identifier, "address": _of_address}
