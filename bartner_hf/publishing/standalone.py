"""A folder that tags where only ONNX Runtime, tokenizers and NumPy are installed."""

import ast
import os
import shutil
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from ..files.guard import check_output
from ..files.writing import atomic_folder
from ..model.errors import BartNerError

_PACKAGE = Path(__file__).parents[1]
_COPY = "bartner_runtime"
_SCRIPT = f'''"""Finds named entities.

    python tag.py < texts.jsonl > tagged.jsonl      # --help has the options

    from tag import load
    load()("Your text.")
"""

import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
sys.path.insert(0, str(FOLDER))

from {_COPY}.loading.onnx.pipeline import OnnxPipeline  # noqa: E402
from {_COPY}.loading.onnx.script import main  # noqa: E402


def load(**options):
    """A pipeline, which takes a text or a list of texts. `options`, such as `threshold`, are its calls' defaults."""
    return OnnxPipeline(FOLDER, **options)


if __name__ == "__main__":
    main(FOLDER)
'''


def export_standalone(model: str | os.PathLike, output: Path, *, quantize: str | None = "auto") -> None:
    check_output(output, model=model, folder=True)
    if any(output.expanduser().glob("*")):
        raise BartNerError(f"{output} is not empty: choose another folder")
    from ..loading.auto import converted

    with atomic_folder(output) as folder:
        shutil.copytree(converted(model, quantize, {}), folder, dirs_exist_ok=True)
        for source in _needed_by(_PACKAGE / "loading/onnx/script.py", set()):
            copy = folder / _COPY / source.relative_to(_PACKAGE)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        for package in (folder / _COPY).glob("**/"):
            (package / "__init__.py").touch()
        (folder / "tag.py").write_text(_SCRIPT, encoding="utf-8")
        # The versions that converted it. Later ones have renamed what the folder calls.
        needed = (f"{name}~={version(name)}\n" for name in ("onnxruntime", "tokenizers"))
        (folder / "requirements.txt").write_text("".join(needed) + "numpy>=2\n", encoding="utf-8")


def _needed_by(source: Path, seen: set[Path]) -> Iterator[Path]:
    """The file, and those of the package that it imports."""
    if source not in seen:
        seen.add(source)
        yield source
        for node in ast.parse(source.read_bytes()).body:
            if isinstance(node, ast.ImportFrom) and node.level and node.module:
                yield from _needed_by(source.parents[node.level - 1] / f"{node.module.replace('.', '/')}.py", seen)
