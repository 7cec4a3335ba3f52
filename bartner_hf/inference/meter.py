"""Progress and rate on standard error: one line that is redrawn on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterable, Iterator
from warnings import warn

from tqdm import tqdm

from ..model.errors import BartNerError, BartNerWarning
from .chunks import Chunk
from .progress import Progress
from .tasks import Reject

_LOG_EVERY_SECONDS = 30


class Meter:
    """Counts one run's chunks into `progress` as they pass. It tells of the first `rejects_told` rejects."""

    def __init__(self, progress: Progress, *, rejects_told: int = sys.maxsize, is_shown: bool = True) -> None:
        self.progress, self._done_before = progress, progress.documents
        self._room, self._is_shown = rejects_told, is_shown
        self._first_reject: Reject | None = None
        self._began = self._logged = time.monotonic()

    @property
    def rate(self) -> str:
        done = self.progress.documents - self._done_before
        return f"{done / max(time.monotonic() - self._began, 1e-9):,.1f} documents/s"

    def count(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        progress, is_redrawn = self.progress, self._is_shown and sys.stderr.isatty()
        untold: list[Reject] = []
        with tqdm(initial=self._done_before, unit=" documents", leave=False, disable=not is_redrawn) as bar:
            for chunk in chunks:
                self._first_reject = self._first_reject or next(iter(chunk.rejects), None)
                untold += chunk.rejects[: self._room]
                self._room = max(0, self._room - len(chunk.rejects))
                # If the first chunk is all rejects, it may be the whole input: one mistake, which gets one message.
                while untold and (chunk.tasks or progress.records):
                    bar.clear()
                    warn(f"rejected {untold.pop(0)}", BartNerWarning, stacklevel=2)
                progress.count(chunk)
                yield chunk
                bar.update(len(chunk.tasks))
                if self._is_shown and not is_redrawn and time.monotonic() - self._logged >= _LOG_EVERY_SECONDS:
                    self._logged = time.monotonic()
                    print(f"{progress.documents:,} documents, {self.rate}", file=sys.stderr)

    def require_documents(self) -> None:
        if (rejected := self.progress.rejected) and not self.progress.documents:
            lead = f"all {rejected:,} records were rejected; the first is " if rejected > 1 else ""
            raise BartNerError(f"{lead}{self._first_reject}")
