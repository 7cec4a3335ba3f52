"""The settings of a run that names no recipe."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from transformers import PreTrainedConfig

from ..loading.pipelines import is_pointer_model
from ..model.errors import BartNerWarning
from .building import ARCHITECTURE
from .recipe import Recipe, project_recipes, read_recipe
from .resuming import trained_all_weights

# These depend on each other: a learning rate that suits all the weights leaves LoRA untrained.
_DESIGN = (*ARCHITECTURE, "learning_rate", "freeze_embeddings", "lora_rank", "lora_alpha")


def default_recipe(overrides: Mapping[str, Any], output: Path) -> Recipe:
    """The recipe `default` under the overrides, unless they, or what the run goes on from, settle the design."""
    plain = read_recipe(None, overrides)
    if is_pointer_model(plain.model) or trained_all_weights(output, plain.arguments.get("resume_from_checkpoint")):
        return plain
    if chosen := [name for name in _DESIGN if name in overrides]:
        warnings.warn(
            f"with --{chosen[0]} and no recipe, the other settings are the paper's model's. "
            "To change the recommended ones instead, name their recipe: bartner train default ...",
            BartNerWarning,
            stacklevel=1,
        )
        return plain
    recipe = read_recipe(project_recipes()["default"], overrides)
    layers = PreTrainedConfig.get_config_dict(recipe.model)[0].get("decoder_layers")
    return replace(recipe, decoder_layers=1) if layers == 1 else recipe
