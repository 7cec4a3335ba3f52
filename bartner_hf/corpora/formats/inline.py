"""A line of words, then a line such as `0,2 ADR|4,4,7,7 ADR`: Dai's format, and Lu and Roth's, which look alike.

Dai's ends are inclusive, and further pairs are fragments. Lu and Roth's ends are exclusive, a second pair is the
entity's head, and a line of parts of speech may follow the words.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...files.file import Block, File
from ...model.entities import Document, Span, consecutive_runs
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import make_sentence
from ..tagging import parse_tag
from ..writing import Writing

_ENTITY = re.compile(r"(\d{1,18},\d{1,18}(?:,\d{1,18},\d{1,18})*)[ \t]+(\S.*)")
_ENTITY_START = re.compile(r"\s*-?\d+,")


def _words(line: str) -> list[str]:
    return re.findall(r"[^ \t]+", line)


def _parts(block: Block) -> tuple[list[str], bool, list[tuple[str, list[Span]]]]:
    """The words, whether parts of speech follow them, and each entity's label and pairs of offsets."""
    words, rest = _words(block[0][1]), [line for _, line in block[1:]]
    has_pos = bool(rest) and not _ENTITY_START.match(rest[0]) and len(_words(rest[0])) == len(words)
    if len(rest) == 2 and not has_pos and not _ENTITY_START.match(rest[0]):
        counts = f"{len(words)} words but {len(_words(rest[0]))} parts of speech"
        raise BartNerError(f"the sentence has {counts}; only spaces and tabs divide them")
    if len(rest) > 1 + has_pos:
        raise BartNerError("expected a line of words, a line of entities, then a blank line")
    entities = []
    for number, item in enumerate("".join(rest[has_pos:]).split("|"), 1):
        if match := _ENTITY.fullmatch(item.strip()):
            offsets = [int(offset) for offset in match[1].split(",")]
            entities.append((match[2], list(zip(offsets[::2], offsets[1::2], strict=True))))
        elif item.strip():
            raise BartNerError(f"entity {number} is not of the form start,end LABEL")
    return words, has_pos, entities


def matches(file: File, reading: ReadState) -> bool:
    for block in file.blocks(reading.codec):
        if len(block) > 3:
            return False
        # In columns, "1,000 O" is a word and its tag.
        is_tagged = all(parse_tag(line.split()[-1]) for _, line in block) and len(block[0][1].split()) > 1
        if len(block) > 1 and _ENTITY.match(block[-1][1].strip()) and not is_tagged:
            return True
    return False


def _tell_apart(file: File, reading: ReadState) -> str:
    signs: Counter[str] = Counter()
    for block in file.blocks(reading.codec):
        with suppress(BartNerError):  # told of when the record is read
            words, has_pos, entities = _parts(block)
            signs["lu-roth"] += has_pos
            for label, pairs in entities:
                (start, end), (last_start, last_end) = pairs[0], pairs[-1]
                signs["dai"] += start == end or last_start > end
                signs["lu-roth"] += label.startswith("G#") or last_end == len(words)
    if signs["dai"] == signs["lu-roth"]:
        raise BartNerError(
            f"{file.name}: cannot tell whether an entity's end is its last word (--from dai) "
            "or the word after it (--from lu-roth)"
        )
    return signs.most_common(1)[0][0]


def read(file: File, reading: ReadState) -> Iterator[Document]:
    is_dai = (reading.format or _tell_apart(file, reading)) == "dai"
    for block in file.blocks(reading.codec):
        id = reading.next_id()
        with reading.record(f"{file.name}:{block[min(2, len(block) - 1)][0]}"):
            words, has_pos, entities = _parts(block)
            if is_dai and has_pos:
                raise BartNerError("expected entities of the form start,end LABEL")
            if is_dai:
                entities = [(label, [(first, last + 1) for first, last in pairs]) for label, pairs in entities]
            else:
                reading.note("heads of entities, left out", sum(len(pairs) > 1 for _, pairs in entities))
                entities = [(label, pairs[:1]) for label, pairs in entities]
            yield make_sentence(id, words, entities)


def write(documents: Iterable[Document], writing: Writing) -> Iterator[str]:
    """Dai's format."""
    for sentence in writing.sentences(documents):
        if any(word.split() != [word] for word in sentence.words) or sentence.words[0].startswith("\ufeff"):
            raise writing.refusal("a word that is empty or has white space")
        writing.note("sentences whose ids became their positions", sentence.id is not None)
        entities = []
        for label, indices in sentence.entities:
            if re.search(r"[|\r\n]", label) or label != label.strip():
                writing.lose("with a bar, a line break or padding in the label")
            else:
                entities.append(
                    ",".join(f"{first},{stop - 1}" for first, stop in consecutive_runs(indices)) + f" {label}"
                )
        yield (f"{' '.join(sentence.words)}\n{'|'.join(entities)}\n\n")
