"""What speaks for and against each mention as a field's answer, and how much it counts before any correction."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from .cues import label_of, nearness, other_words, share_named, stems_in
from .mentions import NAMES, OWN, Mention, Search
from .words import CHANGE, GREETINGS, INCLUDED, LATER, LEGAL_FORM, PARTIAL, RECIPIENTS, SENDERS, words_of

Features = dict[str, float]

# A mention's weights add up to its log-odds against an empty cell.
_WEIGHTS: Features = {
    "always": -3.0,
    "own label": 6.0,
    "kind's label": 0.0,
    "cue": 2.0,
    "labelled as the field": 3.5,
    "labelled otherwise": -2.0,
    "repeats": -0.3,
    "early": 0.3,
    "quoted": -1.0,
    "names the field": -4.0,
    "over cells": -3.0,
    "long": -3.0,
    "proper": 0.7,
    "from named": 0.7,
    "clause": -1.5,
}
_NAME: Features = {"always": -4.0, "own label": 4.0, "kind's label": 4.0, "common noun": -5.0, "has digits": -2.0}
_NAME |= {
    "sender": 2.5,
    "signs": 2.5,
    "addressed": -3.0,
    "repeats": -0.7,
    "cue": 0.5,
    "early": 1.5,
    "one word": -1.0,
    "initial": -1.0,
}
_NAME |= {"legal form": 1.5, "introduced": 2.0, "from sender": 1.5}
_VALUE: Features = {"own label": 3.0, "kind's label": 3.0, "no value": -2.0}
_WEIGHTS_OF_KIND: dict[str, Features] = {
    "date": _VALUE
    | {
        "always": -2.4,
        "own label": 3.5,
        "cue after": 1.5,
        "any date will do": 2.5,
        "of the message": -6.0,
        "later": -2.0,
        "cue": 3.0,
        "early": 1.0,
        "repeats": -0.6,
        "labelled otherwise": -1.0,
    },
    "money": _VALUE
    | {
        "always": -4.0,
        "own label": 1.5,
        "kind's label": 1.5,
        "money": 3.5,
        "currency": 0.7,
        "less change": 3.0,
        "among amounts": -1.5,
        "zero": -4.0,
        "partial": -3.0,
    }
    | {"largest named": 2.0, "labelled as the field": 2.0, "labelled otherwise": -0.5, "repeats": 0.0},
    "number": _VALUE | {"own label": 6.0, "currency": -2.0, "cue after": 3.0},
    "identifier": {
        "always": -3.5,
        "own label": 4.5,
        "cue": 6.2,
        "labelled as the field": 1.5,
        "short": -2.5,
        "amount": -4.0,
    },
    "person": _NAME,
    "name": _NAME,
    "organization": _NAME
    | {"from letterhead": 2.5, "legal form": 3.5, "early": 3.0, "first line": 1.5, "sender": 0.0, "signs": 0.0},
    "place": {"always": -3.5, "kind's label": 4.0, "common noun": -5.0},
    "address": {
        "always": -4.0,
        "own label": 2.0,
        "kind's label": 2.0,
        "from lines": 3.0,
        "from chain": 1.5,
        "address form": 3.0,
        "early": 1.5,
        "long": 0.0,
    },
    "email": {"always": 1.0, "sender": 2.0, "addressed": -2.0},
    "phone": {"kind's label": 6.0},
}
_INTRODUCES = re.compile(
    r"[^()]{0,160}?\([^()“\"]{0,50}[“\"]|,?\s+an?\s[^.;()]{0,60}(corporation|company|individual|partnership)"
)


def usual_weights(kind: str) -> Features:
    return _WEIGHTS | _WEIGHTS_OF_KIND.get(kind, {})


def features_of(search: Search, mentions: Sequence[Mention], *, with_words: bool) -> list[Features]:
    """`with_words` adds the very words in and around each mention, whose weights only corrections can give."""
    counts, kind = Counter(mention.key for mention in mentions), search.field.kind
    rows = []
    for mention in mentions:
        features = dict(_general(search, mention)) | {"repeats": math.log(counts[mention.key])}
        features |= _OF_KIND[kind](search, mention) if kind in _OF_KIND else ()
        features |= dict.fromkeys(_words_around(search, mention), 1) if with_words else ()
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
    if (change := abs(next(changes, 0))) and not any(cue & PARTIAL for cue in search.field.cues):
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
    yield "kind's label", search.marks.support(search.labels_of(*field.kind_labels), mention.span, mention.core)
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
    text, part, lead = layout.text[start:end], layout.document.part_at(start), stems_in(layout.before(start))
    yield "has digits", bool(re.search(r"\d", text)) and search.field.kind != "email"
    yield "initial", bool(re.match(r"(\w\.?|[Tt]he) ", text))
    yield "one word", " " not in text
    yield "legal form", any(form.end() >= len(text) - 1 for form in LEGAL_FORM.finditer(text))
    yield "first line", start == 0
    yield "introduced", bool(_INTRODUCES.match(layout.text, end))
    wanted = set(stems_in(search.field.wording))
    side = 1 if wanted & SENDERS else -1 if wanted & RECIPIENTS else 0
    if side and not part.attachment:
        is_addressed = part.part in ("to", "cc") or (0 < len(lead) < 4 and bool(GREETINGS.intersection(lead)))
        is_quoted = part.part in ("quoted", "forwarded")  # where the two sides have changed places
        is_signing = len(lead) < 3 and len(words_of(layout.after(end).partition("|")[0])) < 3 and not is_addressed
        is_own = part.part in ("body", "signature") or not layout.document.parts
        yield "sender", side * (part.part in ("from", "reply-to"))
        yield "addressed", side * (is_addressed != is_quoted)
        yield "signs", side * is_signing * is_own * search.marks.support(search.labels_of(OWN, "person"), mention.core)


def _of_date(search: Search, mention: Mention) -> Evidence:
    layout, field, start = search.layout, search.field, mention.span[0]
    line, before = layout.line(layout.line_at(start)), stems_in(layout.before(start))
    is_stamp = layout.is_mail and re.search(r"^\W*\w+:.*\d:\d\d|\d:\d\d.*(@|:$)", line)
    is_asked = set(field.words) <= {"date", "sent", "received", "email", "mail", "message", "e"}
    yield "of the message", bool(is_stamp) * (-0.3 if is_asked and layout.document.part_at(start).part == "date" else 1)
    yield "any date will do", is_asked and bool(mention.readings)
    yield "later", bool(LATER.intersection(before[-1:])) and not any(cue & {"due", "end"} for cue in field.cues)
    yield "no value", not mention.readings
    yield "cue after", share_named(field, " ".join(layout.after(mention.span[1]).split()[:3]))


def _of_amount(search: Search, mention: Mention) -> Evidence:
    layout, field, (start, end) = search.layout, search.field, mention.span
    lead = layout.lead(start)
    words = other_words(field, label_of(lead) or " ".join(lead.split()[-2:]))
    is_partial = PARTIAL.intersection(words) and not INCLUDED.intersection(words)
    after = " ".join(re.split(r"[,.;\t]", layout.after(end))[0].split()[:2])
    is_breakdown = "include" in lead.lower()[-30:]  # "Total includes tax of"
    yield "partial", bool(is_partial) or is_breakdown or bool(PARTIAL.intersection(other_words(field, after)[:1]))
    yield "currency", bool(mention.currency)
    yield "money", bool(mention.currency or re.search(r"[.,]\d\d$", layout.text[slice(*mention.core)]))
    row = layout.line(layout.line_at(start))
    yield "among amounts", "\t" not in row and bool(re.search(r"\d[.,]\d\d  +\d+[.,]\d\d", row))
    yield "zero", mention.key == "0"
    yield "no value", not mention.readings
    yield "cue after", share_named(field, after)


def _of_identifier(search: Search, mention: Mention) -> Evidence:
    text = search.layout.text[slice(*mention.span)]
    yield "short", len(text) < 4
    yield "amount", bool(re.fullmatch(r"\d+[.,]\d\d|\d+(st|nd|rd|th)|(19|20)\d\d", text))


def _of_address(search: Search, mention: Mention) -> Evidence:
    text = search.layout.text[slice(*mention.span)]
    yield "address form", bool(re.search(r"\d", text)) * min(len(re.findall(r"[^\W\d]{2,}", text)), 6) / 6


_OF_KIND = dict.fromkeys((*NAMES, "email"), _of_name) | {"date": _of_date, "money": _of_amount, "number": _of_amount}
_OF_KIND |= {"identifier": _of_identifier, "address": _of_address}


def _shape(text: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub(r"\d", "0", re.sub(r"[^\W\d]", "a", text)))[:10]


def _words_around(search: Search, mention: Mention) -> Iterator[str]:
    layout, (start, end) = search.layout, mention.span
    text, first, last = layout.text[start:end], layout.line_at(start), layout.line_at(end)
    lead, after, inside = stems_in(layout.lead(start)), stems_in(layout.text[end : end + 60]), stems_in(text)
    yield from (f"before: {word}" for word in lead[-8:])
    yield from (f"after: {word}" for word in after[:3])
    yield f"just before: {' '.join(lead[-1:])}"
    yield f"two before: {' '.join(lead[-2:])}"
    yield f"just after: {' '.join(after[:1])}"
    yield f"shape: {_shape(text)}"
    yield f"words: {min(len(text.split()), 20).bit_length()}"
    yield f"lines: {last - first}"
    yield f"line: {first.bit_length()}"
    yield f"part: {layout.document.part_at(start).part}"
    yield f"whole lines: {not layout.before(start).strip()} {not layout.after(end).strip(' ,.')}"
    yield f"ends in: {_shape(layout.text[end - 1 : end + 1])}"
    if search.field.kind not in ("date", "money", "number"):
        yield from (f"inside: {word}" for word in inside[:20])
        yield f"first word: {' '.join(inside[:1])}"
        yield f"last word: {' '.join(inside[-1:])}"
    edges = {"above": first - 1, "first": first, "last": last, "below": last + 1}
    for name, number in edges.items():
        if len(line := layout.line(number)) < 80:
            yield f"{name} begins: {' '.join(stems_in(line)[:1])}"
            yield from (f"{name} has: {mark}" for mark in set(re.findall(r"[:,(]|0+", re.sub(r"\d", "0", line))))
            yield f"{name} has a legal form: {bool(LEGAL_FORM.search(line))}"
