"""Brings a stored recipe, or a stopped run's record, up to date as it is opened. Nothing after this knows its age."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors.torch import load_file

from ..model.errors import warn
from ..model.settings import Cutting, values_of

DROPPED = ("made_up_lists", "masked_subwords")


def migrated(recipe: Mapping[str, Any], where: str) -> dict[str, Any]:
    for key in filter(recipe.get, DROPPED):
        warn(f"{where}: {key} was dropped, since it gained nothing: this run is without it")
    current = {key: value for key, value in recipe.items() if key not in DROPPED}
    if current.get("span_scorer"):  # from before there was a verifier
        current.setdefault("verifier", False)
    return current


def record_from_files(checkpoint: Path) -> dict[str, Any]:
    """For a checkpoint that has no record of its run: what its model's own files say."""
    paths = (checkpoint / f"{name}config.json" for name in ("adapter_", "processor_", ""))
    lora, cutting, config = (json.loads(path.read_bytes() if path.exists() else "{}") for path in paths)
    verifies = any(".verifier." in name for path in checkpoint.glob("*.safetensors") for name in load_file(path))
    own = {"lora_rank": lora.get("r"), "lora_alpha": lora.get("lora_alpha"), "verifier": verifies}
    return {"fixed": values_of(Cutting, Cutting()) | cutting | config | own, "inputs": {}, "seconds": None}
