"""From a tag on each word to entities. One set of rules covers IO, IOB1, IOB2, BIOES, BILOU and BMES."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ..files.file import MAX_NESTING, TOO_DEEP, UnreadableError
from ..model.errors import BartNerError
from .reading import ReadState

Tags = tuple[tuple[str, str], ...]  # a prefix and a label for each level of nesting
Found = tuple[str, int, int]  # a label, the first word, and the word after the last

UNNAMED_LABEL = "entity"
# The ways to spell a tag. A column keeps to one, as `e-mail` and `Vitamin-E` may be words or whole labels.
NOTATIONS = {
    "tags": re.compile(r"O|(?P<prefix>[BIESLUM])[-_](?P<label>\S.*)"),
    "loose tags": re.compile(r"O|(?P<prefix>[BIESLUM])[-_:](?P<label>\S.*)", re.IGNORECASE | re.ASCII),
    "suffixed tags": re.compile(r"O|(?P<label>.*\S)[-_:](?P<prefix>[BIESLUM])", re.IGNORECASE | re.ASCII),
}
_INVISIBLE = " \xa0\u200b\u200e\u200f\u2060\ufeff"


@lru_cache(maxsize=4096)
def parse_tag(cell: str, notation: str = "tags") -> Tags | None:
    """None if the cell is not a tag. `B-A|I-B` is two tags, but `B-A|B` is one."""
    cell = cell.strip(_INVISIBLE)
    if (cell if notation == "tags" else cell.upper()) in ("B", "I", "E", "S"):
        return ((cell.upper(), UNNAMED_LABEL),)
    for parts in (cell.split("|"), [cell]):
        matches = [match for part in parts if (match := NOTATIONS[notation].fullmatch(part))]
        if len(matches) == len(parts):
            return tuple(((match["prefix"] or "O").upper(), match["label"] or "") for match in matches)
    return None


def notation_of(cells: Counter[str]) -> str:
    """The usual notation, unless another fits more cells, nearly all of them, and has a tag that begins an entity."""
    usual = sum(count for cell, count in cells.items() if parse_tag(cell))
    outside = cells["O"] + cells["o"]
    for notation in list(NOTATIONS)[1:] if usual < cells.total() else ():
        tags = {cell: tag for cell in cells if (tag := parse_tag(cell, notation))}
        fitting = sum(cells[cell] for cell in tags)
        begins = fitting == outside or any(tag[0][0] in "BISU" for tag in tags.values())
        if fitting > usual and begins and 10 * (cells.total() - fitting) <= fitting - outside:
            return notation
    return "tags"


def parse_bare_label(cell: str, reading: ReadState) -> Tags:
    """IO tags without a prefix, where a run of one label is one entity. They may be of a scheme unknown here."""
    if (cell := cell.strip(_INVISIBLE)) == "O":
        return (("O", ""),)
    reading.note("tags of no scheme such as B-PER and I-PER, read as whole labels", name=repr(cell[:30]))
    return (("I", cell),)


def parse_tags(names: Sequence[str], reading: ReadState) -> list[Tags]:
    """The tags of one sentence that stands alone, in whichever notation fits them."""
    notation = notation_of(Counter(names))
    tags = [tag for name in names if (tag := parse_tag(name, notation))]
    if len(tags) == len(names):
        return tags
    if all(tag[0][0] == "O" for tag in tags):
        return [parse_bare_label(name, reading) for name in names]
    odd = next(name for name in names if not parse_tag(name, notation))
    raise BartNerError(f"{odd[:30]!r} is not a tag such as B-PER or O")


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
