"""Which way of decoding a call runs, and with which settings."""

import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .errors import BartNerError, BartNerWarning
from .settings import Decoding, check

if TYPE_CHECKING:
    from transformers import GenerationConfig

CANNOT_VERIFY = "this model was trained without a verifier, so it can only search; `bartner train` makes one that can"
_DEFAULTS = {"num_beams": Decoding.num_beams, "length_penalty": Decoding.length_penalty, "max_new_tokens": None}
_HARMLESS = ("_token_id", "_from_model_config", "_version", "use_cache", "_in_generate", "threshold", "decoding")


def decoding_of(saved: "GenerationConfig", given: str | None, search: Mapping[str, Any], *, can_verify: bool) -> str:
    """`given`, or "search" where an option of the search is set, or else the model's own way."""
    asked = [name for name in _DEFAULTS if search.get(name) is not None]
    asked += [] if search.get("constrained", True) else ["constrained=False"]
    if given == "verify" and asked:
        raise BartNerError(f'{asked[0]} is an option of the search, so it does not go with decoding="verify"')
    own = getattr(saved, "decoding", None) or ("verify" if can_verify and (saved.num_beams or 1) == 1 else "search")
    decoding = given or ("search" if asked else own)
    check(Decoding, {"decoding": decoding})
    if decoding == "verify" and not can_verify:
        raise BartNerError(CANNOT_VERIFY)
    return decoding


def search_settings(saved: "GenerationConfig", passed: "GenerationConfig | None", **given: Any) -> dict[str, Any]:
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
