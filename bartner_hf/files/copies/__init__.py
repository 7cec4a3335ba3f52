"""Copies an e-mail, a web page, a Word file or a workbook with other words in it.

Only what is known to be safe goes into a copy. Every text passes through the caller, and all else is left out.
"""

import mimetypes
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module

from ...model.errors import BartNerError
from ..documents import kind_of
from ..documents.content import MAX_FILE_BYTES, library_faults
from ..endings import FORMAT_OF_ENDING

SEAM = "\uffff"  # joins the runs of a text, which markup may cut inside a word; a change keeps every one
FILE_NAME = "\0file name"  # the header of a file's name

_WRITERS = {"docx": "word", "xlsx": "excel", "html": "html", "eml": "mail", "mbox": "mail"}
COPIED = tuple(_WRITERS)


@dataclass
class Editor:
    """`change(header, text)` gives the text for the copy. `left_out` gathers what the copy lacks."""

    change: Callable[[str, str], str]
    left_out: list[str] = field(default_factory=list)
    depth: int = 0  # of messages attached to messages

    def change_runs(self, runs: Sequence[str]) -> list[str]:
        """Runs that read as one text."""
        return self.change("text", SEAM.join(run.replace(SEAM, "") for run in runs)).split(SEAM) if runs else []


def copy_of(data: bytes, kind: str, editor: Editor) -> bytes:
    """Of a mailbox, `data` is one message."""
    if len(data) > MAX_FILE_BYTES:
        raise BartNerError(f"a document may have at most {MAX_FILE_BYTES:,} bytes")
    with library_faults(kind):
        return import_module(f".{_WRITERS[kind]}", __name__).copy(data, editor)


def check_readable(name: str, head: bytes) -> None:
    """Refuse a file that might pass for text, but whose words would not be seen."""
    if head.startswith(b"{\\rtf"):
        raise BartNerError("RTF cannot be redacted; save it as .docx")
    if (mimetypes.guess_type(name)[0] or "").startswith(("image/", "audio/")):
        raise BartNerError("an image or a recording cannot be redacted")


def as_mbox(message: bytes) -> bytes:
    """A message as a mailbox holds it."""
    return b"From redacted Thu Jan  1 00:00:00 1970\n" + re.sub(rb"(?m)^(>*From )", rb">\1", message) + b"\n"


def split_ending(name: str) -> tuple[str, str]:
    """A file's name and its ending. In anna.berg, all is name."""
    stem, dot, ending = name.removesuffix(".gz").rpartition(".")
    is_known = kind_of(name) or f".{ending.lower()}" in (
        *FORMAT_OF_ENDING,
        *mimetypes.types_map,
        ".log",
        ".md",
        ".yaml",
    )
    return (stem, name[len(stem) :]) if dot and stem and is_known else (name, "")
