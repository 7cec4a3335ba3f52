"""Output that is written whole or not at all."""

import errno
import gzip
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from ..model.errors import BartNerError
from .guard import STANDARD_OUTPUT, Name, check_writable, is_stream, nearest_folder

_TEXT: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}


class WriteError(OSError, BartNerError):
    """The system refused a write, as it does on a full disk."""

    def __str__(self) -> str:
        return f"{self.filename}: cannot write: {self.strerror}"


@contextmanager
def full_disk_as_error(name: Name) -> Iterator[None]:
    """Turn a write that fails for lack of room into a `WriteError` that names the output."""
    try:
        yield
    except Exception as error:
        # safetensors and tokenizers raise types of their own, with the system's code only in the message.
        in_message = re.search(r"\(os error (\d+)\)", str(error))
        code = int(in_message[1]) if in_message else getattr(error, "errno", None)
        if code not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise WriteError(code, os.strerror(code), str(name)) from error


def usual_mode(path: Path) -> None:
    """Give a file, or each file of a folder, the mode that the user's new files get. safetensors makes its own 600."""
    os.umask(mask := os.umask(0o077))
    for file in filter(Path.is_file, (path, *path.rglob("*"))):
        file.chmod(0o666 & ~mask)


@contextmanager
def atomic_path(path: Name, *, folder: bool = False) -> Iterator[Path]:
    """A path to build a file or a folder at, which becomes `path` if the block ends without an error."""
    check_writable(path, folder=folder)
    target = Path(path).expanduser().resolve()
    # A rename cannot cross file systems. Missing folders are made only once there is something to put in them.
    with full_disk_as_error(path), tempfile.TemporaryDirectory(prefix=".bartner-", dir=nearest_folder(target)) as near:
        yield (staged := Path(near, target.name))
        usual_mode(staged)
        put_in_place(staged, target)


@contextmanager
def atomic_folder(path: Name) -> Iterator[Path]:
    """An empty folder whose files move to `path` if the block ends without an error.

    In a folder that exists, files of the same name are replaced and all others stay.
    """
    with atomic_path(path, folder=True) as staged:
        staged.mkdir()
        yield staged


@contextmanager
def atomic_file(path: Name) -> Iterator[TextIO]:
    """A UTF-8 text stream that becomes `path` if the block ends without an error. "-" is standard output.

    Line ends are written as they are given. A name that ends in .gz is compressed.
    """
    opener: Any = gzip.open if Path(path).suffix.lower() == ".gz" else open
    is_standard = str(path) in STANDARD_OUTPUT
    if not is_stream(path):
        with atomic_path(path) as staged, opener(staged, "wt", **_TEXT) as stream:
            yield stream
        return
    # A pipe or a device cannot be replaced, so its output is held back until it is complete.
    with full_disk_as_error("standard output" if is_standard else path), tempfile.TemporaryFile("w+", **_TEXT) as held:
        yield held
        held.seek(0)
        if not is_standard:
            with opener(path, "wt", **_TEXT) as device:
                shutil.copyfileobj(held, device)
        elif hasattr(sys.stdout, "buffer"):  # UTF-8, whatever the locale
            sys.stdout.flush()
            sys.stdout.buffer.writelines(line.encode() for line in held)
            sys.stdout.buffer.flush()
        else:
            shutil.copyfileobj(held, sys.stdout)


def put_in_place(staged: Path, target: Path) -> None:
    """Move a finished file over `target`, or a finished folder's files into it. A replaced file keeps its mode."""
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


def _merge(staged: Path, target: Path) -> None:
    """No one rename does this, so the old files are set aside, and put back if it stops halfway."""
    names = sorted(each.relative_to(staged) for each in staged.rglob("*"))
    for name in names:
        if (target / name).exists() and (target / name).is_dir() != (is_folder := (staged / name).is_dir()):
            raise BartNerError(f"{target / name} is in the way of a {'folder' if is_folder else 'file'} of that name")
    added = [target / name for name in names if not os.path.lexists(target / name)]
    aside = Path(tempfile.mkdtemp(prefix=".bartner-old-", dir=target))
    try:
        for name in names:
            if (staged / name).is_dir():
                (target / name).mkdir(exist_ok=True)
                (aside / name).mkdir()
                continue
            if (target / name).exists():
                shutil.copymode(target / name, staged / name)
                (target / name).replace(aside / name)
            (staged / name).replace(target / name)
    except BaseException:
        _undo(target, aside, added)
        raise
    shutil.rmtree(aside)


def _undo(target: Path, aside: Path, added: list[Path]) -> None:
    try:
        for old in list(aside.rglob("*")):
            if old.is_symlink() or not old.is_dir():
                old.replace(target / old.relative_to(aside))
        for new in filter(Path.exists, reversed(added)):
            (new.rmdir if new.is_dir() else new.unlink)()
    except (OSError, KeyboardInterrupt) as error:
        raise BartNerError(f"{target} is only partly replaced; the old files that it lacks are in {aside}") from error
    shutil.rmtree(aside)
