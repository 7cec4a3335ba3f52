"""The last step of writing: a finished file or folder takes the place of the old one."""

import os
import shutil
import tempfile
from pathlib import Path

from ..model.errors import BartNerError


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
