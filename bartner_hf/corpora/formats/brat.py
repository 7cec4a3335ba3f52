"""brat standoff: a .txt file, and an .ann file with lines such as `T2<tab>Finding 0 9;19 27<tab>quoted text`."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from ...files.file import File
from ...files.folders import Files
from ...model.entities import Document
from ...model.errors import BartNerError
from ..offsets import Mention, OffsetCheck, keys_of_note
from ..reading import ReadState
from ..records import make_document
from ..writing import Writing, note_of

_ENTITY = re.compile(r"(T\S*)\s+(\S[^\t]{0,200}?) (-?\d{1,18} -?\d{1,18}(?: ?; ?\d{1,18} \d{1,18})*) *(?:\t(.*))?")
_ENTITY_WITHOUT_TABS = re.compile(r"(T\S*) +(\S+) (\d{1,18} \d{1,18}(?:;\d{1,18} \d{1,18})*) +([^\t]*)")
_OTHER_LINE = re.compile(r"([RAMEN]\d+|[RAMEN]\S*(?=\t)|[#*]\S*)(\s|$)")
_LINE = re.compile(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")
_NO_RESOURCE = "id:"  # brat wants a link as Resource:id
_DEVICE = r"(?=(?i:CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[0-9¹²³]) *(?:\.|\Z))"  # on Windows, with any ending
_UNSAFE_IN_NAME = re.compile(rf'^\.|^_(?=_MACOSX)|^{_DEVICE}.|[/\\:*?"<>|\x00-\x1f]|%(?=[0-9A-Fa-f]{{2}})')


def read(name: PurePosixPath, files: Files, reading: ReadState) -> Iterator[Document]:
    """Called for each of a document's two files; the text's turn gives the document."""
    file = files[name]
    if name.suffix == ".ann":
        if name.with_suffix(".txt") not in files:
            with reading.record(file.name):
                raise BartNerError(f"its text, {name.with_suffix('.txt').name}, is missing")
        return
    text = file.text(reading.codec)
    reading.place = file.name
    annotations = files.get(name.with_suffix(".ann"))
    reading.note("texts without an .ann file, read as having no entities", annotations is None)
    mentions, relations = _annotations(annotations, reading) if annotations else ([], [])
    yield make_document(id_of(name), text, OffsetCheck(text, mentions, reading).entities(relations))


def _annotations(file: File, reading: ReadState) -> tuple[list[Mention], list[Any]]:
    """An event stands for its trigger, and its arguments are the trigger's relations."""
    mentions, others, further = [], [], {}
    for number, line in file.lines(reading.codec):
        line = line.strip()
        with reading.record(place := f"{file.name}:{number}"):
            if match := _ENTITY_WITHOUT_TABS.fullmatch(line) or _ENTITY.fullmatch(line):
                spans = [(int(start), int(end)) for start, end in map(str.split, match[3].split(";"))]
                keys = further[match[1]] = dict[str, Any]()
                mentions.append(Mention(match[1], match[2].strip(), spans, match[4], None, keys, match[1], place))
            elif _OTHER_LINE.match(line):
                id, rest, note = (*line.split("\t" if "\t" in line else None, 2 if "\t" in line else 1), "", "")[:3]
                others.append((place, id, rest.split(), note))
            elif line:
                name = match[0] if (match := re.match(r"T\d{1,18}\b", line)) else "the line"
                raise BartNerError(f"{name} is not of the form T1<tab>Label start end<tab>text")
    triggers = {id: fields[0].rpartition(":")[2] for _, id, fields, _ in others if id[0] == "E" and fields}
    relations: list[tuple[str, str, str, None]] = []
    for reading.place, id, fields, note in others:
        ends = [triggers.get(end := each.rpartition(":")[2], end) for each in fields]
        own = further.get(ends[1]) if len(ends) > 1 else None
        if id[0] == "E":
            roles = (each.partition(":")[0].rstrip("0123456789") for each in fields[1:])
            relations += [(role, ends[0], end, None) for role, end in zip(roles, ends[1:], strict=True)]
        elif id[0] == "R" and len(ends) == 3:
            relations.append((unquote(fields[0]), ends[1], ends[2], None))
        elif id[0] in "AM" and own is not None:
            value = unquote(" ".join(fields[2:])) or True
            attributes = own["attributes"] = own["attributes"] if isinstance(own.get("attributes"), dict) else {}
            first = attributes.setdefault(unquote(fields[0]), value)
            reading.note("second values of one attribute, left out", first != value)
        elif id[0] == "N" and own is not None and len(ends) > 2 and "link" not in own:
            own["link"] = {"id": unquote(fields[2].removeprefix(_NO_RESOURCE)), "name": note or None}
        elif id[0] == "#" and own is not None and not (keys := keys_of_note(note)).keys() & own.keys():
            own |= keys
        else:
            reading.note("brat lines that are no attribute, relation or first link or note of an entity, left out")
    return mentions, relations


def file_stem(id: str) -> str:
    """Percent-escapes whatever could leave the folder, hide the file, or fail on Windows."""
    return _UNSAFE_IN_NAME.sub(lambda match: f"%{ord(match[0]):02X}", id)


def id_of(name: PurePosixPath) -> str:
    """The id of a file that is one document: its path without its ending."""
    if name.name == "-":
        return "1"
    stem = os.fsencode(name.with_suffix("")).decode(errors="backslashreplace")  # a name need not be UTF-8
    return unquote(stem) if file_stem(unquote(stem)) == stem else stem


def write(documents: Iterable[Document], writing: Writing) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each file."""
    for position, document in enumerate(documents, 1):
        stem = writing.paths.get(document.id) or file_stem(document.id or str(position))
        if len(os.fsencode(PurePosixPath(stem).name)) > 250:
            raise BartNerError(f"the id of document {position} is too long for a file name")
        # Reading takes off one BOM, which must not be the text's own first character.
        codec = "utf-8-sig" if document.text.startswith("\ufeff") else "utf-8"
        yield f"{stem}.txt", document.text.encode(codec)
        yield f"{stem}.ann", "".join(_lines(document, writing)).encode(errors="backslashreplace")


def _lines(document: Document, writing: Writing) -> Iterator[str]:
    """An attribute that is false has no line, as in brat itself."""
    numbers = count(1)
    rows = writing.rows(document, "with white space in the label", lambda each: each.label.split() != [each.label])
    for number, (entity, row) in enumerate(rows, 1):
        # An annotation is one line, so brat breaks a fragment wherever the text has a line break.
        pieces = [piece for start, end in row["spans"] for piece in _LINE.finditer(document.text, start, end)]
        offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
        yield f"T{number}\t{row['label']} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n"
        for name, value in (entity.attributes or {}).items():
            if value:
                yield f"A{next(numbers)}\t{_word(name)} T{number}{'' if value is True else f' {_word(value)}'}\n"
        for each in row["relations"] if entity.relations else ():
            yield f"R{next(numbers)}\t{_word(each['label'])} Arg1:T{number} Arg2:T{each['to'] + 1}\n"
        if entity.link and (id := entity.link.id):
            id = id if ":" in id and not id.startswith(_NO_RESOURCE) else _NO_RESOURCE + id
            yield f"N{next(numbers)}\tReference T{number} {_word(id)}\t{' '.join((entity.link.name or '').split())}\n"
        if note := note_of(row, *(key for key in ("attributes", "link") if getattr(entity, key) is not None)):
            yield f"#{next(numbers)}\tAnnotatorNotes T{number}\t{note}\n"


def _word(name: str) -> str:
    return re.sub(r"[\s%]", lambda match: quote(match[0]), name)
