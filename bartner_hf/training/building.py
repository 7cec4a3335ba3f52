"""The model, the processor and the `TrainingArguments` that a recipe asks for."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import torch
from transformers import TrainingArguments

from ..loading.checkpoints import is_pointer_model, load_checkpoint, read_config
from ..model.configuration_bartner import BACKBONE_TYPES
from ..model.decoding import decoder_of
from ..model.entities import Document
from ..model.errors import BartNerError, warn
from ..model.joining import Weighing
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor
from ..model.segmentation import split_words
from ..model.settings import MOST_WORDS_IN_A_RUN, Cutting, PointerOptions, names_of, values_of
from ..starters import find_adapter
from .adapters import Trainable, add_lora, rank_of, reopen, warm_start
from .lessons import make_ready
from .settings import ARCHITECTURE, DEFAULT_ARGUMENTS, Recipe
from .speed import is_faster_in_bf16
from .unsupported import refuse_unsupported

_ORDERS = TrainingArguments.__dataclass_fields__["train_sampling_strategy"].metadata["choices"]
_WEIGHING = (*Weighing._fields, "decoder_share", "least_vote")  # no weight depends on these
_METRICS = ("f1", "precision", "recall", "loss")


def build_model(recipe: Recipe, train: Sequence[Document]) -> tuple[Trainable, BartNerProcessor]:
    """Start from a backbone, or go on from a pointer model. The labels are the recipe's, or else those of `train`."""
    labels = recipe.labels or sorted({entity.label for document in train for entity in document.entities})
    tokenizer = None
    if is_pointer_model(recipe.model):
        model, tokenizer = _trained_model(recipe, train)
        model.set_labels(labels, tokenizer=tokenizer)
    else:
        is_bart = read_config(recipe.model).get("model_type") in BACKBONE_TYPES
        start = BartForPointerNER.from_bart if is_bart else BartForPointerNER.from_encoder
        fitted = {"longest_run": _longest_run(train)} if recipe.verifier else {}
        model = start(recipe.model, labels, **fitted | recipe.given(*ARCHITECTURE, "label_encoder"))
    make_ready(model, train)
    model.generation_config.update(**recipe.given("num_beams"))
    if (model.generation_config.num_beams or 1) > 1:
        model.generation_config.update(**recipe.given("length_penalty"))
    model.generation_config.update(allow_custom_entries=True, **recipe.given("threshold", "decoding"))
    decoder_of(model)  # or a way that the model lacks would be refused only at the first evaluation
    model.model.shared.requires_grad_(not recipe.freeze_embeddings)
    processor = BartNerProcessor.for_model(model, tokenizer=tokenizer, **recipe.given(*names_of(Cutting)))
    if recipe.warm_start and (is_pointer_model(recipe.model) or not recipe.lora_rank):
        raise BartNerError("warm_start needs lora_rank, and the adapter's own backbone as --model")
    if not recipe.lora_rank:
        return model, processor
    adapted = add_lora(model, rank=recipe.lora_rank, alpha=recipe.lora_alpha)
    if recipe.warm_start:
        warm_start(adapted, processor, recipe.warm_start)
    if trains_its_adapter(recipe):
        reopen(adapted, cast(Path, find_adapter(recipe.model)))
    return adapted, processor


def trains_its_adapter(recipe: Recipe) -> bool:
    """Whether the run goes on with the very adapter that its model is, so that the result is one small file too."""
    rank = rank_of(recipe.model)
    return rank is not None and rank <= (recipe.lora_rank or 0)


def _trained_model(recipe: Recipe, train: Sequence[Document]) -> tuple[BartForPointerNER, Any]:
    """With its tokenizer. It drafts longer entities than before if the corpus has them."""
    model, old = load_checkpoint(recipe.model, dtype=torch.float32)
    config, given = model.config, recipe.given(*ARCHITECTURE)
    if scorer := model.head.span_scorer:
        config.longest_run = given.get("longest_run") or _longest_run(train, config.longest_run)
        rows = torch.arange(config.longest_run).clamp(max=scorer.widths.num_embeddings - 1)
        scorer.widths = torch.nn.Embedding.from_pretrained(scorer.widths.weight.detach()[rows], freeze=False)
    for name, value in given.items():
        if name in _WEIGHING:
            setattr(config, name, value)
        elif value != getattr(config, name):
            fixed = f"{recipe.model} has {name} {getattr(config, name)}, which cannot be changed"
            if name != "verifier":  # `default` asks for one, and goes on from models of every release
                raise BartNerError(fixed)
            warn(fixed)
    if recipe.label_encoder and not config.is_open:
        raise BartNerError(f"{recipe.model} has fixed labels, so label_encoder needs a backbone as --model")
    config.cutting = values_of(Cutting, old)
    return model, old.tokenizer


def _longest_run(train: Sequence[Document], least: int = PointerOptions.longest_run) -> int:
    """Enough to draft 199 in 200 of the entities. The scorer's cost grows with it, so the longest do not decide."""
    reaches = []
    for document in train:
        starts = [start for start, _ in document.words or split_words(document.text)]
        reaches += [bisect_left(starts, each.end) - bisect_left(starts, each.start) for each in document.entities]
    needed = sorted(reaches)[len(reaches) * 199 // 200] if reaches else 0
    return min(max(needed, least), MOST_WORDS_IN_A_RUN)


def build_arguments(recipe: Recipe, output: Path, *, has_dev: bool, is_short: bool = False) -> TrainingArguments:
    """Evaluate and save together, each epoch or every `eval_steps`, and end on the checkpoint with the best dev F1.

    A short run does neither unless it is asked to: it is not worth resuming, and its dev is too small to choose by.
    """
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
    if is_short and not any(re.search("^(eval|save|resume)_|best_model", key) for key in given):
        settings |= {"eval_strategy": "no", "save_strategy": "no"}
    settings |= given | {"output_dir": str(output)}
    if not {"bf16", "fp16"} & given.keys():
        config = read_config(recipe.model)
        width = (
            (config.get("encoder_config") or config).get("hidden_size") or config.get("d_model") or config.get("dim")
        )
        settings["bf16"] = is_faster_in_bf16(width or 0, on_cpu=settings["use_cpu"])
    if "no" not in (settings["eval_strategy"], settings["save_strategy"]):
        settings = {"load_best_model_at_end": True, "metric_for_best_model": "f1"} | settings
    try:
        return TrainingArguments(**settings)
    except (ValueError, ImportError, RuntimeError) as error:
        raise BartNerError(str(error)) from error
