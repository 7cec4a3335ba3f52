"""Whole addresses, from the pieces that the model marks."""

import re
from collections.abc import Iterator

from ...model.entities import Span
from .search import Mention, Search
from .words import LEGAL_FORM

MOST_LINES = 6

# A label, a registration or phone number, an e-mail address, an amount, or a row of cells.
_OTHER_LINE = re.compile(
    r"(?i)(?<!^no)(?<!^no\.)(?<!^no ):|\d{7}|\d{5}-[a-z]|\d\d[- ]+\d{3,4}[- ]?\d{4}|@|\d\.\d\d\b|  |\t"
)
_BETWEEN_PIECES = re.compile(r"[\s,]{1,3}(\w{1,6}[\s,]{1,3})?")


def addresses(search: Search) -> Iterator[Mention]:
    yield from (search.mention(span, "lines") for span in _lines(search))
    yield from (search.mention(span, "chain") for span in _chains(search))


def _lines(search: Search) -> Iterator[Span]:
    """Where an address has lines of its own, as in a letterhead, it is those lines."""
    layout = search.layout

    def may_belong(number: int) -> bool:
        line = layout.line(number).strip()
        is_firm = LEGAL_FORM.search(f" {line}") and not line.endswith(",")
        return 2 < len(line) < 70 and not _OTHER_LINE.search(line) and not is_firm

    def is_marked(number: int) -> bool:
        return any(shared > 3 for _, shared in search.marks.over(search.all_labels, layout.lines[number]))

    def goes_on(number: int) -> bool:
        return layout.line(number).rstrip().endswith(",") or bool(re.search(r",|\d{4}", layout.line(number + 1)))

    number = 0
    while number < len(layout.lines):
        first = last = number
        if may_belong(number) and is_marked(number):
            while number - first < 3 and may_belong(first - 1) and re.search(r"\d|,\s*$", layout.line(first - 1)):
                first -= 1
            while last - first < MOST_LINES and may_belong(last + 1) and (is_marked(last + 1) or goes_on(last)):
                last += 1
            while first < last and not re.search(r"[\d,]", layout.line(first)):
                first += 1  # a name above it
            yield layout.lines[first][0], layout.lines[last][1]
        number = last + 1


def _chains(search: Search) -> list[Span]:
    """In a sentence, it is the pieces that follow each other."""
    chains: list[Span] = []
    for start, end in sorted((entity.start, entity.end) for entity in search.marked):
        if chains and (start <= chains[-1][1] or _BETWEEN_PIECES.fullmatch(search.layout.text, chains[-1][1], start)):
            chains[-1] = (chains[-1][0], max(end, chains[-1][1]))
        else:
            chains.append((start, end))
    return chains
