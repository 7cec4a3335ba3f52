"""A document's lines and cells, and the words that stand before, above and after a place in it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ...files.documents.replies import pasted_parts
from ...model.entities import Document, Span
from ..values.amounts import Amounts
from ..values.dates import Dates
from .words import plain, words_of

_REACH = 120  # characters
_CELL = re.compile(r"[^\s|](?:[^\s|]| (?=[^\s|]))*")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{4}|[\d)”\"]{4})[.!?]+\s+(?=[^\W\d])|[!?]\s|\n\s*\n")
_PARTIES = re.compile(r"(?i)\b(?:between|among)\b(?!\s+(?:you|us|other|the\s+(?:two|parties|company)))|\bparties:")
_AFTER_PARTIES = re.compile(r"(?:[a-z]{5}|[)”\"] ?)\.\s+(?=[A-Z\d])|(?i:whereas|recitals|witnesseth|background)")
_AFTER_VALUE = re.compile(r".*\d(?:\t|  )", re.S)


class Conventions(NamedTuple):
    """How to read 03/02/2025 and 1.234 in a document that does not show it."""

    date_order: str | None = None
    decimal_mark: str | None = None


class Layout:
    def __init__(self, document: Document, conventions: Conventions) -> None:
        pasted = () if document.parts else pasted_parts(document.text)
        document = replace(document, parts=pasted) if pasted else document
        self.document, self.text, self.conventions = document, document.text, conventions
        self.dates, self.amounts = (
            Dates(self.text, conventions.date_order),
            Amounts(self.text, conventions.decimal_mark),
        )
        self.lines: list[Span] = [match.span(1) for match in re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", self.text)]
        self.is_mail = bool(pasted) or any(part.part == "from" for part in document.parts[:1])

    @cached_property
    def lower_case_words(self) -> Counter[str]:
        return Counter(re.findall(r"(?<![\w@./-])[a-z]{2,}(?![\w@]|\.\w)", self.text))

    @cached_property
    def short_names(self) -> set[str]:
        """Those that the text defines, as in: Acme Tools, Inc. (“Acme”)."""
        brackets = re.findall(r"\([^()]{1,300}\)", self.text)
        return {plain(name) for each in brackets for name in re.findall(r'[“"]([^“”"]{1,40})[”"]', each)}

    @cached_property
    def parties(self) -> Span | None:
        """The clause that names a contract's parties: "between A and B"."""
        if not (opening := _PARTIES.search(self.text, 0, 2000)):
            return None
        stop = _AFTER_PARTIES.search(self.text, opening.end(), opening.end() + 1500)
        return opening.end(), stop.start() if stop else opening.end() + 1500

    def line_at(self, offset: int) -> int:
        return bisect_right(self.lines, offset, key=lambda line: line[0]) - 1

    def line(self, number: int) -> str:
        """A line's text, cut short if it is long. There is none before the first or after the last."""
        start, end = self.lines[number] if 0 <= number < len(self.lines) else (0, 0)
        return self.text[start : min(end, start + 10 * _REACH)]

    def cells(self, number: int) -> Iterator[Span]:
        """The stretches of a line between tabs, bars and wider gaps."""
        start = self.lines[number][0]
        return ((start + match.start(), start + match.end()) for match in _CELL.finditer(self.line(number)))

    def before(self, offset: int) -> str:
        """What stands before the offset in its line and sentence, after any value of another cell."""
        start = max(self.lines[self.line_at(offset)][0], offset - _REACH)
        text = _SENTENCE_END.split(self.text[start : offset + 1])[-1][:-1]
        own = _AFTER_VALUE.sub("", text)
        return own if words_of(own) else text

    def after(self, offset: int) -> str:
        return self.text[offset : min(self.lines[self.line_at(offset)][1], offset + _REACH)]

    def lead(self, offset: int) -> str:
        """The words that lead up to the offset: its column's heading, its line, or the question in the line above."""
        before, number = self.before(offset), self.line_at(offset)
        if heading := None if before.rstrip().endswith(":") else self._heading(number, offset):
            return f"{heading}:"
        if len(words_of(before)) > 2 or offset - self.lines[number][0] > len(before):
            return before
        above = self.line(number - 1).strip() or self.line(number - 2).strip()
        if not words_of(before) and (above.endswith((":", "?")) or (above.startswith(">") and len(above) < 50)):
            return above.rstrip(":?") + ":"
        is_wrapped = len(self.line(number - 1)) > 50 and not self.line(number - 1).rstrip().endswith((".", ":"))
        return f"{self.before(self.lines[number - 1][1])} {before}" if is_wrapped and "  " not in above else before

    def _heading(self, number: int, offset: int) -> str | None:
        """The cell above the offset in the table's header, which is its nearest row of several cells with no number."""
        if "\t" not in (line := self.line(number)):
            return None
        column = line.count("\t", 0, offset - self.lines[number][0])
        header = self._headers.get(number)
        cells = [] if header is None else self.line(header).split("\t")
        # Two columns are as often a form's labels and values, and so is a row such as "Total", "", "12.00".
        is_labelled = (
            column > 0 and sum(map(bool, line.split("\t"))) == 2 and not re.search(r"\d", line.partition("\t")[0])
        )
        return cells[column] if column < len(cells) and len(cells) > 2 and not is_labelled else None

    @cached_property
    def _headers(self) -> dict[int, int]:
        headers: dict[int, int] = {}
        header = None
        for number in range(len(self.lines)):
            line = self.line(number)
            if "\t" not in line:
                header = header if not line.strip() and "\t" in self.line(number - 1) else None
            elif not re.search(r"\d", line) and (
                header is None
                or re.search(r"\d", self.line(number - 1))
                or self.line(header).count("\t") == 1 < line.count("\t")  # a table under a form
            ):
                header = number
            elif header is not None:
                headers[number] = header
        return headers

    def is_header(self, number: int) -> bool:
        return self._headers.get(number + 1) == number and self.line(number).count("\t") > 1

    def sentence(self, span: Span) -> Span:
        """The sentence around a span, or in a list or table its line."""
        first, last = self.line_at(span[0]), self.line_at(span[1])
        while first and last - first < 4 and self._goes_on(first - 1):
            first -= 1
        while last + 1 < len(self.lines) and last - first < 8 and self._goes_on(last):
            last += 1
        start, end = max(self.lines[first][0], span[0] - 3 * _REACH), min(self.lines[last][1], span[1] + 3 * _REACH)
        for stop in _SENTENCE_END.finditer(self.text, start, end):
            if stop.end() <= span[0]:
                start = stop.end()
            elif stop.start() >= span[1]:
                return start, stop.end()
        return start, end

    def _goes_on(self, number: int) -> bool:
        line, below = self.line(number), self.line(number + 1)
        is_item = re.match(r"\s*([-*•]|\d+[.)]|[\w -]{1,20}:)\s", below)
        return len(line) > 50 and "\t" not in line and bool(below.strip()) and not is_item
