"""The built wheel holds everything, and works away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from bartner_hf.corpora import write_documents
from tests import tiny

ROOT = Path(__file__).parents[1]

USE_IT = """
import sys
import bartner_hf
from bartner_hf.cli.main import main

assert bartner_hf.__file__.startswith(sys.argv[1]), bartner_hf.__file__
train = ["train", "demo", "--train", "corpus.jsonl", "--output", "run", "--labels", "Place", "--max_steps", "1"]
for arguments in ([*train, "--model", sys.argv[2]], ["tag", "We met in Oslo.", "--model", "run"]):
    try:
        main(arguments)
    except SystemExit as stop:
        assert not stop.code
"""


def test_the_wheel_trains_by_recipe_name_and_tags(checkpoint, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("bartner_hf", "recipes"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    expected = {path.relative_to(source).as_posix() for path in (source / "bartner_hf").rglob("*") if path.is_file()}
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()
        wheel.extractall(site)

    write_documents(tiny.DOCUMENTS, tmp_path / "corpus.jsonl")
    environment = os.environ | {"PYTHONPATH": str(site), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-c", USE_IT, site, checkpoint]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert '"spans": [[10, 14]]' in done.stdout
