import subprocess
import sys

import pytest

from bartner_hf.corpora import write_documents
from tests import tiny

pytestmark = pytest.mark.slow


def python(script, folder=None):
    done = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_commands_without_a_model_import_neither_torch_nor_transformers(tmp_path):
    write_documents(tiny.DOCUMENTS, tmp_path / "a.jsonl")
    script = """
import sys
from bartner_hf.cli.main import main
for command in ("--help", "convert a.jsonl b.jsonl", "score a.jsonl b.jsonl", "view a.jsonl"):
    try:
        main(command.split())
    except SystemExit as stop:
        assert not stop.code, command
    assert not {"torch", "transformers", "datasets"} & sys.modules.keys(), command
"""
    python(script, tmp_path)


@pytest.mark.parametrize("imports", ["bartner_hf, transformers", "transformers, bartner_hf"])
def test_the_auto_classes_are_registered_in_either_order(checkpoint, imports):
    text = tiny.DOCUMENTS[0].text
    python(f"import {imports}; assert transformers.pipeline('pointer-ner', {str(checkpoint)!r})({text!r})")
