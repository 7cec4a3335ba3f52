"""PubTator: `id|t|title`, `id|a|abstract`, then `id<tab>start<tab>end<tab>quoted text<tab>label` for each entity."""

import re
from collections.abc import Iterator
from itertools import groupby

from ...files.file import File
from ...model.entities import Document
from ...model.errors import BartNerError
from ..offsets import Mention, OffsetCheck
from ..reading import ReadState
from ..records import make_document

PASSAGE = re.compile(r" *([^|\s]+)\|([ta])\|(.*)")
_ENTITY = re.compile(r"\S+\t(\d{1,18})\t(\d{1,18})\t([^\t]*)\t([^\t]+)(?:\t([^\t]*).*)?")
_RELATION = re.compile(r"\S+\t[^\d\t][^\t]*\t[^\t]+\t[^\t]+(\t[^\t]*)?")


def read(file: File, reading: ReadState) -> Iterator[Document]:
    lines = ((number, line) for number, line in file.lines(reading.codec) if line.strip())
    for id, group in groupby(lines, key=lambda item: re.split(r"[|\t]", item[1].strip(), maxsplit=1)[0]):
        passages: dict[str, str] = {}
        mentions: list[Mention] = []
        for number, line in group:
            passage = PASSAGE.fullmatch(line)
            if passage and passage[2] in passages:  # the same article twice in a row
                yield _document(id, passages, mentions, reading)
                passages, mentions = {}, []
            with reading.record(f"{file.name}:{number}"):
                if passage:
                    passages[passage[2]] = passage[3]
                elif not passages:
                    raise BartNerError("expected id|t|title before any other line of that id")
                elif match := _ENTITY.fullmatch(line.strip()):
                    spans = [(int(match[1]), int(match[2]))]
                    link = (
                        {"link": {"id": match[5].strip()}} if (match[5] or "").strip() not in ("", "-", "-1") else None
                    )
                    mention = Mention("the entity", match[4].strip(), spans, match[3], None, link, place=reading.place)
                    mentions.append(mention)
                elif _RELATION.fullmatch(line.strip()):
                    reading.note("relations, left out")
                else:
                    raise BartNerError("expected an id, a start, an end, the text and a label, with tabs between them")
        if passages:
            yield _document(id, passages, mentions, reading)


def _document(id: str, passages: dict[str, str], mentions: list[Mention], reading: ReadState) -> Document:
    # White space after the title is padding, unless the offsets count it.
    texts = dict.fromkeys([" ".join(map(str.rstrip, passages.values())), " ".join(passages.values())])
    text = max(texts, key=lambda text: OffsetCheck(text, mentions, reading).agreeing)
    return make_document(id, text, OffsetCheck(text, mentions, reading).entities())
