"""The options and the running state of one pass over a corpus, which every reader is handed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, TypedDict

from ..files.file import UnreadableError
from ..model.errors import BartNerError, warn


class ReadOptions(TypedDict, total=False):
    """The keyword arguments of every function that reads a corpus."""

    format: str | None  # by default told from the content
    labels: Sequence[str] | None  # keep only these
    skip_bad: bool  # skip and count damaged records, rather than stop at the first
    encoding: str | None  # of files without a BOM; UTF-8 by default
    tag_names: Sequence[str] | None  # what the integer tags 0, 1, 2... stand for
    columns: Sequence[str] | None  # the word column, then the tag columns: names, or numbers from 1
    accept_text: bool  # read a file of no known format as one text, rather than refuse it
    keep_unannotated: bool  # read tasks that nobody has annotated as texts, rather than leave them out
    word_tags: bool  # each word's cell in `columns` is its label, whatever it holds, as for parts of speech


@dataclass(kw_only=True)
class ReadState:
    """Those of `ReadOptions`, and then what an input to tag has: `text_column` is None for a corpus."""

    format: str | None = None
    labels: Sequence[str] | None = None
    skip_bad: bool = False
    encoding: str | None = None
    tag_names: Sequence[str] | None = None
    columns: Sequence[str] | None = None
    accept_text: bool = False
    keep_unannotated: bool = False
    word_tags: bool = False
    text_column: str | None = None
    has_columns: bool = False  # whether the user named the column of the text or of the id
    quotes: bool | None = True
    wants_entities: bool = True

    def __post_init__(self) -> None:
        for name in ("labels", "tag_names", "columns"):
            if isinstance(getattr(self, name), str):
                raise BartNerError(f"{name} must be a list of names, not one string")
        self.codec = self.encoding or "utf-8"
        try:
            "".encode(self.codec)
        except LookupError:
            raise BartNerError(f"unknown encoding {self.codec!r}; usual ones are utf-8, cp1252 and utf-16-le") from None
        self.place = ""
        self.name = PurePosixPath()  # of the file that is being read, within its folder
        self.expected: str | None = None  # the format that the user or that name says
        self.layout: Any = None  # of its columns, if telling its format found them
        self.position = 0
        self.documents_begun = 0
        self.skipped = 0
        self.first_fault = ""
        self._notices: Counter[str] = Counter()
        self._first_places: dict[str, str] = {}

    def next_id(self) -> str:
        """The id of a record that has none: its position in the corpus, from 1."""
        self.position += 1
        return str(self.position)

    def next_document(self) -> str:
        """The name of a document whose start is marked without one."""
        self.documents_begun += 1
        return str(self.documents_begun)

    @contextmanager
    def record(self, place: str) -> Iterator[None]:
        """Read one record. An error in the block gets `self.place` before it, or is counted under `skip_bad`."""
        self.place = place
        try:
            yield
        except UnreadableError as error:
            raise UnreadableError(f"{self.place}: {error}") from None
        except BartNerError as error:
            if not self.skip_bad:
                raise BartNerError(f"{self.place}: {error} (--skip-bad skips damaged records)") from None
            self.skipped += 1
            self.first_fault = self.first_fault or f"{self.place}: {error}"

    def note(self, what: str, count: int = 1, *, name: str = "") -> None:
        """Count something that was repaired or left out, to be told once at the end."""
        if count:
            self._notices[what] += count
            self._first_places.setdefault(what, f"{self.place}: {name}" if name else self.place)

    def note_at(self, what: str, place: object, count: int = 1) -> None:
        self.place = str(place)
        self.note(what, count)

    def report(self) -> None:
        for what, count in self._notices.items():
            warn(f"{what}: {count:,} (first at {self._first_places[what]})")
        if self.skipped:
            warn(f"damaged records skipped: {self.skipped:,} (first at {self.first_fault})")
