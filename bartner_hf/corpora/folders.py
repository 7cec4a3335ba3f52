"""Finds the files of a corpus, in a folder or an archive, and the splits that they form."""

import re
import sys
import tarfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from warnings import warn

from ..model.errors import BartNerError, BartNerWarning
from .files import File

Files = dict[PurePosixPath, File]

MAX_ARCHIVE_BYTES = 1_000_000_000
SPLIT_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "devel", "development", "val", "valid", "validation", "testa"), "dev"),
    **dict.fromkeys(("test", "testing", "testb"), "test"),
}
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
    """The files of a corpus by their path within it, in order."""
    if str(path) == "-":
        return {PurePosixPath(path): File("standard input", sys.stdin.buffer.read())}
    if archive := next(filter(_is_archive, (path, *path.parents)), None):
        files = _archive_files(archive, PurePosixPath(*path.relative_to(archive).parts))
    elif path.is_dir():
        found = (*path.glob("*"), *path.glob("*/**/*"))  # the second pattern enters a split that is a link
        files = {_key(*f.relative_to(path).parts): File(str(f), f) for f in found if not f.is_dir()}
    elif not path.is_file():  # a pipe can be read only once, and telling the format takes a first look
        return {PurePosixPath(path.name): File(str(path), path.read_bytes())}
    else:
        pair = [path.with_suffix(ending.upper() if path.suffix.isupper() else ending) for ending in _BRAT_ENDINGS]
        chosen = pair if path in pair and all(map(Path.exists, pair)) else [path]
        return {_key(file.name): File(str(file), file) for file in chosen}
    kept = [name for name in files if _is_brat(name, files) or not _NOT_DATA.fullmatch(name.name)]
    kept = [name for name in kept if not any(part.startswith((".", "__MACOSX")) for part in name.parts)]
    if not kept:
        raise BartNerError(f"{path} holds no files to read")
    if len(kept) == 1 and _is_archive(path / kept[0]):
        return list_files(path / kept[0])
    return {name: files[name] for name in sorted(kept, key=_natural_order)}


def _key(*parts: str) -> PurePosixPath:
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
                    files[_key(*key.parts)] = File(f"{archive}/{name}", stream.read())
    except (tarfile.TarError, EOFError, zlib.error, KeyError) as error:
        raise BartNerError(f"{archive}: damaged, or not a tar archive") from error
    return files


def _is_brat(name: PurePosixPath, files: Files) -> bool:
    return name.suffix in _BRAT_ENDINGS and name.with_suffix(".ann") in files


def _split_of(name: str) -> str | None:
    splits = {SPLIT_NAMES.get(word.removesuffix("set")) for word in re.findall("[a-z]+", name.lower())} - {None}
    return splits.pop() if len(splits) == 1 else None


def find_splits(source: Path, files: Files) -> dict[str, Files]:
    """The files of "train", "dev" and "test", told from the names in the folder; or else all of them as "all"."""
    entries: dict[str, Files] = {}
    for name, file in files.items():
        inner = PurePosixPath(*name.parts[1:]) if len(name.parts) > 1 else name
        entries.setdefault(name.parts[0], {})[inner] = file
    named: dict[str | None, list[str]] = {}
    for entry in entries:
        named.setdefault(None if _is_brat(PurePosixPath(entry), files) else _split_of(entry), []).append(entry)
    others = named.pop(None, [])
    if not named and len(others) == 1 and PurePosixPath(others[0]) not in files:
        return find_splits(source / others[0], entries[others[0]])
    if not named or (len(named) == 1 and (others or _key(source.name) in files)):
        return {"all": files}
    if others:
        warn(f"{source}: left out, as no split is named so: {listed(others)}", BartNerWarning, stacklevel=2)
    splits = {}
    for split in filter(named.__contains__, ("train", "dev", "test")):
        names = named[split]
        if len({re.sub(r"\d+|-[0-9a-f]{16}", "", name) for name in names}) > 1:  # shards differ only by number
            raise BartNerError(f"{source}: {listed(names)} could each be the {split} split; name the one to read")
        splits[split] = (
            entries[names[0]] if len(names) == 1 else {n: f for n, f in files.items() if n.parts[0] in names}
        )
    return splits


def listed(names: Iterable[object], most: int = 8) -> str:
    shown = [str(name)[:80] for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")
