"""Writes what a finished run leaves: the model first, so that it is safe while it is scored."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from ..evaluation.predictions import prediction_rows
from ..files.writing import atomic_file, atomic_folder
from ..loading.adapter_file import write_adapter
from ..model.entities import Document
from ..model.modeling_bartner import BartForPointerNER
from ..publishing.card import public_recipe
from ..starters import ADAPTER
from .folder import METRICS, MODEL_FILES, PREDICTIONS, saving
from .plot import save_plot
from .settings import Recipe
from .trainer import BartNerTrainer

_ADVICE = "Free some space, and add --resume_from_checkpoint"


def save_model(output: Path, trainer: BartNerTrainer, recipe: Recipe, whole: BartForPointerNER | None) -> None:
    """Without `whole`, only the adapter is saved."""
    with saving(f"the model in {output}", _ADVICE), atomic_folder(output) as folder:
        if whole is None:
            _write_adapter(folder, trainer, recipe, {})
        else:
            whole.save_pretrained(folder)
            trainer.processor.save_pretrained(folder)
        save_plot(trainer.state.log_history, folder / "training.png")
        (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe.to_dict(), sort_keys=False), encoding="utf-8")
        of_an_earlier_model = [name for name in MODEL_FILES if not (folder / name).exists()]
    for name in of_an_earlier_model:
        (output / name).unlink(missing_ok=True)


def save_results(
    output: Path,
    trainer: BartNerTrainer,
    recipe: Recipe,
    metrics: Mapping[str, Any],
    test: Sequence[Document] | None,
    *,
    has_adapter: bool,
) -> None:
    with saving(f"{output} has the new model, but its scores", _ADVICE), atomic_folder(output) as folder:
        write_metrics(folder, metrics)
        if test is not None:
            with atomic_file(folder / PREDICTIONS) as stream:
                stream.writelines(json.dumps(row) + "\n" for row in prediction_rows(test))
        if has_adapter:
            _write_adapter(folder, trainer, recipe, {name: each for name, each in metrics.items() if name != "history"})


def _write_adapter(folder: Path, trainer: Any, recipe: Recipe, metrics: Mapping[str, Any]) -> None:
    facts = {"metrics": metrics, "recipe": public_recipe(recipe.to_dict(), trainer.model.config)}
    write_adapter(trainer.model, trainer.processor, folder / ADAPTER, facts=facts)


def write_metrics(folder: Path, metrics: Mapping[str, Any]) -> None:
    finite = json.loads(json.dumps(metrics), parse_constant=lambda _: None)  # a collapsed run logs NaN
    with atomic_file(folder / METRICS) as stream:
        stream.write(json.dumps(finite, indent=1) + "\n")
