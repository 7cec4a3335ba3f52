"""What a run says to its user, on standard error. It names documents, and never quotes them."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from transformers import TrainerCallback, TrainerState, TrainingArguments

from ..display.printable import printable
from ..model.settings import PointerOptions, values_of
from .adapters import Trainable
from .folder import HELD_OUT
from .settings import Recipe
from .splits import Splits


def say(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


@dataclass
class Plan(TrainerCallback):
    """Says what is about to be trained, once Trainer has counted the steps."""

    recipe: Recipe
    splits: Splits
    checkpoint: Path | None

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, *_: object, **kwargs: Any) -> None:
        if not state.is_world_process_zero:
            return
        lines = {"recipe": self.recipe.name} | self._describe(kwargs["model"], args.learning_rate)
        for name, documents in self.splits.items():
            entities = sum(len(each.entities) for each in documents)
            lines[name] = f"{_count(len(documents), 'document')}, {_count(entities, 'entity', 'entities')}"
        lines.setdefault("dev", "none, so the last weights are kept")
        if self.splits.held_out:
            lines["held out"] = f"as dev, from train: {_some(self.splits.held_out, 5)} (listed in {HELD_OUT})"
        size = args.train_batch_size * args.gradient_accumulation_steps * args.world_size
        epochs = _count(state.num_train_epochs, "epoch")
        lines["steps"] = f"{state.max_steps:,}, in {epochs} of batches of {size}, seed {args.seed}"
        if self.checkpoint:
            lines["resuming"] = f"after step {state.global_step:,}, from {self.checkpoint}"
        for name, line in lines.items():
            say(f"{name + ':':<10}{line}")

    def _describe(self, model: Trainable, rate: float) -> dict[str, str]:
        recipe, config = self.recipe, model.config
        papers = asdict(PointerOptions())
        own = [f"{key} {value}" for key, value in values_of(PointerOptions, config).items() if value != papers[key]]
        trained = "all the weights" + (" but the token embeddings" if recipe.freeze_embeddings else "")
        if recipe.lora_rank:
            trained = f"LoRA adapters of rank {recipe.lora_rank} and the pointer head"
            trained += "" if config.encoder_config is None else " with its new decoder"
        count, total = model.num_parameters(only_trainable=True), model.num_parameters()
        below = f", over {config.backbone}" if config.backbone not in (None, recipe.model) else ""
        return {
            "backbone": recipe.model + below,
            "model": ", ".join(
                [_count(config.decoder_layers or 0, "decoder layer"), *(own or ["the paper's pointers"])]
            ),
            "trained": f"{trained}: {count:,} of {total:,} parameters, at a learning rate of {rate:g}",
            "labels": _some(config.labels, 20),
        }


def _count(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def _some(names: Sequence[str], most: int) -> str:
    shown = ", ".join(f"{name:.60}" for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def tell_outcome(state: TrainerState, args: TrainingArguments, seconds: float | None) -> None:
    """`seconds` is None if the time before a resume is unknown."""
    if seconds is None:
        say(f"trained for {timedelta(seconds=round(state.log_history[-1]['train_runtime']))} since resuming")
    else:
        say(f"trained for {timedelta(seconds=round(seconds))} in all")
    *earlier, last = [entry["eval_f1"] for entry in state.log_history if "eval_f1" in entry] or [0]
    if earlier and last > max(earlier):
        key = "max_steps" if args.max_steps > 0 else "num_train_epochs"
        rise, more = f"from {earlier[-1]:.2%} to {last:.2%}", f"--{key} {2 * getattr(args, key):.10g}"
        say(f"dev F1 was still rising at the end, {rise}: a run with {more} may do better")
