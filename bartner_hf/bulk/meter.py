"""Progress and rate on standard error: one line that is redrawn on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterable, Iterator
from warnings import warn

from tqdm import tqdm

from ..model.errors import BartNerError, BartNerWarning
from .chunks import Chunk
from .rows import Reject

_LOG_EVERY_SECONDS = 30


class Meter:
    """Counts one run's chunks as they pass. It tells of the first `rejects_told` rejects, or of all."""

    def __init__(self, *, done_before: int = 0, rejects_told: int | None = None, is_shown: bool = True) -> None:
        self.documents = self.entities = self.rejected = 0
        self._first_reject = ""
        self._untold: list[Reject] = []
        self._done_before, self._rejects_told, self._is_shown = done_before, rejects_told, is_shown
        self._began = self._logged = time.monotonic()

    @property
    def rate(self) -> str:
        return f"{self.documents / max(time.monotonic() - self._began, 1e-9):,.1f} documents/s"

    def count(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        is_redrawn = self._is_shown and sys.stderr.isatty()
        with tqdm(initial=self._done_before, unit=" documents", leave=False, disable=not is_redrawn) as bar:
            for chunk in chunks:
                self._note_rejects(chunk, bar)
                yield chunk
                self.documents += len(chunk.rows)
                self.entities += sum(len(row["entities"]) for row in chunk.rows)
                bar.update(len(chunk.rows))
                if self._is_shown and not is_redrawn and time.monotonic() - self._logged >= _LOG_EVERY_SECONDS:
                    self._logged = time.monotonic()
                    print(f"{self._done_before + self.documents:,} documents, {self.rate}", file=sys.stderr)

    def require_documents(self) -> None:
        if self.rejected and not self.documents + self._done_before:
            raise BartNerError(
                self._first_reject
                if self.rejected == 1
                else f"all {self.rejected:,} records were rejected; the first is {self._first_reject}"
            )

    def _note_rejects(self, chunk: Chunk, bar: tqdm) -> None:
        # If the first chunk is all rejects, it may be the whole input: one mistake, which gets one message.
        is_held = not (chunk.rows or self.documents or self.rejected or self._done_before)
        room = None if self._rejects_told is None else max(0, self._rejects_told - self.rejected)
        self._untold += chunk.rejects[:room]
        self._first_reject = self._first_reject or str(next(iter(chunk.rejects), ""))
        self.rejected += len(chunk.rejects)
        while self._untold and not is_held:
            bar.clear()
            warn(f"rejected {self._untold.pop(0)}", BartNerWarning, stacklevel=2)
