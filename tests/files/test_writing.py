from itertools import count
from pathlib import Path

import pytest

from bartner_hf import BartNerError
from bartner_hf.files.writing import atomic_file, atomic_folder


def save(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def contents(folder):
    return {str(path.relative_to(folder)): path.is_dir() or path.read_text() for path in folder.rglob("*")}


def test_an_interrupted_file_leaves_nothing(tmp_path, capsys):
    for path in (tmp_path / "new/out", "-"):
        with pytest.raises(KeyboardInterrupt), atomic_file(path) as stream:
            stream.write("half")
            raise KeyboardInterrupt
    assert (contents(tmp_path), capsys.readouterr().out) == ({}, "")


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    path = save(tmp_path / "file", "old")
    path.chmod(0o600)
    (tmp_path / "link").symlink_to(path)
    with atomic_file(tmp_path / "link") as stream:
        stream.write("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_folder_keeps_unrelated_files(tmp_path):
    save(tmp_path / "sub/notes", "mine")
    save(tmp_path / "sub/a", "old")
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path) as folder:
        (folder / "b").write_text("half")
        raise KeyboardInterrupt
    with atomic_folder(tmp_path) as folder:
        (folder / "sub").mkdir()
        (folder / "sub/a").write_text("new")
    assert contents(tmp_path) == {"sub": True, "sub/notes": "mine", "sub/a": "new"}


def test_a_folder_in_the_way_of_a_file_changes_nothing(tmp_path):
    save(tmp_path / "b/notes", "mine")
    with pytest.raises(BartNerError, match="in the way"), atomic_folder(tmp_path) as folder:
        (folder / "a").write_text("new")
        (folder / "b").write_text("new")
    assert contents(tmp_path) == {"b": True, "b/notes": "mine"}


def replace_folder(folder, monkeypatch, *, interrupted_at):
    """Ctrl-C comes right after the renames with these numbers."""
    calls, rename = count(), Path.replace

    def replace(*paths):
        rename(*paths)
        if next(calls) in interrupted_at:
            raise KeyboardInterrupt

    with atomic_folder(folder) as staged:
        for name in ("a", "added/b", "c", "sub/d"):
            save(staged / name, "new")
        monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.parametrize("moment", range(6))
def test_a_folder_that_is_interrupted_while_it_is_replaced_is_all_old(tmp_path, monkeypatch, moment):
    for name in ("a", "sub/d", "unrelated"):
        save(tmp_path / name, "old")
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        replace_folder(tmp_path, monkeypatch, interrupted_at={moment})
    assert contents(tmp_path) == before


def test_old_files_that_cannot_be_put_back_are_kept_and_named(tmp_path, monkeypatch):
    for name in ("a", "c"):
        save(tmp_path / name, "old")
    with pytest.raises(BartNerError, match="only partly replaced") as error:
        replace_folder(tmp_path, monkeypatch, interrupted_at={4, 5})
    assert list(contents(tmp_path).values()).count("old") == 2
    assert "old" in contents(Path(str(error.value).split(" are in ")[1])).values()
