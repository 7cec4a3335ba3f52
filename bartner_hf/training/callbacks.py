"""What the trainer adds to a step and to an evaluation."""

import math
from typing import Any

import torch
from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from ..model.errors import warn


class CollapseWarning(TrainerCallback):
    """Warns when dev F1 falls to under half of its best, when it ends at zero, or when gradients stop being finite."""

    _warned = True  # outside training

    def on_train_begin(self, *_: object, **__: object) -> None:
        self._warned = False

    def on_log(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any) -> None:
        if self._warned or not state.is_world_process_zero:
            return
        logs = kwargs["logs"]
        scores = [entry["eval_f1"] for entry in state.log_history if "eval_f1" in entry]
        # With fp16, an infinite gradient is routine: the step is skipped and the loss scaled down.
        watched = ("loss", "eval_loss") if args.fp16 else ("loss", "eval_loss", "grad_norm")
        if not all(math.isfinite(logs.get(name, 0.0)) for name in watched):
            sign = "the loss or its gradient is not finite"
        elif "eval_f1" in logs and max(scores) >= 0.1 and scores[-1] < max(scores) / 2:
            sign = f"dev F1 fell from {max(scores):.3f} to {scores[-1]:.3f}"
        elif "train_runtime" in logs and scores and max(scores) == 0:
            sign = "dev F1 never rose above 0"
        else:
            return
        self._warned = True
        advice = "Try a lower learning_rate, a longer warm-up or more steps"
        warn(f"the run has collapsed at step {state.global_step}: {sign}. {advice}")


class ClipGradientValues(TrainerCallback):
    """The paper clips each gradient value, where `Trainer` can only clip their norm."""

    def __init__(self, limit: float) -> None:
        self.limit = limit

    def on_pre_optimizer_step(self, *_: object, **kwargs: Any) -> None:
        torch.nn.utils.clip_grad_value_(kwargs["model"].parameters(), self.limit)
