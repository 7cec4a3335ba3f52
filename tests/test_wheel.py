"""Installed from a wheel or from a git URL, the package holds everything and works away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bartner_hf.corpora import write_documents
from tests import tiny

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]

USE_IT = """
import sys
import bartner_hf
from bartner_hf.cli.main import main

assert bartner_hf.__file__.startswith(sys.argv[1]), bartner_hf.__file__
train = ["train", "demo", "--train", "corpus.jsonl", "--output", "run", "--labels", "Place", "--max_steps", "1"]
tag = ["tag", "We met in Oslo."]
for arguments in ([*train, "--model", sys.argv[2]], [*tag, "--model", "run"], tag):
    try:
        main(arguments)
    except SystemExit as stop:
        assert not stop.code
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", source.parent, source)
    return next(source.parent.glob("*.whl"))


def git_url(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Everything"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.network
def test_an_installed_package_trains_by_recipe_name_and_tags(checkpoint, tmp_path):
    source = tmp_path / "source"
    for folder in ("bartner_hf", "recipes"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    only_it = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--disable-pip-version-check"]
    for package in (git_url, wheel):
        site = tmp_path / package.__name__
        run(sys.executable, "-m", "pip", "install", *only_it, "--target", site, package(source))
        assert contents(source / "bartner_hf").keys() <= contents(site / "bartner_hf").keys()
        assert (site / "bin/bartner").is_file()
    assert contents(tmp_path / "git_url/bartner_hf") == contents(site / "bartner_hf")  # so using one tests both

    write_documents(tiny.DOCUMENTS, tmp_path / "corpus.jsonl")
    environment = os.environ | {"PYTHONPATH": str(site)}
    printed = run(sys.executable, "-c", USE_IT, site, checkpoint, cwd=tmp_path, env=environment)
    assert '"Place", "spans": [[10, 14]]' in printed and '"LOC", "spans": [[10, 14]]' in printed
