"""What a checkpoint records of its run, so that a resumed run is the same run. Trainer checks none of it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..model.entities import Document
from ..model.errors import BartNerError, warn
from ..model.processing_bartner import BartNerProcessor
from ..model.settings import Cutting, values_of
from .adapters import Trainable
from .migration import record_from_files
from .settings import ARCHITECTURE, Recipe
from .splits import Splits

RECORD = "run.json"
# The optimiser's saved state has these, and Trainer takes them from there.
_RESTORED = ("learning_rate", "head_learning_rate", "weight_decay", "adam_beta1", "adam_beta2", "adam_epsilon")
_PLACES = (
    "train",
    "dev",
    "test",
    "model",
    "teacher",
    "unlabelled",
    "warm_start",
    "earlier_share",
    "resume_from_checkpoint",
)


def describe_run(recipe: Recipe, splits: Splits, model: Trainable, processor: BartNerProcessor) -> dict[str, Any]:
    """`model` is as it starts. Inputs are told by their content, so that they may be moved."""
    fixed = {name: getattr(model.config, name) for name in ("labels", "d_model", "is_open", *ARCHITECTURE)}
    fixed |= values_of(Cutting, processor)
    fixed |= {"lora_rank": recipe.lora_rank or None, "freeze_embeddings": recipe.freeze_embeddings}
    fixed["lora_alpha"] = (recipe.lora_alpha or 2 * recipe.lora_rank) if recipe.lora_rank else None
    embeddings = next(model.get_input_embeddings().parameters())[:64].detach().cpu().numpy()
    inputs = {name: _digest(splits.get(name, ())) for name in ("train", "dev")}
    inputs["model"] = hashlib.sha256(embeddings.tobytes()).hexdigest()
    return {"fixed": fixed, "inputs": inputs, "recipe": recipe.to_dict(), "seconds": 0}


def _digest(documents: Sequence[Document]) -> str:
    digest = hashlib.sha256()
    for each in documents:
        entities = [(entity.label, entity.spans) for entity in each.entities]
        digest.update(json.dumps([each.text, each.words, entities]).encode())
    return digest.hexdigest()


def check_same_run(checkpoint: Path, run: dict[str, Any], recipe: Recipe) -> tuple[Recipe, float | None]:
    """Refuse another model or corpus, and warn of other changes. Gives the recipe in force and the seconds so far."""
    saved = json.loads(path.read_bytes()) if (path := checkpoint / RECORD).exists() else record_from_files(checkpoint)
    fixed, before, now = saved["fixed"], saved.get("recipe", run["recipe"]), run["recipe"]
    for name, value in run["fixed"].items():
        if fixed.get(name, value) != value:
            raise BartNerError(f"{checkpoint} has {name} {fixed[name]}, not {value}: cannot resume")
    for name, digest in run["inputs"].items():
        if saved["inputs"].get(name, digest) != digest:
            old, new = (each.get(name) or each.get("train") or each["unlabelled"] for each in (before, now))
            what = "started from other weights" if name == "model" else f"had other {name} documents"
            cause = f"--{name} was {old}, and is now {new}"
            if old == new:
                cause = f"{new} has changed, or is read or split with other settings"
            raise BartNerError(f"{checkpoint} {what} ({cause}): cannot resume")
    changed = [key for key in before | now if before.get(key) != now.get(key) and key not in (*_PLACES, *fixed)]
    kept = [key for key in changed if key in _RESTORED and (checkpoint / "optimizer.pt").exists()]
    for key in changed:
        old, new = (each.get(key, "unset") for each in (before, now))
        effect = f"stays {old}: a resumed run cannot change it" if key in kept else f"was {old}, and is now {new}"
        warn(f"{key} {effect}")
    arguments = {key: value for key, value in recipe.arguments.items() if key not in kept}
    restored = Recipe.from_dict({key: before[key] for key in kept if key in before})
    head_rate = (restored if "head_learning_rate" in kept else recipe).head_learning_rate
    return replace(recipe, arguments=arguments | restored.arguments, head_learning_rate=head_rate), saved["seconds"]
