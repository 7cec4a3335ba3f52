"""The very words and shapes in and around a mention. They have no weights until corrections give them some."""

import re
from collections.abc import Iterator

from .cues import stems_in
from .search import Mention, Search
from .words import LEGAL_FORM


def _shape(text: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub(r"\d", "0", re.sub(r"[^\W\d]", "a", text)))[:10]


def words_around(search: Search, mention: Mention) -> Iterator[str]:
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
