import pytest
from huggingface_hub import constants


@pytest.fixture
def work_in(monkeypatch):
    """Go into a copy of a release's stored files, where the backbones are in a cache of their own."""

    def enter(folder):
        monkeypatch.chdir(folder)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(folder / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)

    return enter
