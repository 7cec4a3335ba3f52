"""The files of a job that can be killed at any moment and carried on.

Rows go to OUTPUT.partial, and only then does the progress file count them. It lies in .OUTPUT.job with the lock, and
stays after the job, so that running the command once more changes nothing.
"""

import glob
import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..files.json_records import EXACT, json_line
from ..files.records import write_records
from ..files.writing import atomic_file, put_in_place
from ..model.entities import Row
from ..model.errors import BartNerError, warn
from .chunks import Chunk
from .outputs import Output
from .progress import Progress, append_safely


def json_lines(rows: Iterable[Row]) -> bytes:
    return "".join(map(json_line, rows)).encode(errors="backslashreplace")


def _fingerprint(path: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(filter(Path.is_file, (path, *path.rglob("*")))):
        with file.open("rb") as stream:
            digest.update(bytes(file.relative_to(path)) + hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


class Job:
    progress: Progress

    def __init__(self, output: Output, check: Callable[..., None]) -> None:
        """`check` refuses a path whose replacement would cost an input."""
        self._output, self.name, self.format, self.overwrite = output, output.path, output.format, output.overwrite
        self.output = path = Path(output.path).expanduser().resolve()
        self.partial = path.parent / f"{path.name}.partial"
        self.rejects = path.parent / f"{path.name}.rejects.jsonl"
        self.folder = path.parent / f".{path.name}.job"
        self._progress_file = self.folder / "progress.json"
        self._held_rejects = self.folder / "rejects.jsonl"
        self._staging = self.folder / "staging"
        self._check = check
        for own in (self.partial, self.rejects, self.folder):
            check(own, folder=own == self.folder)
        if not self.folder.exists():
            self._refuse_to_replace(self.output, self.partial, self.rejects)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when its process dies, so none is ever stale."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.folder / "lock").acquire(blocking=False)
        except Timeout:
            raise BartNerError(f"another job is writing {self.name}") from None
        with lock:
            yield

    def open(self, settings: dict[str, Any]) -> bool:
        """Take up the earlier run's progress, or start anew. True if its output is already in place."""
        earlier = self._earlier_progress()
        if earlier and not (self.overwrite and earlier.finished) and self._is_published(earlier, settings):
            self.progress = earlier
            return True
        if earlier and earlier.output and not earlier.finished and self.output.is_dir():
            self.overwrite |= not earlier.changes(settings)  # it was stopped while it moved its files in
        self._refuse_to_replace(self.output, *(() if earlier else (self.partial, self.rejects)))
        if earlier and earlier.documents and not earlier.finished:
            if not self.partial.exists():
                warn(f"{self.partial} is gone, so the job starts again")
            elif (obstacle := self._obstacle(earlier, settings)) is None:
                self.progress = earlier
                return False
            elif not self.overwrite:
                raise BartNerError(f"cannot carry on with {self.name}: {obstacle}; --overwrite starts again")
        self.progress = Progress(settings)
        self.progress.save(self._progress_file)
        return False

    def add(self, chunk: Chunk) -> None:
        """Make safe a chunk that `progress` has counted."""
        progress, rows = self.progress, json_lines(map(self._output.row, chunk.tasks))
        progress.tagged_bytes = append_safely(self.partial, rows, at=progress.tagged_bytes)
        if rejects := json_lines(reject._asdict() for reject in chunk.rejects):
            progress.rejects_bytes = append_safely(self._held_rejects, rejects, at=progress.rejects_bytes)
        progress.save(self._progress_file)

    def publish(self) -> None:
        """Put the rejects and the output in place."""
        progress = self.progress
        append_safely(self.partial, b"", at=progress.tagged_bytes)
        shutil.rmtree(self._staging, ignore_errors=True)
        self._staging.mkdir()
        if progress.rejected:
            append_safely(self._held_rejects, b"", at=progress.rejects_bytes)
            put_in_place(Path(shutil.copy(self._held_rejects, self._staging)), self.rejects)
        else:
            self.rejects.unlink(missing_ok=True)
        if progress.rejected and not progress.documents:
            return
        is_ready = self._output.write is None and self.output.suffix.lower() != ".gz"
        staged = self.partial if is_ready else self._staging / self.output.name
        if not is_ready:
            with self.partial.open(encoding="utf-8", newline="\n") as lines:
                (self._output.write or partial(write_records, format="jsonl"))(map(EXACT.decode, lines), staged)
        self._refuse_to_replace(self.output)
        progress.output, progress.output_format = _fingerprint(staged), self.format
        progress.save(self._progress_file)
        if staged.is_dir():
            self._remove_older_files(staged)
        put_in_place(staged, self.output)

    def _remove_older_files(self, staged: Path) -> None:
        """So that the older copy of a file that is now rejected does not pass for a new one."""
        names = [each.relative_to(staged).as_posix() for each in staged.rglob("*") if each.is_file()]
        record = self.folder / "files.json"
        older = json.loads(record.read_bytes()) if self._output.sweeps and record.exists() else []
        stale = [self.output / name for name in {*older, *self._output.claims} - set(names)]
        self._check(self.output, folder=True, replaces={glob.escape(name.split("/")[0]) for name in (*older, *names)})
        for old in filter(Path.is_file, stale):
            if old.parent.resolve().is_relative_to(self.output):
                old.unlink()
        with atomic_file(record) as stream:
            json.dump(names, stream)

    def close(self) -> None:
        self.progress.finished = True
        self.progress.save(self._progress_file)
        self.partial.unlink(missing_ok=True)
        self._held_rejects.unlink(missing_ok=True)
        shutil.rmtree(self._staging, ignore_errors=True)

    def _earlier_progress(self) -> Progress | None:
        try:
            return Progress.load(self._progress_file) if self._progress_file.exists() else None
        except BartNerError:
            if self.overwrite:
                return None
            raise

    def _is_published(self, earlier: Progress, settings: dict[str, Any]) -> bool:
        is_same_job = earlier.output_format == self.format and not earlier.changes(settings)
        return is_same_job and self.output.exists() and earlier.output == _fingerprint(self.output)

    def _obstacle(self, earlier: Progress, settings: dict[str, Any]) -> str | None:
        if changes := earlier.changes(settings):
            return f"since it was begun, these changed: {', '.join(changes)}"
        for path, size in ((self.partial, earlier.tagged_bytes), (self._held_rejects, earlier.rejects_bytes)):
            if size and (not path.exists() or path.stat().st_size < size):
                return f"{path} has been cut short"
        return None

    def _refuse_to_replace(self, *paths: Path) -> None:
        for path in () if self.overwrite else paths:
            if any(path.iterdir()) if path.is_dir() else path.exists() and path.stat().st_size:
                raise BartNerError(f"{path} exists and is not this job's output; --overwrite replaces it")
