"""Checks a recipe's keys and values against their declarations."""

import reprlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from transformers import TrainingArguments

from ..model.errors import BartNerError
from ..model.settings import names_of
from .settings import DECLARED, MODEL_GROUPS

_FIELDS: dict[str, Any] = {each.name: each for each in fields(TrainingArguments)} | DECLARED
TYPES = {key: each.type | None if key in names_of(*MODEL_GROUPS) else each.type for key, each in _FIELDS.items()}
TYPES["resume_from_checkpoint"] = bool | str | None

# TrainingArguments accepts any number for these, and the run fails much later.
_SIZES = ("gradient_accumulation_steps", "per_device_train_batch_size", "per_device_eval_batch_size")
_LIMITS = dict.fromkeys(("learning_rate", "num_train_epochs", *_SIZES), {"gt": 0})
_LIMITS |= {"label_smoothing_factor": {"ge": 0, "lt": 1}, "seed": {"ge": 0, "le": 2**32 - 1}}

# Names from other trainers and from transformers 4, which are spelled too differently to be found.
_HABITS = {
    "num_train_epochs": ("epoch", "epochs", "num_epochs", "n_epochs", "max_epochs"),
    "max_steps": ("steps",),
    "learning_rate": ("lr",),
    "per_device_train_batch_size": ("batch", "batch_size"),
    "warmup_steps": ("warmup_ratio",),
    "window_size": ("max_length", "max_seq_length"),
    "train_sampling_strategy": ("group_by_length",),
    "use_cpu": ("device", "no_cuda"),
    "model": ("backbone", "base_model", "model_name", "model_name_or_path"),
    "train": ("data", "dataset", "train_file"),
    "dev": ("val", "valid", "validation", "validation_file"),
    "test": ("test_file",),
    "overwrite": ("overwrite_output_dir", "force"),
}


def check_key(key: str, where: str, flags: Iterable[str] = ()) -> None:
    """Refuse an unknown key, and suggest a key or one of the command's `flags`."""
    if key in TYPES:
        return
    known = [*TYPES, *flags]
    close = [name for name in known if key in _HABITS.get(name, ())] or get_close_matches(key[:100], known, 1, 0.8)
    close = close or [name for name in known if f"_{key}_" in f"_{name}_"] or get_close_matches(key[:100], known, 1)
    raise BartNerError(f"{where:.200}: unknown key {key[:60]!r}" + (f"; did you mean {close[0]!r}?" if close else ""))


def checked(key: str, value: Any, where: str) -> Any:
    """`value` in the key's type. An error starts with `where`."""
    check_key(key, where)
    bounds = _LIMITS.get(key) or {k: n for k, n in _FIELDS[key].metadata.items() if k in ("gt", "ge", "lt", "le")}
    hint: Any = Annotated[TYPES[key], Field(**bounds)]  # type: ignore[call-overload]
    adapter = TypeAdapter(hint, config=ConfigDict(strict=True, arbitrary_types_allowed=True))
    wanted = "be " + getattr(TYPES[key], "__name__", str(TYPES[key])).replace("transformers.trainer_utils.", "")
    for spelling in _spellings(value):
        try:
            return adapter.validate_python(spelling)
        except ValidationError as error:
            if error.errors()[0]["type"].startswith(("greater_than", "less_than")):
                wanted = _range(**bounds)
    raise BartNerError(f"{where}: {key} must {wanted}, not {reprlib.repr(value)}")


def _spellings(value: Any) -> list[Any]:
    """YAML reads `5e-5` as text, and the strategy `no` as false."""
    with suppress(ValueError):
        return [value, "no" if value is False else float(value) if isinstance(value, str) else value]
    return [value]


def _range(gt: int | None = None, ge: int | None = None, lt: int | None = None, le: int | None = None) -> str:
    if lt or le:
        return f"lie between {ge} and {lt or le}"
    return f"be {ge} or more" if gt is None else f"be above {gt}"
