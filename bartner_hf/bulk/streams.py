"""Files and pipes as lines, in a way that one damaged line does not end."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from ..corpora.files import MAX_RECORD_CHARACTERS, TOO_LARGE, File
from ..model.errors import BartNerError

Line = tuple[int, str | BartNerError]

_REWINDABLE_BYTES = 1 << 20


class LenientFile(File):
    """Bytes that do not decode become lone surrogates, for which their own record is rejected later."""

    @contextmanager
    def open_text(self, encoding: str, *, newline: str | None = None) -> Iterator[TextIO]:
        stream: Any
        with super().open_text(encoding, newline=newline) as stream:
            stream.reconfigure(errors="surrogateescape")
            yield stream

    def bounded_lines(self, encoding: str) -> Iterator[Line]:
        """Each line's number and its text with the line end, or an error for one too long to hold."""
        with self.open_text(encoding, newline="") as stream:
            pieces = iter(lambda: stream.readline(MAX_RECORD_CHARACTERS + 1), "")
            for number, line in enumerate(pieces, 1):
                if len(line) <= MAX_RECORD_CHARACTERS:
                    yield number, line
                    continue
                while not line.endswith(("\n", "\r")):
                    line = next(pieces, "\n")
                yield number, BartNerError(TOO_LARGE)


class Pipe(io.RawIOBase):
    """Stands in for a `File`'s path. It keeps the start of a stream, which is read again to tell the format."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._start = bytearray()
        self._at = self._taken = 0

    def open(self, mode: str) -> io.BufferedReader:
        self.seek(0)
        return io.BufferedReader(self)

    def readinto(self, buffer: Any) -> int:
        if self._at < self._taken:
            data = self._start[self._at : self._at + len(buffer)]
        else:
            data = self._stream.read1(len(buffer))
            self._taken += len(data)
            if self._taken <= _REWINDABLE_BYTES:
                self._start += data
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if (offset, whence) != (0, io.SEEK_CUR):
            if whence != io.SEEK_SET or offset > self._taken or self._taken > _REWINDABLE_BYTES:
                raise BartNerError("this input has to be read out of order, which a pipe cannot be; save it as a file")
            self._at = offset
        return self._at

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        """Each look at the file closes it, and the next must still find it open."""
