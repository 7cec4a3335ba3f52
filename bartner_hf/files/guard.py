"""The one check of an output, which every command makes before it loads a model or touches a file."""

import os
import stat
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import IO

from ..model.errors import BartNerError

Name = str | os.PathLike[str]

STANDARD_OUTPUT = ("-", "/dev/stdout")
_PARTNERS = {".txt": ".ann", ".ann": ".txt", ".TXT": ".ANN", ".ANN": ".TXT"}  # either file of brat brings the other
_MODEL_ENDINGS = (".json", ".safetensors", ".bin", ".model", ".txt", ".py", ".yaml", ".md")


def is_stream(output: Name) -> bool:
    """Standard output, a pipe or a device: none can be replaced by a finished file."""
    return str(output) in STANDARD_OUTPUT or Path(output).is_fifo() or Path(output).is_char_device()


def check_output(
    output: Name | None,
    *,
    inputs: Sequence[Name | None] = (),
    model: Name | None = None,
    folder: bool = False,
    replaces: Collection[str] = ("*",),
    in_place: bool = False,
) -> None:
    """Refuse an output that cannot be written, that would replace an input, or that would be read as one.

    Args:
        output: A file, "-" for standard output, or None for no output.
        inputs: Files, folders, paths into archives, or "-". Names that are not on disk, such as Hub ids, pass.
        model: The model that is read. New files may go in its folder, but none of its own may be replaced.
        folder: Whether the output is a folder.
        replaces: Patterns for the names that may be written or deleted in that folder. Inputs may have the others.
        in_place: Whether the user has asked for an input file to be replaced.
    """
    if output is None:
        return
    check_writable(output, folder=folder)
    target = Path(output).expanduser().resolve()
    own = _stream_identity(sys.stdout) if str(output) in STANDARD_OUTPUT else _identity(target)
    if own is None:  # a terminal, a pipe or a device
        return
    around = set() if str(output) in STANDARD_OUTPUT else {_identity(each) for each in target.parents} - {None}
    read = [(f"the input {name}", path) for name in inputs if name for path in _paths_read(name)]
    for what, path in read:
        if _identity(path) in around:
            raise BartNerError(f"{output} lies inside {what} and would be read with it; write it elsewhere")
    if "-" in map(str, inputs) and own == _stream_identity(sys.stdin) and not in_place:
        raise BartNerError(f"{output} is also standard input; give the output another name")
    for what, path in (*(() if in_place and not folder else read), *_model_parts(model)):
        if _identity(path) == own:
            raise BartNerError(f"{output} would replace {what}; give the output another name")
        if folder and any(fnmatch(name, pattern) for name in _entry_of(path, own) for pattern in replaces):
            raise BartNerError(f"{output} holds {what}, which could be replaced; choose another folder")


def check_writable(output: Name, *, folder: bool) -> None:
    """Refuse a file in place of a folder, the reverse, and a place where nothing can be written."""
    path = Path(output).expanduser()
    if not str(output):
        raise BartNerError("the output's name is empty")
    if not folder and str(output).endswith(("/", os.sep)):
        raise BartNerError(f"{output} is a folder; give the name of a file")
    if str(output) in STANDARD_OUTPUT:
        if folder:
            raise BartNerError("this output is a folder, which cannot go to standard output; give the name of a folder")
        return
    try:
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
            if stat.S_ISDIR(mode) != folder:
                kinds = ("file", "folder") if folder else ("folder", "file")
                raise BartNerError("{} is a {}; give the name of a {}".format(output, *kinds))
            if not os.access(path, os.W_OK):
                raise BartNerError(f"{output}: cannot write there: it is read-only")
            if not folder and not stat.S_ISREG(mode):  # a pipe or a device
                return
        tempfile.TemporaryFile(dir=nearest_folder(path.resolve())).close()
    except OSError as error:
        raise BartNerError(f"{output}: cannot write there: {error.strerror}") from error


def nearest_folder(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.is_dir())


def _identity(path: Path) -> object:
    """The same for every name of a file or a folder, also one that is yet to be made. None for a pipe or a device."""
    try:
        found = path.stat()
    except OSError:
        return os.path.realpath(path)
    return (found.st_dev, found.st_ino) if stat.S_IFMT(found.st_mode) in (stat.S_IFREG, stat.S_IFDIR) else None


def _stream_identity(stream: IO[str]) -> object:
    """That of the file which the shell has redirected the stream to, if any."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG((found := os.fstat(stream.fileno())).st_mode):
            return found.st_dev, found.st_ino
    return None


def _entry_of(path: Path, folder: object) -> list[str]:
    """The name in that folder under which `path` lies, if it does."""
    real = Path(os.path.realpath(path))
    return [each.name for each in (real, *real.parents[:-1]) if _identity(each.parent) == folder]


def _paths_read(name: Name) -> Iterator[Path]:
    """An input, and whatever it leads to that may also have a name outside it."""
    path = Path(name).expanduser()
    if str(name) == "-":
        return
    if not path.is_dir():
        if archive := next(filter(Path.is_file, (path, *path.parents)), None):
            yield archive
            yield archive.with_suffix(_PARTNERS.get(archive.suffix, archive.suffix))
        return
    yield path
    seen = set()
    for parent, folders, files in os.walk(path, followlinks=True):
        if (identity := _identity(Path(parent))) in seen:  # links may form a loop
            folders.clear()
            continue
        seen.add(identity)
        for each in (Path(parent, entry) for entry in (*folders, *files)):
            with suppress(OSError):
                if each.is_symlink() or (each.is_file() and each.stat().st_nlink > 1):
                    yield each


def _model_parts(model: Name | None) -> list[tuple[str, Path]]:
    if not model or not (path := Path(model).expanduser()).exists():
        return []
    parts = [each for each in path.glob("*") if each.suffix in _MODEL_ENDINGS and each.is_file()]
    parts = [each for each in parts if each.stat().st_size]  # an empty one is what the shell makes for `>`
    return [(f"the model {model}", path), *((f"a file of the model {model}", each) for each in parts)]
