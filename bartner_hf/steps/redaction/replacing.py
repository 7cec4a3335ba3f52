"""From what was found in a text to the text with placeholders."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

import regex

from ...files.copies import SEAM
from ...model.entities import Entity
from .words import ALNUM, Finding

_REST = regex.compile(rf"(?<={ALNUM}){ALNUM}*+(?:(?<=\d)[-./]\d++)*+")
_LEAD = regex.compile(rf"(?r)(?:\d++[-./](?=\d))*+{ALNUM}*+(?={ALNUM})")
_KEY = regex.compile(r'(?r)(\\*")\s{0,9}:\s{0,9}(?:\[[\s\d,.-]{0,200}?)?(?P<sign>-?)')


def merged(text: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """In order, and cutting no word or number. Those that overlap become one, named by the longest, or the first."""
    group: list[Finding] = []
    end = 0
    for finding in [*sorted((_widened(text, each) for each in findings), key=lambda each: each.start), None]:
        is_joined = finding and group and finding.start == end + 1 and text[end : end + 1] in (" ", "-", "_")
        is_joined = is_joined and finding and finding.kind == group[-1].kind in ("PERSON", "ADDRESS")
        if group and (finding is None or (finding.start >= end and not is_joined)):
            yield max(group, key=_claim)._replace(start=group[0].start, end=end)
            group = []
        if finding:
            group.append(finding)
            end = max(end, finding.end)


def _claim(finding: Finding) -> int:
    """A rule knows the kind better than the model does."""
    return (finding.end - finding.start) * (3 if finding.score is None else 1)


def _widened(text: str, finding: Finding) -> Finding:
    lead = _LEAD.match(text, max(0, finding.start - 200), finding.start + 1)
    rest = _REST.match(text, finding.end, finding.end + 200)
    return finding._replace(start=lead.start() if lead else finding.start, end=rest.end() if rest else finding.end)


class Numbers:
    """Gives a record's things their numbers, but none that one of its texts already has."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._taken = {name for text in texts for name in regex.findall(r"\[([^][\s]{1,100}_\d+)\]", text)}
        self._last, self._given = Counter[str](), dict[Hashable, str]()

    def name(self, label: str, identity: Hashable) -> str:
        while (label, identity) not in self._given:
            self._last[label] += 1
            if (name := f"{label}_{self._last[label]}") not in self._taken:
                self._given[label, identity] = name
        return self._given[label, identity]


def replaced(text: str, findings: Sequence[Finding], names: Sequence[str]) -> tuple[str, tuple[Entity, ...]]:
    """The text with each finding's name in brackets, and where those stand."""
    pieces, placeholders, read, size = [], [], 0, 0
    for (start, end, label, _), name in zip(findings, names, strict=True):
        quote = ""
        if regex.match(r"\s*[,}\]]", text, pos=end) and (
            key := _KEY.match(text, max(read - 200, start - 250, 0), start)
        ):
            quote, start = key[1], max(read, start - len(key["sign"]))  # a bare number in JSON
        lead, placeholder = text[read:start] + quote, f"[{name}]"
        pieces += [lead, placeholder, tail := quote + SEAM * text.count(SEAM, start, end)]
        placeholders.append(Entity(label, ((size + len(lead), size + len(lead) + len(placeholder)),)))
        read, size = end, size + len(lead) + len(placeholder) + len(tail)
    return "".join([*pieces, text[read:]]), tuple(placeholders)
