"""From a tag on each word to entities. One set of rules covers IO, IOB1, IOB2, BIOES, BILOU and BMES."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..files.file import MAX_NESTING, TOO_DEEP
from ..model.errors import BartNerError
from .reading import UnreadableError

Tags = tuple[tuple[str, str], ...]  # a prefix and a label for each level of nesting
Found = tuple[str, int, int]  # a label, the first word, and the word after the last

UNNAMED_LABEL = "entity"
_TAG = re.compile(r"O|([BIESLUM])[-_](\S.*)")


@lru_cache(maxsize=4096)
def parse_tag(cell: str) -> Tags | None:
    """None if the cell is not a tag. `B-A|I-B` is two tags, but `B-A|B` is one."""
    if cell in ("B", "I", "E", "S"):
        return ((cell, UNNAMED_LABEL),)
    for parts in (cell.split("|"), [cell]):
        matches = [match for part in parts if (match := _TAG.fullmatch(part))]
        if len(matches) == len(parts):
            return tuple((match[1] or "O", match[2] or "") for match in matches)
    return None


def parse_bare_label(cell: str) -> Tags:
    """IO tags without a prefix, where a run of one label is one entity."""
    return (("O", ""),) if cell == "O" else (("I", cell),)


def name_of_tag(number: int, names: Sequence[str] | None) -> str:
    if names is None:
        raise UnreadableError(
            "the tags are integers without names; give the names in order, "
            "as in --tag-names O,B-PER,I-PER (tag_names=[...] in Python)"
        )
    if not 0 <= number < len(names):
        raise BartNerError(f"tag {number} has no name: the {len(names)} names stand for 0 to {len(names) - 1}")
    return names[number]


def decode_tags(sentence: Sequence[Tags]) -> list[Found]:
    """As in conlleval, a tag that continues nothing starts an entity."""
    found: list[Found] = []
    running: dict[int, tuple[str, int]] = {}
    for index, tags in enumerate([*sentence, ()]):
        if not running and tags == (("O", ""),):
            continue
        if len(tags) > MAX_NESTING:
            raise BartNerError(TOO_DEEP)
        going_on = {level: label for level, (prefix, label) in enumerate(tags) if prefix in "IMEL"}
        starts = {}
        for level, label in going_on.items():
            if level in running and running[level][0] == label:
                starts[level] = running.pop(level)[1]
        for level, label in going_on.items():
            # In joined tags, an entity moves up a level once the one before it has ended.
            before = next((old for old in running if running[old][0] == label), None)
            if level not in starts and before is not None:
                starts[level] = running.pop(before)[1]
        found.extend((label, start, index) for label, start in running.values())
        running = {}
        for level, (prefix, label) in enumerate(tags):
            if prefix in "BIM":
                running[level] = (label, starts.get(level, index))
            elif prefix != "O":
                found.append((label, starts.get(level, index), index + 1))
    return found


BRACKETS = re.compile(r"(?:\([^()*]+)*\*?\)*")


def decode_brackets(cells: Sequence[str]) -> list[Found]:
    """CoNLL-2012's `(PER*`, `*`, `*)` and `(PER)`."""
    found: list[Found] = []
    opened: list[tuple[str, int]] = []
    for index, cell in enumerate(cells):
        opened.extend((label, index) for label in re.findall(r"\(([^()*]+)", cell))
        if len(opened) > MAX_NESTING:
            raise BartNerError(TOO_DEEP)
        for _ in range(cell.count(")")):
            if not opened:
                raise BartNerError(f"word {index + 1} of the sentence closes a bracket that is not open")
            found.append((*opened.pop(), index + 1))
    if opened:
        raise BartNerError(f"word {opened[-1][1] + 1} of the sentence opens a bracket that is never closed")
    return found
