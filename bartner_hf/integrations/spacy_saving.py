"""What the spaCy component keeps in its folder of a saved pipeline, and in that pipeline's `config.cfg`."""

import re
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..model.errors import BartNerError
from ..model.settings import ONNX_SETTINGS
from ..starters import is_starter

_MODEL, _ADAPTER, _VOCABULARY = _COPIES = "model", "model.safetensors", "vocabulary"


def save_files(folder: Path, model: str, vocabulary: str | None) -> None:
    """What is on disk is copied in, so that the pipeline can move. Only an earlier copy is ever deleted."""
    source, folder = Path(model).resolve(), folder.resolve()
    words = Path(vocabulary).resolve() if vocabulary else None
    is_there = source in (folder, (folder / _MODEL).resolve(), (folder / _ADAPTER).resolve())
    replaced = [] if is_there else [_MODEL, _ADAPTER]
    replaced += [_VOCABULARY] if words and words.parent != folder / _VOCABULARY else []
    needed = [each for each in (source, words) if each for name in replaced if each.is_relative_to(folder / name)]
    if needed or (_is_model(folder) and not is_there):
        raise BartNerError(f"{folder} holds a model or its vocabulary, which saving would replace: save elsewhere")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as aside:
        if not is_there and source.is_file():
            shutil.copy(source, Path(aside, _ADAPTER))
        elif not is_there and source.is_dir() and not is_starter(model):
            inner = folder.relative_to(source).parts[:1] if folder.is_relative_to(source) else ()
            shutil.copytree(source, Path(aside, _MODEL), ignore=shutil.ignore_patterns("checkpoint-*", *inner))
        if words and _VOCABULARY in replaced:
            Path(aside, _VOCABULARY).mkdir()
            shutil.copy(words, Path(aside, _VOCABULARY, Path(vocabulary or "").name))
        for name in replaced:
            for old, new in ((folder / name, Path(aside, f"old-{name}")), (Path(aside, name), folder / name)):
                if old.exists():
                    old.rename(new)


def saved_files(folder: Path, model: str, vocabulary: str | None) -> tuple[str, str | None]:
    """The copies in the folder, in place of the names that the pipeline's config has."""
    folder = folder.resolve()
    models = [folder] if _is_model(folder) else [folder / _MODEL, folder / _ADAPTER]
    if vocabulary and (copy := folder / _VOCABULARY / Path(vocabulary).name).is_file():
        vocabulary = str(copy)
    return str(next(filter(Path.exists, models), model)), vocabulary


def _is_model(folder: Path) -> bool:
    return any((folder / name).is_file() for name in ("config.json", ONNX_SETTINGS))


def escape_config(config: Path, name: str, keys: Iterable[str]) -> None:
    """spaCy has just written this file, and would read the key `ICD:code` back as `ICD`, and `$` as `$$`."""
    section = rf"(?s)\[components\.{re.escape(name)}[].].*?(?=\n\n|\Z)"
    text = re.sub(section, lambda own: own[0].replace("$$", "\\u0024"), config.read_text("utf-8"))
    for key in keys:
        escaped = re.sub(r"^[#;\[\s]|[:=]|\s$", lambda sign: f"\\u{ord(sign[0]):04x}", key)
        text = text.replace(f"\n{key} = ", f"\n{escaped} = ")
    config.write_text(text, "utf-8")


def unescaped(names: Any) -> Any:
    restore = partial(re.sub, r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)))
    return {restore(key): value for key, value in names.items()} if isinstance(names, dict) else names
