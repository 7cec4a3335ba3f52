"""Finds the files of an input, in a folder or an archive."""

import os
import re
import sys
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from ..model.errors import BartNerError, warn
from .file import File

Files = dict[PurePosixPath, File]

_BRAT_ENDINGS = (".ann", ".txt")
_HIDDEN = (".", "~$", "__MACOSX", "lost+found")
_NOT_DATA = re.compile(r"((?i:README)|LICEN[CS]E|COPYING|NOTICE|CITATION)(\.\w+)?|(?i:Thumbs.db|desktop.ini|.*\.conf)")
_MAY_BE_A_TEXT = re.compile(r"(licen[cs]e|copying|notice|citation)(\.\w+)?", re.I)
# What systems, open Office files, brat and jobs leave in folders. It is not worth a warning.
_LITTER = re.compile(
    r"\.DS_Store|\._.*|__MACOSX|Thumbs\.db|desktop\.ini|lost\+found|\.git\w*|\.stats_cache|\..*\.job"
    r"|~\$.*|\.~lock\..*|(annotation|visual|tools|kb_shortcuts)\.conf",
    re.I,
)
MAX_ARCHIVE_BYTES = 1_000_000_000


def exists(path: Path) -> bool:
    """Whether the path is on disk, leads into an archive that is, or is "-" for standard input."""
    return str(path) == "-" or path.exists() or any(map(is_archive, path.parents))


def list_files(path: Path, *, texts: bool = False) -> Files:
    """The files of an input by their path within it, in order. A warning names those that are passed over.

    With `texts`, and in a brat folder, any text is a document, so one such as notice.txt is not passed over.
    """
    passed_over: list[str] = []
    if str(path) == "-":
        return {PurePosixPath(path): File("standard input", sys.stdin.buffer.read())}
    if archive := next(filter(is_archive, (path, *path.parents)), None):
        members = archive_files(archive, PurePosixPath(*path.relative_to(archive).parts))
        files = {name_within(*name.parts): file for name, file in members.items()}
    elif path.is_dir():
        files = {name_within(*f.relative_to(path).parts): File(str(f), f) for f in _walk(path, passed_over)}
    elif not path.is_file():  # a pipe can be read only once, and telling the format takes a first look
        return {PurePosixPath(path.name): File(str(path), path.read_bytes())}
    else:
        pair = [path.with_suffix(ending.upper() if path.suffix.isupper() else ending) for ending in _BRAT_ENDINGS]
        chosen = pair if path in pair and all(map(Path.exists, pair)) else [path]
        return {name_within(file.name): File(str(file), file) for file in chosen}
    texts = texts or any(name.suffix == ".ann" for name in files)
    kept = []
    for name in sorted(files, key=_natural_order):
        is_other = _NOT_DATA.fullmatch(name.name) or (may_be_about_data(name) and not texts)
        if (is_brat(name, files) or not is_other) and not any(part.startswith(_HIDDEN) for part in name.parts):
            kept.append(name)
        elif not any(map(_LITTER.fullmatch, name.parts)):
            passed_over.append(str(name))
    if not kept:
        raise BartNerError(f"{path} holds no files to read" + (f" but {listed(passed_over)}" if passed_over else ""))
    if passed_over:
        warn(f"{path}: passed over: {listed(passed_over)}")
    if len(kept) == 1 and is_archive(path / kept[0]):
        return list_files(path / kept[0], texts=texts)
    return {name: files[name] for name in kept}


def may_be_about_data(name: PurePosixPath) -> bool:
    return bool(_MAY_BE_A_TEXT.fullmatch(name.name))


def _walk(root: Path, passed_over: list[str]) -> Iterator[Path]:
    """Every file, and each hidden folder in place of its files. Links are followed, but not in circles."""

    def refuse(error: OSError) -> None:
        raise BartNerError(f"{error.filename}: cannot be read: {error.strerror}") from error

    entered = {root.resolve()}
    for parent, folders, names in os.walk(root, onerror=refuse, followlinks=True):
        yield from (Path(parent, name) for name in names)
        inside, folders[:] = [Path(parent, name) for name in sorted(folders)], []
        for folder in inside:
            real = folder.resolve()
            # At the top, two splits may be links to one folder.
            is_read = folder.parent != root and not entered.isdisjoint((real, *real.parents))
            if folder.name.startswith(_HIDDEN):
                yield folder
            elif folder.is_symlink() and (is_read or folder.parent.resolve().is_relative_to(real)):
                passed_over.append(f"{folder.relative_to(root)} (a link back into the input)")
            else:
                if folder.is_symlink() and real.is_relative_to(root.resolve()):
                    message = f"{folder} is a link to another folder of the input, whose files are read twice"
                    warn(message)
                folders.append(folder.name)
                entered.add(real)


def name_within(*parts: str) -> PurePosixPath:
    name = PurePosixPath(*parts)
    return name.with_suffix(name.suffix.lower()) if name.suffix.lower() in _BRAT_ENDINGS else name


def _natural_order(name: PurePosixPath) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(name)), str(name)


def is_brat(name: PurePosixPath, files: Files) -> bool:
    return name.suffix in _BRAT_ENDINGS and name.with_suffix(".ann") in files


def listed(names: Iterable[object], most: int = 8) -> str:
    shown = [str(name)[:80] for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".tar", ".tar.gz", ".tgz")) and path.is_file()


def archive_files(archive: Path, inside: PurePosixPath) -> dict[PurePosixPath, File]:
    """The files under `inside`, by their path from there."""
    files, size = {}, 0
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                name, size = PurePosixPath(member.name.lstrip("/")), size + member.size
                if size > MAX_ARCHIVE_BYTES:
                    raise BartNerError(f"{archive} holds over {MAX_ARCHIVE_BYTES:,} bytes; unpack it first")
                if not member.isdir() and name.is_relative_to(inside) and (stream := tar.extractfile(member)):
                    key = PurePosixPath(name.name) if name == inside else name.relative_to(inside)
                    files[key] = File(f"{archive}/{name}", stream.read())
    except (tarfile.TarError, EOFError, zlib.error, KeyError) as error:
        raise BartNerError(f"{archive}: damaged, or not a tar archive") from error
    return files
