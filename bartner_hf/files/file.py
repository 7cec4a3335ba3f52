"""A file, on disk or in an archive, as bytes, text or lines.

The readers in this package yield each record with its place. A damaged record is yielded too, as a `BartNerError` that
gives the cause, so that the caller decides what it costs. A fault that ends the file is raised.
"""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby, tee
from pathlib import Path
from typing import Any, NamedTuple, cast

import webencodings

from ..model.errors import BartNerError
from .batches import batched

MAX_RECORD_CHARACTERS = 10_000_000
MAX_NESTING = 50
TOO_DEEP = f"a record may be nested at most {MAX_NESTING} levels deep"
TOO_LARGE = f"a record may have at most {MAX_RECORD_CHARACTERS:,} characters"
_UNDECODED = re.compile("[\udc80-\udcff]")
_NOT_TEXT = "not {} text; name its encoding, such as --encoding cp1252 for Windows-1252"
_NO_TEXTS: list[tuple[bytes | tuple[bytes, ...], str]] = [
    (b"%PDF-", "a PDF, where text or a table is expected"),
    (b"PK\x03\x04", "a zip archive or an Office file that is not read here; unpack it, or save it as text or CSV"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "a file of Office 2003 or Outlook; save it as .docx, .xlsx or .eml"),
    (b"{\\rtf", "RTF, which is not read; save it as .docx"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF89a", b"II*\0", b"MM\0*"), "a picture; if it is a scan, run OCR on it first"),
]


class UnreadableError(BartNerError):
    """A fault of the whole source, which skipping records would not get past."""


class Place(NamedTuple):
    """`line` is a row's number in Parquet. `record` counts from 1 where records need not have a line each."""

    file: str
    line: int | None = None
    record: int | None = None

    def __str__(self) -> str:
        return self.file + (f":{self.line}" if self.line else "") + (f": record {self.record}" if self.record else "")


Records = Iterator[tuple[Place, Any]]
Block = list[tuple[int, str]]  # each line with its number
Line = tuple[int, str | BartNerError]


@dataclass
class File:
    """`name` is what messages call the file."""

    name: str
    content: Path | bytes | io.BufferedReader

    @contextmanager
    def open_bytes(self) -> Iterator[io.BufferedReader | gzip.GzipFile]:
        raw: Any = self.content.open("rb") if isinstance(self.content, Path) else self.content
        with io.BufferedReader(io.BytesIO(raw)) if isinstance(raw, bytes) else raw as stream:
            try:
                yield gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(b"\x1f\x8b") else stream
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise BartNerError(f"{self.name}: damaged gzip data: {error}") from error

    def first_bytes(self) -> bytes:
        with self.open_bytes() as stream:
            return stream.peek(8192)

    def pieces(self, encoding: str) -> Iterator[str]:
        """The text, cut after each line end and inside any line that is too long. See `decoding_fault`."""
        with self.open_bytes() as stream:
            named = webencodings.Encoding(encoding, codecs.lookup(encoding))
            _, found = webencodings.decode(stream.peek(3)[:3], named, "ignore")
            text = io.TextIOWrapper(stream, found.name, "surrogateescape", newline="")
            try:
                text.read(found is not named)  # the BOM
                yield from iter(lambda: text.readline(MAX_RECORD_CHARACTERS + 1), "")
            except UnicodeError as error:
                raise BartNerError(f"{self.name}: {_NOT_TEXT.format(found.name)}") from error

    def look_ahead(self, encoding: str) -> Iterator[str]:
        """As `pieces`, for a first look."""
        return self.pieces(encoding)

    def head(self, encoding: str) -> str:
        """The start of the text, from its first visible character. What is plainly no text is refused."""
        start = self.first_bytes()
        if cause := next((cause for signatures, cause in _NO_TEXTS if start.startswith(signatures)), None):
            raise BartNerError(f"{self.name}: {cause}")
        parts = ("".join(part).lstrip() for part in batched(self.look_ahead(encoding), (len, 4096)))
        head = next(filter(None, parts), "")[:8192].replace("\r\n", "\n").replace("\r", "\n")
        if "\x00" in head[:4]:
            raise BartNerError(f"{self.name}: not {encoding} text; if it is UTF-16, try --encoding utf-16-le")
        return head

    def text(self, encoding: str, most: int = MAX_RECORD_CHARACTERS, too_long: str = TOO_LARGE) -> str:
        """The whole file as one record, with its line ends as they are."""
        text = "".join(next(batched(self.pieces(encoding), (len, most + 1)), ()))
        if fault := too_long if len(text) > most else decoding_fault(text, encoding):
            raise BartNerError(f"{self.name}: {fault}")
        return text

    def lines_and_faults(self, encoding: str) -> Iterator[Line]:
        """Each line's number, and its text without the line end or else its fault."""
        for number, line in numbered(self.pieces(encoding)):
            yield number, (decoding_fault(line, encoding) or line.rstrip("\r\n")) if isinstance(line, str) else line

    def lines(self, encoding: str) -> Iterator[tuple[int, str]]:
        """For formats whose records span lines, where a fault in one ends the file."""
        for number, line in self.lines_and_faults(encoding):
            if not isinstance(line, str):
                raise BartNerError(f"{self.name}: {line} (line {number})")
            yield number, line.lstrip("\ufeff")  # files joined with `cat` have a BOM at each seam

    def blocks(self, encoding: str) -> Iterator[Block]:
        """The lines between blank lines."""
        for is_filled, lines in groupby(self.lines(encoding), key=lambda line: bool(line[1].strip())):
            if is_filled:
                block = next(batched(lines, (lambda line: len(line[1]), MAX_RECORD_CHARACTERS + 1)))
                if sum(len(line) for _, line in block) > MAX_RECORD_CHARACTERS:
                    raise BartNerError(f"{self.name}:{block[0][0]}: {TOO_LARGE}; end each with a blank line")
                yield block


class Pipe(File):
    """A stream that is read as it comes. It can be read only once, so what a first look takes is kept."""

    _unread: Iterator[str] | None = None

    def first_bytes(self) -> bytes:
        return b"" if self._unread else cast(io.BufferedReader, self.content).peek(8192)

    def pieces(self, encoding: str) -> Iterator[str]:
        return self._unread or super().pieces(encoding)

    def look_ahead(self, encoding: str) -> Iterator[str]:
        self._unread, ahead = tee(self.pieces(encoding))
        return ahead


def numbered(pieces: Iterator[str]) -> Iterator[Line]:
    """Each line's number and its text with the line end, or the fault of one too long to hold."""
    for number, line in enumerate(pieces, 1):
        is_whole = len(line) <= MAX_RECORD_CHARACTERS
        yield number, line if is_whole else UnreadableError(TOO_LARGE)
        while not is_whole and not line.endswith(("\n", "\r")):
            line = next(pieces, "\n")


def decoding_fault(text: str, encoding: str) -> UnreadableError | None:
    """Bytes that do not decode become lone surrogates, so that they spoil only the record that they are in."""
    return None if text.isascii() or not _UNDECODED.search(text) else UnreadableError(_NOT_TEXT.format(encoding))
