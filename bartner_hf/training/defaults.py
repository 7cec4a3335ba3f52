"""The settings of a run that names no recipe."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..loading.checkpoints import read_config
from ..model.configuration_bartner import BACKBONE_TYPES, BartNerConfig
from ..model.errors import BartNerWarning
from .recipe import project_recipes, read_recipe
from .resuming import resumed_config
from .settings import Recipe

# Existing commands over BART rely on these to mean the paper's model. The list is closed.
_DESIGN = (
    "decoder_layers feed_encoder_state monotonic_pointers span_scorer pointer_mlp pointer_alpha pointer_dropout "
    "dropout attention_dropout activation_dropout freeze_embeddings lora_rank lora_alpha"
)
_PAPERS = (
    "with --{} and no recipe, the other settings are the paper's model's. "
    "To change the recommended ones instead, name their recipe: bartner train default ..."
)
_ALL_WEIGHTS = (
    "with --learning_rate and no recipe, all the weights of the recommended architecture are trained. "
    "To train its small LoRA adapters at that rate instead, name the recipe: bartner train default ..."
)


def default_recipe(overrides: Mapping[str, Any], output: Path) -> Recipe:
    """The recipe `default` under the overrides, unless they, or what the run goes on from, settle the design."""
    plain = read_recipe(None, overrides)
    start = read_config(plain.model)
    if start.get("model_type") == BartNerConfig.model_type:
        # Or a model that has learned layouts and other cases would unlearn them.
        if plain.augment is None and (start.get("cutting") or {}).get("see_layout"):
            plain = replace(plain, augment=True)
        return replace(plain, name="none: a trained model keeps its own architecture")
    is_bart = start.get("model_type") in BACKBONE_TYPES
    chosen = [name for name in _DESIGN.split() if is_bart and name in overrides]
    resumed = resumed_config(output, plain.arguments.get("resume_from_checkpoint"))
    if is_bart and resumed and (chosen or not resumed.get("span_scorer")):
        return plain
    if chosen:
        warnings.warn(_PAPERS.format(chosen[0]), BartNerWarning, stacklevel=1)
        return plain
    shallow = {"decoder_layers": 1} if start.get("decoder_layers") == 1 else {}
    recipe = read_recipe(project_recipes()["default"], {**overrides, **shallow})
    # A learning rate that suits all the weights would leave LoRA untrained.
    if "learning_rate" in overrides:
        warnings.warn(_ALL_WEIGHTS, BartNerWarning, stacklevel=1)
    elif not resumed:
        return replace(recipe, name="default")
    return replace(recipe, name="default, without LoRA", lora_rank=None, lora_alpha=None)
