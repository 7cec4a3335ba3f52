from configparser import ConfigParser
from pathlib import Path


def test_the_version_is_the_packages(bartner):
    (setup := ConfigParser()).read(Path(__file__).parents[2] / "setup.cfg")
    outcome = bartner("--version")
    assert (outcome.status, outcome.out) == (0, f"bartner {setup['metadata']['version']}\n")
