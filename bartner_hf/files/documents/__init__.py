"""From the bytes of a PDF, a Word file, a workbook, a web page or e-mail to text with parts.

Nothing in a document is run or fetched. A reader's library is imported when its first file is read.
"""

import mailbox
import re
import shutil
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from ...model.errors import BartNerError
from ..file import MAX_RECORD_CHARACTERS, File, Place, Records
from .content import MAX_FILE_BYTES, Content, library_faults

_READERS = {"pdf": "pdf", "docx": "word", "xlsx": "excel", "html": "html", "eml": "mail"}
KINDS = (*_READERS, "mbox")

_ENDINGS = {"docm": "docx", "xlsm": "xlsx", "htm": "html", "xhtml": "html", "mbx": "mbox"} | {k: k for k in KINDS}
_HEADER = rb"[\w-]+:.*\n(?:[ \t].*\n)*"
_STARTS = {
    "pdf": rb"%PDF-",
    "docx": rb"(?s)(?=PK).*?PK\x03\x04.{26}word/",
    "xlsx": rb"(?s)(?=PK).*?PK\x03\x04.{26}xl/",
    "html": rb"(?i)\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b",
    "mbox": rb"From \S+ +\w{3} \w{3} +\d.*\n" + _HEADER,
    # Text that was copied from a mail program has From and Subject too, but none of these.
    "eml": rb"(?i)(?:%s)*(Received|Return-Path|Delivered-To|MIME-Version|Message-ID):" % _HEADER,
}


def kind_of(name: str | PurePath, head: bytes = b"") -> str | None:
    """The kind that a file's name says, or else its first bytes. None if it is no document of these kinds."""
    ending = PurePath(PurePath(name).name.lower().removesuffix(".gz")).suffix[1:]
    head = head[:8192].removeprefix(b"\xef\xbb\xbf")
    return _ENDINGS.get(ending) or next((kind for kind, start in _STARTS.items() if re.match(start, head)), None)


def read_content(data: bytes, kind: str, most: int = MAX_RECORD_CHARACTERS, depth: int = 0) -> Content:
    """One document of at most `most` characters. An error gives the cause alone, as the caller knows the place."""
    if len(data) > MAX_FILE_BYTES:
        raise BartNerError(f"a document may have at most {MAX_FILE_BYTES:,} bytes")
    if not data:
        raise BartNerError("the file is empty")
    content, reader = Content(most, depth), import_module(f".{_READERS[kind]}", __name__)
    with library_faults(kind):
        reader.read(data, content)
    return content


def read_contents(file: File, kind: str, most: int = MAX_RECORD_CHARACTERS) -> Records:
    """A file's document, or each message of a mailbox. One that cannot be read is yielded as its error."""
    for place, data in file_messages(file, kind):
        try:
            yield place, read_content(data, "eml" if kind == "mbox" else kind, most)
        except BartNerError as error:
            yield place, error


def file_messages(file: File, kind: str) -> Iterator[tuple[Place, bytes]]:
    """The bytes of each document of a file."""
    return _messages(file) if kind == "mbox" else _whole(file)


def _whole(file: File) -> Iterator[tuple[Place, bytes]]:
    with file.open_bytes() as stream:
        yield Place(file.name), stream.read(MAX_FILE_BYTES + 1)


def _messages(file: File) -> Iterator[tuple[Place, bytes]]:
    with TemporaryDirectory() as folder, file.open_bytes() as stream:
        head = stream.peek(8192)
        if not head.startswith(b"From "):
            yield Place(file.name), stream.read(MAX_FILE_BYTES + 1)  # a lone message, or its error
            return
        # `mailbox` wants a plain file, and opens it for writing.
        with (path := Path(folder, "mbox")).open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        with closing(mailbox.mbox(path, create=False)) as box:
            for number, key in enumerate(box.iterkeys(), 1):
                data = box.get_file(key).read(MAX_FILE_BYTES + 1)
                yield Place(file.name, record=number), re.sub(rb"(?m)^>(>*From )", rb"\1", data)
