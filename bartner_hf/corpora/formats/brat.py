"""brat standoff: a .txt file, and an .ann file with lines such as `T2<tab>Finding 0 9;19 27<tab>quoted text`."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from ...files.file import File
from ...files.folders import Files
from ...model.entities import Document
from ...model.errors import BartNerError
from ..offsets import Mention, entities_by_line
from ..reading import ReadState
from ..records import make_document
from ..writing import Writing

_ENTITY = re.compile(r"(T\S*)\s+(\S[^\t]{0,200}?) (-?\d{1,18} -?\d{1,18}(?: ?; ?\d{1,18} \d{1,18})*) *(?:\t(.*))?")
_ENTITY_WITHOUT_TABS = re.compile(r"(T\S*) +(\S+) (\d{1,18} \d{1,18}(?:;\d{1,18} \d{1,18})*) +([^\t]*)")
_OTHER_LINE = re.compile(r"([RAMEN]\d+|[RAMEN]\S*(?=\t)|[#*]\S*)(\s|$)")
_LINE = re.compile(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")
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
    mentions = dict(_mentions(annotations, reading)) if annotations else {}
    yield make_document(id_of(name), text, entities_by_line(text, mentions, reading))


def _mentions(file: File, reading: ReadState) -> Iterator[tuple[str, Mention]]:
    for number, line in file.lines(reading.codec):
        line = line.strip()
        with reading.record(f"{file.name}:{number}"):
            if match := _ENTITY_WITHOUT_TABS.fullmatch(line) or _ENTITY.fullmatch(line):
                spans = [(int(start), int(end)) for start, end in map(str.split, match[3].split(";"))]
                yield reading.place, Mention(match[1], match[2].strip(), spans, match[4])
            elif _OTHER_LINE.match(line):
                reading.note("brat lines that are not entities (relations, events, attributes, notes), left out")
            elif line:
                name = match[0] if (match := re.match(r"T\d{1,18}\b", line)) else "the line"
                raise BartNerError(f"{name} is not of the form T1<tab>Label start end<tab>text")


def file_stem(id: str) -> str:
    """Percent-escapes whatever could leave the folder, hide the file, or fail on Windows."""
    return _UNSAFE_IN_NAME.sub(lambda match: f"%{ord(match[0]):02X}", id)


def id_of(name: PurePosixPath) -> str:
    stem = os.fsencode(name.with_suffix("")).decode(errors="backslashreplace")  # a name need not be UTF-8
    return unquote(stem) if file_stem(unquote(stem)) == stem else stem


def write_folder(documents: Iterable[Document], folder: Path, writing: Writing) -> None:
    for position, document in enumerate(documents, 1):
        stem = file_stem(document.id or str(position))
        if len(stem.encode()) > 250:
            raise BartNerError(f"the id of document {position} is too long for a file name")
        if (folder / f"{stem}.txt").exists():
            raise BartNerError(f"two documents would be written to {stem}.txt; give each its own id")
        lines: list[str] = []
        for entity in document.entities:
            if entity.label.split() != [entity.label]:
                writing.lose("with white space in the label")
                continue
            # An annotation is one line, so brat breaks a fragment wherever the text has a line break.
            pieces = [piece for start, end in entity.spans for piece in _LINE.finditer(document.text, start, end)]
            offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
            lines.append(f"T{len(lines) + 1}\t{entity.label} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n")
        # Reading takes off one BOM, which must not be the text's own first character.
        codec = "utf-8-sig" if document.text.startswith("\ufeff") else "utf-8"
        (folder / f"{stem}.txt").write_text(document.text, encoding=codec, newline="")
        (folder / f"{stem}.ann").write_text("".join(lines), encoding="utf-8", newline="")
