import gc
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
import torch
from huggingface_hub import constants
from hypothesis import HealthCheck, settings
from transformers import dynamic_module_utils

from bartner_hf.cli.main import main
from tests import tiny

# Tiny models only lose by threads, and each core has a worker of its own.
torch.set_num_threads(1)
os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # Files with a slow test go first, so that the workers finish together.
    slow = {item.path for item in items if item.get_closest_marker("slow") or item.get_closest_marker("network")}
    items.sort(key=lambda item: item.path not in slow)
    gc.freeze()  # or every full collection walks through all that torch and transformers have imported


@pytest.fixture(scope="session", autouse=True)
def own_modules_cache(tmp_path_factory):
    """`trust_remote_code` copies a checkpoint's code into this folder, which workers must not share."""
    os.environ["HF_MODULES_CACHE"] = dynamic_module_utils.HF_MODULES_CACHE = str(tmp_path_factory.mktemp("modules"))


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, which cannot be distributed with the project."""
    path = Path(os.environ.get("BARTNER_CORPORA", Path(__file__).parents[2] / "shared" / "data"))
    if not path.is_dir():
        pytest.skip("the real corpora are absent: set BARTNER_CORPORA to their folder")
    return path


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def bartner(capsys):
    """Runs the command line in this process: `bartner("score", gold, predicted).out`."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    """The folder of a tiny BART with random weights."""
    return tiny.save_backbone(tmp_path_factory.mktemp("backbone"))


@pytest.fixture(scope="session")
def checkpoint(backbone, tmp_path_factory):
    """The folder of a tiny pointer model that knows `tiny.DOCUMENTS` by heart."""
    folder = tmp_path_factory.mktemp("checkpoint")
    for part in tiny.overfit(*tiny.untrained(backbone, feed_encoder_state=True)):
        part.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session", autouse=True)
def own_conversions(tmp_path_factory):
    """Converted models stay out of the user's cache."""
    os.environ["HF_ASSETS_CACHE"] = constants.HF_ASSETS_CACHE = str(tmp_path_factory.mktemp("assets"))


@pytest.fixture(scope="session")
def _tiny_encoder(tmp_path_factory):
    from tests import tiny_meanings

    return tiny_meanings.save(tmp_path_factory.mktemp("meanings"))


@pytest.fixture
def tiny_meanings(_tiny_encoder, tmp_path_factory, monkeypatch):
    """Lets a `Vocabulary` work with no download, and keeps its index out of the user's cache."""
    monkeypatch.setattr("bartner_hf.steps.links.meanings.fetch", _tiny_encoder.joinpath)
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path_factory.mktemp("assets")))
