"""Converted models, kept so that a later start needs neither the conversion nor torch."""

import os
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import constants

from ... import __version__
from ...files.writing import atomic_folder
from ...starters import find_adapter
from ..hub import commit_of

_UNUSED_SECONDS = 30 * 24 * 3600
# The code that decides what a conversion holds, which may change between two releases.
_WRITERS = ("../quantization", "answers", "converting", "encoders", "graph", "heads", "layers", "tracing")


def place_of(model: str | os.PathLike, quantize: str | None, hub_options: Mapping[str, Any]) -> Path:
    """The model's folder in the cache. Its name has one hash for which model it is, and one for its state."""
    source, state = find_adapter(model) or Path(model, hub_options.get("subfolder") or ""), sha256()
    if source.is_file():
        state.update(source.read_bytes())
    elif source.is_dir():
        stats = sorted((each.name, each.stat()) for each in source.iterdir() if each.is_file())
        state.update(repr([(name, own.st_size, own.st_mtime_ns, own.st_ctime_ns) for name, own in stats]).encode())
    else:
        state.update(repr(commit_of(model, hub_options)).encode())
    for name in _WRITERS:
        state.update(Path(__file__).parent.joinpath(f"{name}.py").read_bytes())
    which = sha256(
        repr((source.resolve() if source.exists() else source, hub_options.get("revision"), quantize)).encode()
    )
    name = f"{__version__}-{which.hexdigest()[:16]}-{state.hexdigest()[:16]}"
    return Path(constants.HF_ASSETS_CACHE, "bartner_hf", "onnx", name)


def is_kept(folder: Path) -> bool:
    with suppress(OSError):  # a cache may be read-only
        os.utime(folder)
    return folder.is_dir()


def keep(folder: Path, write: Callable[[Path], None]) -> None:
    """One process writes at a time, so workers that start together convert once, and what is half-written is dead."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent.with_suffix(".lock")):
        if not folder.is_dir():
            for other in folder.parent.iterdir():
                if _is_outdated(other, folder):
                    shutil.rmtree(other, ignore_errors=True) if other.is_dir() else other.unlink()
            with atomic_folder(folder) as staged:
                write(staged)


def _is_outdated(other: Path, new: Path) -> bool:
    return (
        not other.name.startswith(f"{__version__}-")
        or other.name.startswith(new.name.rpartition("-")[0])
        or time.time() - other.stat().st_mtime > _UNUSED_SECONDS
    )
