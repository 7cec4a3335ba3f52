"""A file of a corpus, on disk or in an archive, as bytes, text or lines."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TextIO

from ..model.errors import BartNerError

MAX_RECORD_CHARACTERS = 10_000_000
MAX_NESTING = 50
TOO_DEEP = f"a record may be nested at most {MAX_NESTING} levels deep"
TOO_LARGE = f"a record may have at most {MAX_RECORD_CHARACTERS:,} characters"


@dataclass(frozen=True)
class File:
    """`name` is what messages call the file."""

    name: str
    content: Path | bytes

    @contextmanager
    def open_bytes(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            stream: Any = io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")
            stack.enter_context(stream)
            if _peek(stream, 2) == b"\x1f\x8b":
                stream = stack.enter_context(gzip.open(stream))
            try:
                yield stream
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise BartNerError(f"{self.name}: damaged gzip data: {error}") from error

    def starts_with(self, signature: bytes) -> bool:
        with self.open_bytes() as stream:
            return stream.read(len(signature)) == signature

    @contextmanager
    def open_text(self, encoding: str, *, newline: str | None = None) -> Iterator[TextIO]:
        with self.open_bytes() as stream:
            if _peek(stream, 3) == codecs.BOM_UTF8:
                encoding = "utf-8-sig"
            elif _peek(stream, 2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                encoding = "utf-16"
            try:
                with io.TextIOWrapper(stream, encoding, newline=newline) as text:
                    yield text
            except UnicodeError as error:
                raise BartNerError(
                    f"{self.name}: not {encoding} text ({getattr(error, 'reason', error)}); "
                    "name its encoding, such as --encoding cp1252 for Windows-1252"
                ) from error

    def head(self, encoding: str) -> str:
        """The start of the text, from its first visible character."""
        with self.open_text(encoding) as stream:
            while chunk := stream.read(4096):
                if chunk.strip():
                    return (chunk + stream.read(4096)).lstrip()
        return ""

    def text(self, encoding: str) -> str:
        """The whole file as one record, with its line ends as they are."""
        with self.open_text(encoding, newline="") as stream:
            text = stream.read(MAX_RECORD_CHARACTERS + 1)
        if len(text) > MAX_RECORD_CHARACTERS:
            raise BartNerError(f"{self.name}: {TOO_LARGE}")
        return text

    def lines(self, encoding: str) -> Iterator[tuple[int, str]]:
        """Each line's number and its text, without the line end."""
        with self.open_text(encoding) as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_RECORD_CHARACTERS + 1), ""), 1):
                if len(line) > MAX_RECORD_CHARACTERS:
                    raise BartNerError(f"{self.name}:{number}: {TOO_LARGE}")
                yield number, line.rstrip("\n").lstrip("\ufeff")  # files joined with `cat` have a BOM at each seam

    def blocks(self, encoding: str) -> Iterator[list[tuple[int, str]]]:
        """The numbered lines between blank lines."""
        block: list[tuple[int, str]] = []
        size = 0
        for number, line in self.lines(encoding):
            if line.strip():
                block.append((number, line))
                size += len(line)
                if size > MAX_RECORD_CHARACTERS:
                    raise BartNerError(f"{self.name}:{block[0][0]}: {TOO_LARGE}; end each with a blank line")
            elif block:
                yield block
                block, size = [], 0
        if block:
            yield block


def _peek(stream: IO[bytes], size: int) -> bytes:
    head = stream.read(size)
    stream.seek(0)
    return head
