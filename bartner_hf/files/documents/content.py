"""What the readers share: the text as it is put together, and the limits."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ...model.entities import Document, Part
from ...model.errors import BartNerError
from ..file import MAX_RECORD_CHARACTERS

MAX_FILE_BYTES = 200_000_000
MAX_XML_BYTES = 100_000_000  # of a Word file or a workbook, unpacked
MAX_UNPACKED_BYTES = 500_000_000  # the same with its pictures

# While markup is turned into text, these stand for "a new line here" and "a blank line here". Neighbours merge.
LINE, PARAGRAPH = "\x01", "\x02"
_GAP = re.compile(f"[ \n{LINE}{PARAGRAPH}]+")
_NO_TEXT = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Content:
    """A document's text and its parts. `unread` says what it holds besides, such as a scanned page.

    `depth` counts the messages that it is attached to.
    """

    def __init__(self, most: int = MAX_RECORD_CHARACTERS, depth: int = 0) -> None:
        self.most, self.depth, self.size = most, depth, 0
        self.parts: list[Part] = []
        self.unread: list[str] = []
        self._pieces: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def last_character(self) -> str:
        return self._pieces[-1][-1:] if self._pieces else ""

    def add(self, text: str, gap: str = "\n\n", **place: Any) -> None:
        """Append a part, after `gap`. `place` has the fields of a `Part`."""
        if text := _NO_TEXT.sub("", text).strip():
            start = self._append(text, gap)
            self.parts.append(Part(start, self.size, **place))

    def attach(self, name: str, other: "Content") -> None:
        shift = self._append(other.text, "\n\n")
        for part in other.parts:
            inner = f"{name}/{part.attachment}" if part.attachment else name
            self.parts.append(replace(part, start=part.start + shift, end=part.end + shift, attachment=inner))
        self.unread += [f"attachment {name}: {note}" for note in other.unread]

    def _append(self, text: str, gap: str) -> int:
        start = self.size + len(gap) if self.size else 0
        if start + len(text) > self.most:
            raise BartNerError(f"the text is over the limit of {self.most:,} characters")
        self._pieces += [gap, text] if self.size else [text]
        self.size = start + len(text)
        return start

    def document(self, id: str) -> Document:
        return Document(id, self.text, parts=tuple(self.parts), extra={"unread": self.unread} if self.unread else {})


def settled(text: str) -> str:
    """The text with line breaks in place of `LINE` and `PARAGRAPH`."""

    def merge(gap: re.Match[str]) -> str:
        breaks = max(gap[0].count("\n"), 2 * (PARAGRAPH in gap[0]), LINE in gap[0])
        return "\n" * min(breaks, 2) or gap[0]

    return _GAP.sub(merge, text).strip(" \n")


def table_row(cells: Sequence[str]) -> str:
    """Cells with tabs between them. Where one has several lines, as in a page's layout, each is a paragraph."""
    cells = [settled(cell).strip() for cell in cells]
    if any("\n" in cell for cell in cells):
        return PARAGRAPH + PARAGRAPH.join(cells) + PARAGRAPH
    return LINE + "\t".join(cells).rstrip("\t") + LINE


def office_file(data: bytes) -> io.BytesIO:
    """A Word file or a workbook, if it is small enough. `zipfile` unpacks no more than the sizes that are stated."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BartNerError("encrypted, or in the format of Office 2003; save it as .docx or .xlsx, with no password")
    with zipfile.ZipFile(stream := io.BytesIO(data)) as archive:
        members = archive.infolist()
    xml = sum(each.file_size for each in members if not re.search("/(media|embeddings|fonts)/", each.filename))
    for size, limit in ((xml, MAX_XML_BYTES), (sum(each.file_size for each in members), MAX_UNPACKED_BYTES)):
        if size > limit:
            raise BartNerError(f"it unpacks to {size:,} bytes; the limit is {limit:,}")
    return stream


@contextmanager
def library_faults(kind: str) -> Iterator[None]:
    """On a damaged file, libraries raise errors of every type. Their messages may quote it, so they are left out."""
    try:
        yield
    except BartNerError:
        raise
    except RecursionError:
        raise BartNerError("its content is nested too deeply") from None
    except Exception as error:
        raise BartNerError(f"damaged, cut short, or no {kind.upper()} file ({type(error).__name__})") from error
