import os
from dataclasses import dataclass
from pathlib import Path

import pytest
import torch
from hypothesis import HealthCheck, settings

from bartner_hf.cli.main import main
from tests import tiny

torch.set_num_threads(1)  # tiny models only lose by threads
settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
