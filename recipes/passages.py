"""Reads the model-written, model-labelled passages in `passages/`. Run it on a file to check that file's marks.

A line of `---` ends a passage. `{Marie Curie|physicist;person}` is a mention with two labels, and marks may nest. The
fragments of one entity share a number: `{liver|disease#1} and {kidney {failure|#1}|disease}`. `!` gives an attribute,
`=` a handle, and `@` a relation to every mention with that handle: `{Ann|person@employer:a}, {Acme|company=a!former}`.
Marks on the same words add up. In the text, `‹`, `›` and `¦` stand for `{`, `}` and `|`.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

Spans = tuple[tuple[int, int], ...]  # the character offsets of an entity's fragments

_PIECE = re.compile(r"\{|\|([^{}|\n]+)\}|[^{}|]+|.")
_NOTE = re.compile(r"([;#!=@])([^;#!=@]*)")
_LITERALS = str.maketrans("‹›¦", "{}|")


@dataclass
class Mention:
    labels: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    relations: set[tuple[str, Spans]] = field(default_factory=set)


def unmark(marked: str) -> tuple[str, dict[Spans, Mention]]:
    text, entities = _notes(marked)
    mentions: dict[Spans, Mention] = defaultdict(Mention)
    handles = defaultdict(list)
    for spans, notes in entities:
        mentions[spans].labels.update(name for sign, name in notes if sign == ";")
        mentions[spans].attributes.update(name for sign, name in notes if sign == "!")
        for handle in (name for sign, name in notes if sign == "="):
            handles[handle].append(spans)
    for spans, notes in entities:
        if not mentions[spans].labels:
            raise ValueError(f"{text[slice(*spans[0])]!r} has no label")
        for relation, _, handle in (name.partition(":") for sign, name in notes if sign == "@"):
            if handle not in handles:
                raise ValueError(f"@{relation}:{handle} points at no mention")
            mentions[spans].relations.update((relation, other) for other in handles[handle] if other != spans)
    return text.translate(_LITERALS), dict(mentions)


def _notes(marked: str) -> tuple[str, list[tuple[Spans, list[tuple[str, str]]]]]:
    """The text, and each entity's fragments with what its marks say, as pairs of a sign and a name."""
    text, opened = "", []
    notes: dict[str, list[tuple[str, str]]] = defaultdict(list)
    fragments: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for piece in _PIECE.finditer(marked):
        if piece[0] == "{":
            opened.append(len(text))
        elif piece[1] and opened:
            own = [(sign, name.strip()) for sign, name in _NOTE.findall(";" + piece[1]) if name.strip()]
            span = (opened.pop(), len(text))
            if text[span[0] :] != text[span[0] :].strip() or span[0] == span[1]:
                raise ValueError(f"the mark that ends with {piece[0]} is empty or has a space at its edge")
            for key in [name for sign, name in own if sign == "#"] or [f"at {piece.start()}"]:
                notes[key] += own
                fragments[key].append(span)
        elif piece[0][0] in "|}":
            raise ValueError(f"{piece[0]} closes no mark")
        else:
            text += piece[0]
    if opened:
        raise ValueError("a mark is not closed")
    for key, spans in fragments.items():
        spans.sort()
        if any(a[1] > b[0] for a, b in zip(spans, spans[1:], strict=False)):
            raise ValueError(f"#{key} has fragments that overlap")
        if key.isdigit() and len(spans) == 1:
            raise ValueError(f"#{key} has only one fragment")
    return text, [(tuple(fragments[key]), own) for key, own in notes.items()]


def read_passages(path: Path) -> Iterator[tuple[int, str]]:
    """Each passage's first line number, and its marked text."""
    line = 1
    for marked in re.split(r"(?m)^---\n", path.read_text(encoding="utf-8")):
        if marked.strip():
            yield line, marked.strip()
        line += marked.count("\n") + 1


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for line, marked in read_passages(Path(name)):
            try:
                unmark(marked)
            except ValueError as error:
                raise SystemExit(f"{name}:{line}: {error}") from None
