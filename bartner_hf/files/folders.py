"""Finds the files of an input, in a folder or an archive."""

import re
import sys
import tarfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from ..model.errors import BartNerError
from .file import File

Files = dict[PurePosixPath, File]

MAX_ARCHIVE_BYTES = 1_000_000_000
_BRAT_ENDINGS = (".ann", ".txt")
_NOT_DATA = re.compile(
    r"\..*|__MACOSX|(README|LICEN[CS]E|COPYING|NOTICE|CITATION)(\.\w+)?|Thumbs\.db|desktop\.ini|.*\.conf", re.I
)


def _is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".tar", ".tar.gz", ".tgz")) and path.is_file()


def exists(path: Path) -> bool:
    """Whether the path is on disk, leads into an archive that is, or is "-" for standard input."""
    return str(path) == "-" or path.exists() or any(map(_is_archive, path.parents))


def list_files(path: Path) -> Files:
    """The files of an input by their path within it, in order."""
    if str(path) == "-":
        return {PurePosixPath(path): File("standard input", sys.stdin.buffer.read())}
    if archive := next(filter(_is_archive, (path, *path.parents)), None):
        files = _archive_files(archive, PurePosixPath(*path.relative_to(archive).parts))
    elif path.is_dir():
        found = (*path.glob("*"), *path.glob("*/**/*"))  # the second pattern enters a split that is a link
        files = {name_within(*f.relative_to(path).parts): File(str(f), f) for f in found if not f.is_dir()}
    elif not path.is_file():  # a pipe can be read only once, and telling the format takes a first look
        return {PurePosixPath(path.name): File(str(path), path.read_bytes())}
    else:
        pair = [path.with_suffix(ending.upper() if path.suffix.isupper() else ending) for ending in _BRAT_ENDINGS]
        chosen = pair if path in pair and all(map(Path.exists, pair)) else [path]
        return {name_within(file.name): File(str(file), file) for file in chosen}
    kept = [name for name in files if is_brat(name, files) or not _NOT_DATA.fullmatch(name.name)]
    kept = [name for name in kept if not any(part.startswith((".", "__MACOSX")) for part in name.parts)]
    if not kept:
        raise BartNerError(f"{path} holds no files to read")
    if len(kept) == 1 and _is_archive(path / kept[0]):
        return list_files(path / kept[0])
    return {name: files[name] for name in sorted(kept, key=_natural_order)}


def name_within(*parts: str) -> PurePosixPath:
    name = PurePosixPath(*parts)
    return name.with_suffix(name.suffix.lower()) if name.suffix.lower() in _BRAT_ENDINGS else name


def _natural_order(name: PurePosixPath) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(name)), str(name)


def _archive_files(archive: Path, inside: PurePosixPath) -> Files:
    files, size = {}, 0
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                name, size = PurePosixPath(member.name.lstrip("/")), size + member.size
                if size > MAX_ARCHIVE_BYTES:
                    raise BartNerError(f"{archive} holds over {MAX_ARCHIVE_BYTES:,} bytes; unpack it first")
                if not member.isdir() and name.is_relative_to(inside) and (stream := tar.extractfile(member)):
                    key = PurePosixPath(name.name) if name == inside else name.relative_to(inside)
                    files[name_within(*key.parts)] = File(f"{archive}/{name}", stream.read())
    except (tarfile.TarError, EOFError, zlib.error, KeyError) as error:
        raise BartNerError(f"{archive}: damaged, or not a tar archive") from error
    return files


def is_brat(name: PurePosixPath, files: Files) -> bool:
    return name.suffix in _BRAT_ENDINGS and name.with_suffix(".ann") in files


def listed(names: Iterable[object], most: int = 8) -> str:
    shown = [str(name)[:80] for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")
