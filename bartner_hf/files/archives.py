"""The files of a tar archive, which is read into memory."""

import tarfile
import zlib
from pathlib import Path, PurePosixPath

from ..model.errors import BartNerError
from .file import File

MAX_ARCHIVE_BYTES = 1_000_000_000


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
