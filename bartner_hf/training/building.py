"""The model, the processor and the `TrainingArguments` that a recipe asks for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import TrainingArguments

from ..loading.pipelines import is_pointer_model, load_checkpoint
from ..model.entities import Document
from ..model.errors import BartNerError
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor
from ..model.settings import Cutting, names_of, values_of
from .adapters import Trainable, add_lora
from .settings import ARCHITECTURE, DEFAULT_ARGUMENTS, Recipe
from .unsupported import refuse_unsupported

_ORDERS = TrainingArguments.__dataclass_fields__["train_sampling_strategy"].metadata["choices"]
_METRICS = ("f1", "precision", "recall", "loss")


def build_model(recipe: Recipe, train: Sequence[Document]) -> tuple[Trainable, BartNerProcessor]:
    """Start from a backbone, or go on from a pointer model. The labels are the recipe's, or else those of `train`."""
    labels = recipe.labels or sorted({entity.label for document in train for entity in document.entities})
    tokenizer = None
    if is_pointer_model(recipe.model):
        model, old = load_checkpoint(recipe.model, dtype=torch.float32)
        for name, value in recipe.given(*ARCHITECTURE).items():
            if value != getattr(model.config, name):
                raise BartNerError(f"{recipe.model} has {name} {getattr(model.config, name)}, which cannot be changed")
        tokenizer, model.config.cutting = old.tokenizer, values_of(Cutting, old)
        model.set_labels(labels, tokenizer=tokenizer)
    else:
        model = BartForPointerNER.from_bart(recipe.model, labels, **recipe.given(*ARCHITECTURE))
    model.generation_config.update(**recipe.given("num_beams"))
    if (model.generation_config.num_beams or 1) > 1:
        model.generation_config.update(**recipe.given("length_penalty"))
    model.generation_config.update(allow_custom_entries=True, **recipe.given("threshold"))
    model.model.shared.requires_grad_(not recipe.freeze_embeddings)
    processor = BartNerProcessor.for_model(model, tokenizer=tokenizer, **recipe.given(*names_of(Cutting)))
    return add_lora(model, rank=recipe.lora_rank, alpha=recipe.lora_alpha) if recipe.lora_rank else model, processor


def build_arguments(recipe: Recipe, output: Path, *, has_dev: bool) -> TrainingArguments:
    """Evaluate and save together, each epoch or every `eval_steps`, and end on the checkpoint with the best dev F1."""
    given = recipe.arguments
    refuse_unsupported(given)  # TrainingArguments would set FSDP up
    if (order := given.get("train_sampling_strategy", "random")) not in _ORDERS:  # Trainer would take it for random
        raise BartNerError(f"train_sampling_strategy must be one of {', '.join(_ORDERS)}, not {order!r}")
    if (metric := given.get("metric_for_best_model") or "f1").removeprefix("eval_") not in _METRICS:
        raise BartNerError(f"metric_for_best_model must be one of {', '.join(_METRICS)}, not {metric!r}")
    interval = given.get("eval_steps") or given.get("save_steps")
    strategy = given.get("eval_strategy") or given.get("save_strategy") or ("steps" if interval else "epoch")
    if strategy in ("no", "best"):
        strategy = "steps" if interval else "epoch"
    settings: dict[str, Any] = DEFAULT_ARGUMENTS | {
        "eval_strategy": strategy if has_dev else "no",
        "save_strategy": strategy,
        "dataloader_pin_memory": torch.accelerator.is_available(),
        # Without this, accelerate refuses bf16 on a CPU and runs several CPU processes as unrelated jobs.
        "use_cpu": not torch.accelerator.is_available(),
    }
    if interval:
        settings |= {"eval_steps": interval, "save_steps": interval}
    settings |= given | {"output_dir": str(output)}
    if "no" not in (settings["eval_strategy"], settings["save_strategy"]):
        settings = {"load_best_model_at_end": True, "metric_for_best_model": "f1"} | settings
    try:
        return TrainingArguments(**settings)
    except (ValueError, ImportError, RuntimeError) as error:
        raise BartNerError(str(error)) from error
