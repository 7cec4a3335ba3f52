"""Output that is written whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TextIO

from ..model.errors import BartNerError


@contextmanager
def _staged(target: Path, parent: Path) -> Iterator[Path]:
    """A path to build `target` at. It lies under `parent`, since a rename cannot cross file systems."""
    while not parent.exists():  # missing folders are made only once there is something to put in them
        parent = parent.parent
    try:
        scratch = tempfile.TemporaryDirectory(prefix=".bartner-", dir=parent)
    except OSError as error:
        raise BartNerError(f"{target}: cannot write there: {error.strerror}") from error
    with scratch:
        yield Path(scratch.name) / "output"


def put_in_place(staged: Path, target: Path) -> None:
    """Move a finished file over `target`, whose mode it takes, or a finished folder's files into `target`."""
    if staged.is_file():
        with staged.open("ab") as stream:  # on the disk before the old one is gone
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, staged)
    elif target.exists():
        _merge(staged, target)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    staged.replace(target)


@contextmanager
def atomic_path(path: str | PathLike[str]) -> Iterator[Path]:
    """A path to write a file at, which becomes `path` if the block ends without an error."""
    target = Path(path).resolve()
    with _staged(target, target.parent) as staged:
        yield staged
        put_in_place(staged, target)


@contextmanager
def atomic_file(path: str | PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 text stream that becomes `path` if the block ends without an error. "-" is standard output.

    Line ends are written as they are given.
    """
    if Path(path).is_dir():
        raise BartNerError(f"{path} is a folder; give the name of a file")
    # A pipe or a device cannot be replaced, so its output is held back until it is complete.
    if str(path) == "-" or (Path(path).exists() and not Path(path).is_file()):
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as held:
            yield held
            held.seek(0)
            if str(path) == "-" and hasattr(sys.stdout, "buffer"):  # UTF-8, whatever the locale
                sys.stdout.flush()
                sys.stdout.buffer.writelines(line.encode() for line in held)
                sys.stdout.buffer.flush()
            elif str(path) == "-":
                shutil.copyfileobj(held, sys.stdout)
            else:
                with Path(path).open("w", encoding="utf-8", newline="") as device:
                    shutil.copyfileobj(held, device)
        return
    with (
        atomic_path(path) as staged,
        staged.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream,
    ):
        yield stream


@contextmanager
def atomic_folder(path: str | PathLike[str]) -> Iterator[Path]:
    """An empty folder whose files move to `path` if the block ends without an error.

    In a folder that exists, files of the same name are replaced and all others stay.
    """
    if str(path) == "-":
        raise BartNerError("this output is a folder, which cannot go to standard output; give the name of a folder")
    target = Path(path).resolve()
    if target.exists() and not target.is_dir():
        raise BartNerError(f"{path} is a file; give the name of a folder")
    with _staged(target, target) as staged:
        staged.mkdir()
        yield staged
        put_in_place(staged, target)


def _merge(staged: Path, target: Path) -> None:
    moves = [(new, target / new.relative_to(staged)) for new in sorted(staged.rglob("*"))]
    for new, old in moves:
        if old.exists() and old.is_dir() != new.is_dir():
            raise BartNerError(f"{old} is in the way of a {'folder' if new.is_dir() else 'file'} of that name")
    for new, old in moves:
        if new.is_dir():
            old.mkdir(exist_ok=True)
        else:
            new.replace(old)
