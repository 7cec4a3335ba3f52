"""The benchmarks reach into the package's own modules, so a move there must not leave them behind."""

import importlib
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


@pytest.mark.parametrize("name", sorted(path.stem for path in BENCHMARKS.glob("*.py")))
def test_a_benchmark_imports(name, monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    assert Path(importlib.import_module(name).__file__).parent == BENCHMARKS
