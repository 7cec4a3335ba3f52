"""Which settings a call to `generate` runs with."""

import warnings
from typing import Any

from transformers import GenerationConfig

from .errors import BartNerError, BartNerWarning
from .settings import Decoding

_DEFAULTS = {"num_beams": Decoding.num_beams, "length_penalty": Decoding.length_penalty, "max_new_tokens": None}
_HARMLESS = ("_token_id", "_from_model_config", "transformers_version", "use_cache", "_in_generate", "threshold")


def search_settings(saved: GenerationConfig, passed: GenerationConfig | None, **given: Any) -> dict[str, Any]:
    """An argument wins over a config that was passed, and that over the model's own."""
    asked = {} if passed is None else passed.to_diff_dict()
    if (max_length := asked.pop("max_length", None)) is not None:
        asked.setdefault("max_new_tokens", max_length - 1)  # it counts the decoder's start
    if unused := [name for name, on in asked.items() if on and name not in _DEFAULTS and not name.endswith(_HARMLESS)]:
        warnings.warn(f"the search for entities does not use {', '.join(unused)}", BartNerWarning, stacklevel=2)
    settings: dict[str, Any] = {
        name: next((x for x in (given[name], asked.get(name), getattr(saved, name)) if x is not None), default)
        for name, default in _DEFAULTS.items()
    }
    if any(settings[name] is not None and settings[name] < 1 for name in ("num_beams", "max_new_tokens")):
        raise BartNerError("num_beams and max_new_tokens must be at least 1")
    return settings
