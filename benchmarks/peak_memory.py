"""The most memory that this process has held."""

import resource
import subprocess
import sys


def convert_elsewhere(model: str, *flags: str) -> None:
    """A process starts with its parent's peak, so the parent of one that is measured must load no model."""
    command = [sys.executable, "-m", "bartner_hf", "tag", "--model", model, *flags, "Oslo"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
