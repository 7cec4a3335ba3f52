"""Reads a recipe: a YAML file, with overrides from the command line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from ..files.yaml_file import BoundedLoader, open_yaml
from ..loading.checkpoints import read_config
from ..model.configuration_bartner import BartNerConfig
from ..model.errors import BartNerError, warn
from .adapters import rank_of
from .keys import TYPES, check_key, checked
from .migration import DROPPED, migrated
from .settings import Recipe

# What a whole run has one of.
_NOT_IN_A_STAGE = re.compile("model|labels|train|dev|test|unlabelled|teacher|stages|warm_start|.*_dir|.*hub.*")


def read_recipe(path: Path | None = None, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """The settings of a file, or of one of the project's recipes given by name, under the overrides."""
    settings = {} if path is None else _read_file(_find(path))
    given = {key: checked(key, value, f"--{key}") for key, value in (overrides or {}).items()}
    if "span_scorer" in given:
        settings["verifier"] = settings.get("verifier", True) and given["span_scorer"]
    if stages := (settings | given).get("stages"):
        given["stages"] = [_stage(each, f"{path}: stage {n}", given) for n, each in enumerate(stages, start=1)]
    recipe = Recipe.from_dict(settings | given)
    return recipe if path is None else replace(recipe, name=str(path))


def _stage(changes: Mapping[str, Any], where: str, overrides: Mapping[str, Any]) -> dict[str, Any]:
    for key in filter(_NOT_IN_A_STAGE.fullmatch, changes):
        raise BartNerError(f"{where}: {key} is the same for all stages, so set it outside them")
    return {key: checked(key, value, where) for key, value in changes.items() if key not in overrides}


def default_recipe(overrides: Mapping[str, Any]) -> Recipe:
    """What a command that names no recipe trains. A trained model brings its own design, so it has another."""
    start = read_config(model := read_recipe(None, overrides).model)
    name = "fine-tune" if start.get("model_type") == BartNerConfig.model_type else "default"
    fitted = {"decoder_layers": 1} if start.get("decoder_layers") == 1 else {}
    if rank := rank_of(model):
        fitted = {"lora_rank": rank, "lora_alpha": rank}
    return replace(read_recipe(project_recipes()[name], {**fitted, **overrides}), name=name)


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
            if key in overrides:
                raise BartNerError(f"--{key} is given twice; give it once")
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
            warn(f"{path} has no settings, so the paper's are used")
            return {}
        if not isinstance(root, yaml.MappingNode):
            raise BartNerError(f"{path}:1: a recipe is a YAML file of `key: value` lines")
        settings: dict[str, Any] = {}
        for key_node, value_node in root.value:
            key, where = key_node.value, f"{path}:{key_node.start_mark.line + 1}"
            if not isinstance(key, str):
                raise BartNerError(f"{where}: a recipe is a YAML file of `key: value` lines")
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
