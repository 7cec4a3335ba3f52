"""Reads a recipe: a YAML file, with overrides from the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from warnings import warn

import yaml

from ..files.yaml_file import BoundedLoader, open_yaml
from ..model.errors import BartNerError, BartNerWarning
from .keys import TYPES, check_key, checked
from .migration import DROPPED, migrated
from .settings import Recipe


def read_recipe(path: Path | None = None, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """The settings of a file, or of one of the project's recipes given by name, under the overrides."""
    settings = {} if path is None else _read_file(_find(path))
    given = {key: checked(key, value, f"--{key}") for key, value in (overrides or {}).items()}
    if "span_scorer" in given:
        settings["verifier"] = settings.get("verifier", True) and given["span_scorer"]
    recipe = Recipe.from_dict(settings | given)
    return recipe if path is None else replace(recipe, name=str(path))


def parse_overrides(words: Sequence[str], flags: Sequence[str] = ()) -> dict[str, Any]:
    """`--max_steps 100 --bf16 --seed=3` as a mapping. Values are YAML, and a key alone means true.

    `flags` are the command's own, which a mistyped key may also have meant.
    """
    overrides: dict[str, Any] = {}
    key = None
    for word in words:
        if word.startswith("--"):
            key, has_value, word = word[2:].partition("=")
            key = key.replace("-", "_")
            check_key(key, f"--{key}", flags)
            overrides[key] = True
            if not has_value:
                continue
        if key is None:
            raise BartNerError(f"unexpected {word!r}: overrides look like --max_steps 100")
        try:
            overrides[key] = word if TYPES[key] in (str, str | None) else BoundedLoader(word).get_single_data()
        except yaml.YAMLError:
            overrides[key] = word
        key = None
    return overrides


def project_recipes() -> dict[str, Path]:
    package = Path(__file__).parents[1]
    # A wheel has the recipes inside the package, and a checkout beside it.
    folder = package / "recipes" if (package / "recipes").is_dir() else package.parent / "recipes"
    return {each.stem: each for each in sorted(folder.glob("*.yaml"))}


def _find(path: Path) -> Path:
    if path.is_file():
        return path
    known = project_recipes()
    if str(path) not in known:
        raise BartNerError(f"{path}: no such file, nor one of the project's recipes: {', '.join(known)}")
    return known[str(path)]


def _read_file(path: Path) -> dict[str, Any]:
    with open_yaml(path) as loader:
        root = loader.get_single_node()
        if root is None:
            warn(f"{path} has no settings, so the paper's are used", BartNerWarning, stacklevel=1)
            return {}
        if not isinstance(root, yaml.MappingNode):
            raise BartNerError(f"{path}:1: a recipe is a YAML file of `key: value` lines")
        settings: dict[str, Any] = {}
        for key_node, value_node in root.value:
            key, where = key_node.value, f"{path}:{key_node.start_mark.line + 1}"
            if not isinstance(key, str):
                raise BartNerError(f"{where}: a recipe is a YAML file of `key: value` lines")
            if key in settings:
                raise BartNerError(f"{where}: {key} is set twice")
            if key == "labels":
                _keep_as_text(value_node)
            value = loader.construct_object(value_node, deep=True)
            settings[key] = value if key in DROPPED else checked(key, value, where)
    return migrated(settings, str(path))


def _keep_as_text(node: yaml.Node) -> None:
    """Labels such as `No` and `1` are names, whatever YAML makes of them."""
    if isinstance(node, yaml.CollectionNode):
        for item in node.value:
            (item[0] if isinstance(item, tuple) else item).tag = "tag:yaml.org,2002:str"
