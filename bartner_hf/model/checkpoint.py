"""What loading and saving a model do beyond transformers: the files beside the weights, and where they came from."""

import json
import os
import shutil
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from transformers import AutoTokenizer, PreTrainedTokenizerBase
from transformers.utils import CONFIG_NAME, GENERATION_CONFIG_NAME, PROCESSOR_NAME, cached_file, extract_commit_hash

from .configuration_bartner import AUTO_MAP, BartNerConfig
from .errors import BartNerError, BartNerWarning
from .settings import HUB_OPTIONS, Cutting, names_of


class HubOptions(dict[str, Any]):
    """The options that a model was loaded with, so that its tokenizer can be fetched from the same place later."""

    @classmethod
    def pinned(cls, name: str | os.PathLike, arguments: Mapping[str, Any]) -> "HubOptions":
        """With the commit in place of a branch, which may move."""
        options = cls({key: arguments[key] for key in HUB_OPTIONS if arguments.get(key) is not None})
        if not Path(name).exists() and (commit := extract_commit_hash(options.find(name, CONFIG_NAME), None)):
            options["revision"] = commit
        return options

    def find(self, name: str | os.PathLike, file: str) -> str | None:
        return cached_file(name, file, _raise_exceptions_for_missing_entries=False, **self)

    def read_json(self, name: str | os.PathLike, file: str) -> dict[str, Any] | None:
        if (path := self.find(name, file)) is None:
            return None
        try:
            return {**json.loads(Path(path).read_bytes())}
        except (ValueError, TypeError) as error:
            raise BartNerError(f"{path}: damaged or incomplete: {error}") from error

    def load_tokenizer(self, config: BartNerConfig) -> PreTrainedTokenizerBase:
        return AutoTokenizer.from_pretrained(config.name_or_path, trust_remote_code=False, **self)

    def __deepcopy__(self, _: Any) -> "HubOptions":
        return HubOptions(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return HubOptions, ({key: value for key, value in self.items() if key != "token"},)  # a pickle may be shared


def check_generation_config(name: str | os.PathLike, options: HubOptions) -> None:
    """transformers takes a damaged file for a missing one, and goes on with defaults."""
    if options.read_json(name, GENERATION_CONFIG_NAME) is None:
        message = f"{name} has no {GENERATION_CONFIG_NAME}, so any saved threshold and search settings are lost"
        warnings.warn(message, BartNerWarning, stacklevel=3)


def saved_cutting(name: str | os.PathLike, options: HubOptions) -> dict[str, Any]:
    saved = options.read_json(name, PROCESSOR_NAME) or {}
    return {key: saved[key] for key in names_of(Cutting) if key in saved}


def processor_settings(config: BartNerConfig, cutting: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of a `BartNerProcessor` for this config."""
    positions = config.max_position_embeddings
    limits = {"window_size": min(Cutting.window_size, positions), "max_target_length": positions}
    limits |= {"case_step": config.vocab_size} if config.see_case else {}
    return {"labels": config.labels, "representation": config.representation, **limits, **cutting}


def add_processor_file(config: BartNerConfig, folder: Path) -> None:
    """A model and its tokenizer then make a whole checkpoint. A processor's own file wins, if it fits the model."""
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(BartNerError):
        there = HubOptions().read_json(folder, PROCESSOR_NAME) or {}
        if (there.get("labels"), there.get("representation")) == (config.labels, config.representation):
            return
    names = {"processor_class": "BartNerProcessor", "auto_map": {"AutoProcessor": AUTO_MAP["AutoProcessor"]}}
    content = json.dumps(names | processor_settings(config, config.cutting or {}), indent=2)
    (folder / PROCESSOR_NAME).write_text(content + "\n", encoding="utf-8")


def give_weights_the_usual_mode(folder: Path) -> None:
    """safetensors writes files that only their owner can read."""
    for weights in folder.glob("model*.safetensors"):
        shutil.copymode(folder / CONFIG_NAME, weights)
