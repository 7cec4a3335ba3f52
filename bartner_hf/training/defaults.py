"""The settings of a run that names no recipe."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from transformers import PreTrainedConfig

from ..loading.pipelines import is_pointer_model
from ..model.errors import BartNerWarning
from .recipe import project_recipes, read_recipe
from .resuming import trained_all_weights
from .settings import Recipe

# Existing commands rely on these to mean the paper's model. The list is closed: a new key changes only itself.
_DESIGN = (
    "decoder_layers feed_encoder_state monotonic_pointers span_scorer pointer_mlp pointer_alpha pointer_dropout "
    "dropout attention_dropout activation_dropout learning_rate freeze_embeddings lora_rank lora_alpha"
)


def default_recipe(overrides: Mapping[str, Any], output: Path) -> Recipe:
    """The recipe `default` under the overrides, unless they, or what the run goes on from, settle the design."""
    plain = read_recipe(None, overrides)
    if is_pointer_model(plain.model) or trained_all_weights(output, plain.arguments.get("resume_from_checkpoint")):
        return plain
    if chosen := [name for name in _DESIGN.split() if name in overrides]:
        warnings.warn(
            f"with --{chosen[0]} and no recipe, the other settings are the paper's model's. "
            "To change the recommended ones instead, name their recipe: bartner train default ...",
            BartNerWarning,
            stacklevel=1,
        )
        return plain
    shallow = (
        {"decoder_layers": 1} if PreTrainedConfig.get_config_dict(plain.model)[0].get("decoder_layers") == 1 else {}
    )
    return read_recipe(project_recipes()["default"], {**overrides, **shallow})
