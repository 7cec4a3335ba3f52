"""The progress file of a job. Later releases must open it: change `FORMAT` with its meaning, and extend `_migrated`."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..files.writing import put_in_place
from ..model.errors import BartNerError
from .chunks import Chunk, Position

FORMAT = 2


@dataclass
class Progress:
    """What is safely on disk. Bytes beyond the two sizes are from a write that was cut short.

    `settings` has all that decides the result. `output` is the hash and `output_format` the format of the finished
    output, noted before it takes its place.
    """

    settings: dict[str, Any]
    records: int = 0
    checksum: int = 0
    entities: int = 0
    rejected: int = 0
    tagged_bytes: int = 0
    rejects_bytes: int = 0
    output: str = ""
    output_format: str = ""
    finished: bool = False

    @property
    def position(self) -> Position:
        return Position(self.records, self.checksum)

    @property
    def documents(self) -> int:
        return self.records - self.rejected

    def count(self, chunk: Chunk) -> None:
        self.records, self.checksum = chunk.end
        self.entities += sum(len(task.document.entities) for task in chunk.tasks)
        self.rejected += len(chunk.rejects)

    def changes(self, settings: dict[str, Any]) -> list[str]:
        """The settings that differ. One that is absent counts as unset."""
        settings = json.loads(json.dumps(settings))
        return [name for name in self.settings | settings if self.settings.get(name) != settings.get(name)]

    def save(self, path: Path) -> None:
        new = path.with_suffix(".new")
        new.write_text(json.dumps({"format": FORMAT} | asdict(self), indent=1))
        put_in_place(new, path)

    @classmethod
    def load(cls, path: Path) -> "Progress":
        try:
            stored = _migrated(json.loads(path.read_bytes()))
            if (version := stored.pop("format")) == FORMAT:
                progress = cls(**stored)
                if all(type(value) is type(getattr(cls({}), name)) for name, value in stored.items()):
                    return progress
        except (ValueError, TypeError, KeyError, AttributeError):
            version = FORMAT
        fault = "is damaged" if version == FORMAT else f"has format {version}, which needs a newer bartner_hf"
        raise BartNerError(f"{path} {fault}; --overwrite starts again")


def _migrated(stored: dict[str, Any]) -> dict[str, Any]:
    if stored["format"] == 1:
        settings = stored["settings"]
        settings["--nested"] = False if settings.pop("--no-nested", None) else None
        settings.pop("--backend", None)
        stored["format"] = 2
    return stored


def append_safely(path: Path, content: bytes, *, at: int) -> int:
    """Write after the first `at` bytes, and wait until the disk has it. Returns the new size."""
    with path.open("ab") as stream:
        stream.truncate(at)
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    return at + len(content)
