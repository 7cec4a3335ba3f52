"""A training run's settings: a YAML file, with overrides from the command line."""

import dataclasses
import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_type_hints

import yaml
from huggingface_hub.dataclasses import type_validator
from transformers import TrainingArguments

from ..model.errors import BartNerError

# Where these differ from TrainingArguments' own defaults.
DEFAULT_ARGUMENTS: dict[str, Any] = {
    "num_train_epochs": 10,
    "per_device_train_batch_size": 16,
    "per_device_eval_batch_size": 64,
    "warmup_steps": 0.06,
    "weight_decay": 0.01,
    "logging_steps": 50,
    "save_total_limit": 2,
    "report_to": "none",
}


@dataclass(frozen=True)
class Recipe:
    """docs/training.md explains each key. None leaves a setting as the starting checkpoint, or the paper, has it."""

    model: str = "facebook/bart-base"
    train: str | None = None
    dev: str | None = None
    test: str | None = None
    dev_fraction: float = 0.1
    recut_fraction: float | None = None
    discontinuous_repeats: int | None = None
    labels: list[str] | dict[str, str | None] | None = None
    expected_counts: dict[str, dict[str, int]] | None = None

    representation: str | None = None
    decoder_layers: int | None = None
    feed_encoder_state: bool | None = None
    monotonic_pointers: bool | None = None
    span_scorer: bool | None = None
    pointer_mlp: bool | None = None
    pointer_alpha: float | None = None
    pointer_dropout: float | None = None
    dropout: float | None = None
    attention_dropout: float | None = None
    activation_dropout: float | None = None

    newline_ends_sentence: bool | None = None
    fold_capitals: bool | None = None
    window_size: int | None = None
    window_overlap: int | None = None

    num_beams: int | None = None
    length_penalty: float | None = None
    threshold: float | None = None

    freeze_embeddings: bool = False
    max_grad_value: float | None = None
    lora_rank: int | None = None
    lora_alpha: int | None = None

    arguments: dict[str, Any] = field(default_factory=dict)  # the keys that are TrainingArguments'

    def given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def with_labels(self, names: Sequence[str] | None) -> "Recipe":
        """The recipe for these labels only, which keep any descriptions that it has for them."""
        if names is None:
            return self
        descriptions = self.labels if isinstance(self.labels, dict) else {}
        return dataclasses.replace(self, labels={name: descriptions.get(name) for name in names})

    def to_dict(self) -> dict[str, Any]:
        """The recipe as its file would have it, with the defaults written out and without credentials."""
        arguments = {key: value for key, value in self.arguments.items() if key != "hub_token"}
        return self.given(*_OWN_TYPES) | DEFAULT_ARGUMENTS | arguments


_OWN_TYPES = {name: hint for name, hint in get_type_hints(Recipe).items() if name != "arguments"}
_ARGUMENT_TYPES = {each.name: each.type for each in dataclasses.fields(TrainingArguments) if each.init}
_TYPES = _ARGUMENT_TYPES | _OWN_TYPES
# TrainingArguments accepts any number for these, and the run fails much later.
_POSITIVE = (
    "gradient_accumulation_steps",
    "learning_rate",
    "lora_alpha",
    "lora_rank",
    "max_grad_value",
    "num_beams",
    "num_train_epochs",
    "per_device_eval_batch_size",
    "per_device_train_batch_size",
)
_RATES = (
    "dev_fraction",
    "dropout",
    "attention_dropout",
    "activation_dropout",
    "label_smoothing_factor",
    "pointer_dropout",
    "recut_fraction",
    "threshold",
)


def read_recipe(path: Path | None = None, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """The settings of a file, or of one of the project's recipes given by name, under the overrides."""
    settings = {} if path is None else _read_file(_find(path))
    settings |= {key: _checked(key, value, f"--{key}") for key, value in (overrides or {}).items()}
    own = {key: settings.pop(key) for key in _OWN_TYPES if key in settings}
    return Recipe(**own, arguments=settings)


def parse_overrides(words: Sequence[str]) -> dict[str, Any]:
    """`--max_steps 100 --bf16 --seed=3` as a mapping. Values are YAML, and a key alone means true."""
    overrides: dict[str, Any] = {}
    key = None
    for word in words:
        if word.startswith("--"):
            key, has_value, word = word[2:].partition("=")
            key = key.replace("-", "_")
            overrides[key] = True
            if not has_value:
                continue
        if key is None:
            raise BartNerError(f"unexpected {word!r}: overrides look like --max_steps 100")
        try:
            is_text = _TYPES.get(key) in (str, str | None)
            overrides[key] = word if is_text and key != "resume_from_checkpoint" else yaml.safe_load(word)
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
    try:
        loader = yaml.SafeLoader(path.read_bytes())
        root = loader.get_single_node()
        if root is None:
            return {}
        if not isinstance(root, yaml.MappingNode):
            raise BartNerError(f"{path}:1: a recipe is a YAML file of `key: value` lines")
        settings: dict[str, Any] = {}
        for key_node, value_node in root.value:
            key, where = str(key_node.value), f"{path}:{key_node.start_mark.line + 1}"
            if key in settings:
                raise BartNerError(f"{where}: {key} is set twice")
            if key == "labels":
                _keep_as_text(value_node)
            settings[key] = _checked(key, loader.construct_object(value_node, deep=True), where)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BartNerError(f"{path}:{line}: not valid YAML: {error.problem}") from error
    except yaml.YAMLError as error:
        raise BartNerError(f"{path}: not text in UTF-8 or UTF-16") from error
    return settings


def _keep_as_text(node: yaml.Node) -> None:
    """Labels such as `No` and `1` are names, whatever YAML makes of them."""
    if isinstance(node, yaml.CollectionNode):
        for item in node.value:
            (item[0] if isinstance(item, tuple) else item).tag = "tag:yaml.org,2002:str"


def _checked(key: str, value: Any, where: str) -> Any:
    if key not in _TYPES:
        close = difflib.get_close_matches(key, _TYPES, n=1)
        raise BartNerError(f"{where}: unknown key {key!r}" + (f"; did you mean {close[0]!r}?" if close else ""))
    if key == "resume_from_checkpoint" and isinstance(value, bool):
        return value
    for candidate in _spellings(value):
        if not _fits(candidate, _TYPES[key]):
            continue
        if key in _POSITIVE and candidate is not None and not candidate > 0:
            raise BartNerError(f"{where}: {key} must be above 0, not {value}")
        if key == "discontinuous_repeats" and candidate is not None and candidate < 0:
            raise BartNerError(f"{where}: {key} must be 0 or more, not {value}")
        if key in _RATES and candidate is not None and not 0 <= candidate < 1:
            raise BartNerError(f"{where}: {key} must lie between 0 and 1, not {value}")
        return candidate
    expected = getattr(_TYPES[key], "__name__", str(_TYPES[key])).replace("transformers.trainer_utils.", "")
    raise BartNerError(f"{where}: {key} must be {expected}, not {value!r}")


def _spellings(value: Any) -> list[Any]:
    """YAML reads `5e-5` as text, `1` as an integer where a float is wanted, and the strategy `no` as false."""
    if isinstance(value, bool):
        return [value] if value else [value, "no"]
    try:
        return [value, float(value)] if isinstance(value, str | int) else [value]
    except ValueError:
        return [value]


def _fits(value: Any, hint: Any) -> bool:
    if isinstance(value, bool) and "bool" not in str(hint):
        return False
    try:
        type_validator("value", value, hint)
    except TypeError:
        return False
    return True
