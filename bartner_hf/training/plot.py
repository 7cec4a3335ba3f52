"""A run's loss and dev F1 as a picture."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

_PANELS = {"loss": {"loss": "train", "eval_loss": "dev"}, "strict F1": {"eval_f1": "dev"}}


def save_plot(history: Sequence[Mapping[str, Any]], path: Path) -> None:
    """`history` is the trainer's `state.log_history`."""
    figure = Figure(figsize=(9, 3.2))
    figure.subplots_adjust(left=0.07, right=0.98, bottom=0.15)  # an automatic layout draws everything twice
    for axes, (title, curves) in zip(figure.subplots(1, 2, sharex=True), _PANELS.items(), strict=True):
        for key, split in curves.items():
            points = [entry for entry in history if key in entry]
            style = "C0-" if split == "train" else "C1o-"
            axes.plot([entry["step"] for entry in points], [entry[key] for entry in points], style, label=split)
        axes.set(title=title, xlabel="step")
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(path, dpi=100)
