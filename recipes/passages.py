"""Reads the model-written, model-labelled passages in `passages/`. Run it on a file to check that file.

A line of `---` ends a passage. `{Marie Curie|physicist;person}` is a mention with two labels, and marks may nest. The
fragments of one entity share a number: `{liver|disease#1} and {kidney {failure|#1}|disease}`.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

Mention = tuple[str, tuple[tuple[int, int], ...]]  # a label, and the character offsets of its fragments

_PIECE = re.compile(r"\{|\|([^{}|\n]+)\}|[^{}|]+|.")


def unmark(marked: str) -> tuple[str, set[Mention]]:
    text, opened = "", []
    labels: dict[str, set[str]] = {}
    fragments: dict[str, list[tuple[int, int]]] = {}
    for piece in _PIECE.finditer(marked):
        if piece[0] == "{":
            opened.append(len(text))
        elif piece[1] and opened:
            names, *numbers = piece[1].split("#")
            span = (opened.pop(), len(text))
            if text[span[0] :] != text[span[0] :].strip() or span[0] == span[1]:
                raise ValueError(f"the mark that ends with {piece[0]} is empty or has a space at its edge")
            for key in [number.strip() for number in numbers] or [f"at {piece.start()}"]:
                labels.setdefault(key, set()).update(filter(None, map(str.strip, names.split(";"))))
                fragments.setdefault(key, []).append(span)
        elif piece[0][0] in "|}":
            raise ValueError(f"{piece[0]} closes no mark")
        else:
            text += piece[0]
    if opened:
        raise ValueError("a mark is not closed")
    for key, spans in fragments.items():
        spans.sort()
        if not labels[key] or any(a[1] > b[0] for a, b in zip(spans, spans[1:], strict=False)):
            raise ValueError(f"entity {key} has no label, or fragments that overlap")
        if key.isdigit() and len(spans) == 1:
            raise ValueError(f"#{key} has only one fragment")
    return text, {(label, tuple(fragments[key])) for key, own in labels.items() for label in own}


def read_passages(path: Path) -> Iterator[tuple[str, set[Mention]]]:
    line = 1
    for marked in re.split(r"(?m)^---\n", path.read_text(encoding="utf-8")):
        try:
            if marked.strip():
                yield unmark(marked.strip())
        except ValueError as error:
            raise SystemExit(f"{path}:{line}: {error}") from None
        line += marked.count("\n") + 1


if __name__ == "__main__":
    for name in sys.argv[1:]:
        found = [mentions for _, mentions in read_passages(Path(name))]
        print(f"{name}: {len(found)} passages, {len({label for own in found for label, _ in own})} labels")
