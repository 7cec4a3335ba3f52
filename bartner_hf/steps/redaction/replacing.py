"""From what was found in a text to the text with placeholders."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from ...model.entities import Entity, Span

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # in these scripts, a name can begin at any character
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+")
_NUMBER = re.compile(r"\+?\d+(?:[ \u00a0./-]\d+)*")
_PEOPLE = ("PERSON", "PER", "NAME")
_TITLES = ("mr", "mrs", "ms", "miss", "dr", "prof", "jr", "sr")

Words = tuple[str, ...]


class Finding(NamedTuple):
    """Findings with the same `label` and `name` get the same number."""

    start: int
    end: int
    label: str
    name: Words


def replaced(
    cells: Sequence[tuple[str, Iterable[Entity]]], match: Callable[[str], Iterable[Entity]], *, numbered: bool
) -> Iterator[tuple[str, tuple[Entity, ...]]]:
    """Each text of a record with placeholders, and where they are. What one names counts wherever it recurs."""
    units = [[[unit.span() for unit in kind.finditer(text)] for kind in (_NUMBER, _WORD)] for text, _ in cells]
    named = [list(_findings(*cell, kinds)) for cell, kinds in zip(cells, units, strict=True)]
    numbers: dict[str, dict[Words, int]] = defaultdict(dict)
    for (text, _), own, kinds in zip(cells, named, units, strict=True):
        again = _recurrences(text, list(chain(*named)), kinds[1])
        yield _replaced(text, _merged([*_findings(text, match(text), kinds), *again, *own]), numbers, numbered)


def _replaced(text: str, findings: Iterable[Finding], numbers: Any, numbered: bool) -> tuple[str, tuple[Entity, ...]]:
    pieces, placeholders, read, written = [], [], 0, 0
    for start, end, label, name in findings:
        number = numbers[label].setdefault(name, len(numbers[label]) + 1)
        placeholder = f"[{label}_{number}]" if numbered else f"[{label}]"
        pieces += [text[read:start], placeholder]
        written += start - read + len(placeholder)
        placeholders.append(Entity(label, ((written - len(placeholder), written),)))
        read = end
    return "".join([*pieces, text[read:]]), tuple(placeholders)


def _words(text: str) -> Words:
    return tuple(word.casefold() for word in _WORD.findall(text))


def _findings(text: str, entities: Iterable[Entity], kinds: Sequence[list[Span]]) -> Iterator[Finding]:
    """Each fragment, widened so that it cuts no unit of any kind."""
    for entity in entities:
        label = "_".join(entity.label.upper().split())
        for start, end in entity.spans:
            name = _words(text[start:end])
            for units in kinds:
                start, end = _around(units, start)[0], _around(units, end - 1)[1]
            yield Finding(start, end, label, name)


def _around(units: list[Span], position: int) -> Span:
    index = bisect_right(units, position, key=lambda unit: unit[0]) - 1
    return units[index] if index >= 0 and position < units[index][1] else (position, position + 1)


def _recurrences(text: str, findings: list[Finding], spans: list[Span]) -> Iterator[Finding]:
    """Each name in any case, and each word of a person's name. "Will" does not take "will" along, nor "US" "us"."""
    known = {finding.name: finding for finding in reversed(findings) if any(map(str.isalpha, finding.name))}
    owners: dict[str, dict[Words, Finding]] = defaultdict(dict)
    for name, finding in known.items():
        if finding.label in _PEOPLE and len(name) > 1:
            for word in name:
                if len(word) > 1 and word not in _TITLES:
                    owners[word][name] = finding
    for word, people in owners.items():  # "Berg" is "Anna Berg", unless the text has two Bergs
        person = next(iter(people.values()))
        known[word,] = person if len(people) == 1 else person._replace(name=(word,))
    lengths: dict[str, set[int]] = defaultdict(set)
    for name in known:
        lengths[name[0]].add(len(name))
    written = [text[start:end] for start, end in spans]
    words = tuple(word.casefold() for word in written)
    for first, word in enumerate(words):
        for length in lengths.get(word, ()):
            is_common = length == 1 and (written[first] in STOP_WORDS or (len(word) == 1 and word.isascii()))
            if not is_common and len(name := words[first : first + length]) == length and name in known:
                yield known[name]._replace(start=spans[first][0], end=spans[first + length - 1][1])


def _merged(findings: list[Finding]) -> Iterator[Finding]:
    """Overlapping findings become one, named by the longest, or of equals by the first."""
    group: list[Finding] = []
    end = 0
    for finding in [*sorted(findings, key=lambda each: each.start), None]:
        if group and (finding is None or finding.start >= end):
            yield max(group, key=lambda each: each.end - each.start)._replace(start=group[0].start, end=end)
            group = []
        if finding:
            group.append(finding)
            end = max(end, finding.end)
