"""Converted models, kept so that a later start needs neither the conversion nor torch."""

import hashlib
import os
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import constants

from ...extras import require
from ...files.writing import atomic_folder
from ...model.settings import ONNX_SETTINGS
from ...starters import find_adapter

_PACKAGE = Path(__file__).parents[2]


def converted(model: str | os.PathLike, quantize: str | None, **hub_options: Any) -> Path:
    """The model's folder in the cache. It is made anew when the model or the code that converts it has changed."""
    digest = hashlib.sha256(repr((quantize, hub_options.get("subfolder"), _identity(model, hub_options))).encode())
    for source in sorted([*_PACKAGE.glob("model/*.py"), *_PACKAGE.glob("loading/**/*.py")]):
        digest.update(source.read_bytes())
    folder = Path(constants.HF_ASSETS_CACHE, "bartner_hf", "onnx", digest.hexdigest()[:32])
    if not (folder / ONNX_SETTINGS).is_file():
        require("onnx", "onnxscript")
        from .converting import convert

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):  # workers that start together convert once
            if not (folder / ONNX_SETTINGS).is_file():
                with atomic_folder(folder) as staged:
                    convert(model, staged, quantize=quantize, **hub_options)
                print(f"converted to ONNX, and kept for the next time in {folder}", file=sys.stderr)
    return folder


def _identity(model: str | os.PathLike, hub_options: dict[str, Any]) -> object:
    if adapter := find_adapter(model):
        return hashlib.sha256(adapter.read_bytes()).hexdigest()
    if (folder := Path(model, hub_options.get("subfolder") or "")).is_dir():
        stats = {each: each.stat() for each in folder.resolve().iterdir() if each.is_file()}
        return sorted((str(each), own.st_size, own.st_mtime_ns, own.st_ctime_ns) for each, own in stats.items())
    from ..checkpoints import commit_of

    return str(model), commit_of(model, **hub_options)
