import errno
import os

import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.corpora import read_documents
from bartner_hf.files.folders import list_files

pytestmark = pytest.mark.filterwarnings("error::bartner_hf.BartNerWarning")


@pytest.fixture
def folder(tmp_path):
    def make(*names):
        for name in names:
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_text("" if name.endswith(".ann") else "Some words.")
        return tmp_path / "in"

    return make


def test_links_to_folders_are_followed_at_any_depth_but_not_in_circles(folder, tmp_path):
    root = folder("a/b/one.txt", "../elsewhere/two.txt")
    (root / "a/b/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(root)
    with pytest.warns(BartNerWarning, match=r"passed over: a/b/link/back \(a link back"):
        assert list(map(str, list_files(root))) == ["a/b/link/two.txt", "a/b/one.txt"]


def test_a_folder_that_is_read_under_two_names_is_told_of(folder):
    root = folder("2024/one.txt")
    (root / "latest").symlink_to("2024")
    with pytest.warns(BartNerWarning, match="latest is a link to another folder of the input, whose files are read"):
        assert list(map(str, list_files(root))) == ["2024/one.txt", "latest/one.txt"]


def test_an_unreadable_subfolder_is_an_error(folder, monkeypatch):
    root, scandir = folder("one.txt", "locked/two.txt"), os.scandir

    def refusing(path):  # a mode of 000 would not stop the root user
        if str(path).endswith("locked"):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    with pytest.raises(BartNerError, match="locked: cannot be read: Permission denied"):
        read_documents(root, format="text")


def test_hidden_files_are_named_but_not_what_systems_leave_behind(folder):
    root = folder("one.txt", ".DS_Store", "._one.txt", "annotation.conf", ".git/HEAD", "sub/Thumbs.db")
    assert list(map(str, list_files(root))) == ["one.txt"]
    with pytest.warns(BartNerWarning, match="passed over: .draft.txt, .old, readme.txt$"):
        assert len(list_files(folder(".draft.txt", ".old/two.txt", "readme.txt"))) == 1


def test_a_notice_is_a_document_wherever_texts_are(folder):
    root = folder("a.txt", "citation.txt", "notice.txt")
    assert [each.id for each in read_documents(root, format="text")] == ["a", "citation", "notice"]
    with pytest.warns(BartNerWarning, match="texts without an .ann file"):
        assert [each.id for each in read_documents(folder("a.ann"))] == ["a", "citation", "notice"]


@pytest.mark.parametrize("command", ["convert {0} -", "inspect {0} --model {1}", "tag --input {0} --model {1}"])
def test_a_command_names_a_licence_once_and_brats_settings_never(bartner, checkpoint, folder, command):
    root = folder("a.txt", "a.ann", "annotation.conf", "visual.conf", "tools.conf", ".stats_cache", "LICENSE")
    done = bartner(*command.format(root, checkpoint).split())
    assert done.status == 0 and done.err.count("passed over") == done.err.count("passed over: LICENSE\n") == 1
