"""Writes what a finished run leaves: the model first, so that it is safe while it is scored."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from peft import PeftModel

from ..evaluation.predictions import prediction_rows
from ..files.writing import atomic_file, atomic_folder
from ..loading.adapter_file import write_adapter
from ..model.entities import Document
from ..model.processing_bartner import BartNerProcessor
from ..publishing.card import public_recipe
from .adapters import merged
from .folder import ADAPTER, METRICS, PREDICTIONS, saving
from .plot import save_plot
from .settings import Recipe
from .trainer import BartNerTrainer

_ADVICE = "Free some space, and add --resume_from_checkpoint"


def save_model(output: Path, trainer: BartNerTrainer, recipe: Recipe) -> None:
    with saving(f"the model in {output}", _ADVICE), atomic_folder(output) as folder:
        merged(trainer.model).save_pretrained(folder)
        trainer.processor.save_pretrained(folder)
        save_plot(trainer.state.log_history, folder / "training.png")
        (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe.to_dict(), sort_keys=False), encoding="utf-8")
    for name in (METRICS, PREDICTIONS, ADAPTER):  # an earlier model's
        (output / name).unlink(missing_ok=True)


def save_results(
    output: Path,
    metrics: Mapping[str, Any],
    test: Sequence[Document] | None,
    *,
    adapted: PeftModel | None,
    processor: BartNerProcessor,
    recipe: Recipe,
) -> None:
    with saving(f"{output} has the new model, but its scores", _ADVICE), atomic_folder(output) as folder:
        write_metrics(folder, metrics)
        if test is not None:
            with atomic_file(folder / PREDICTIONS) as stream:
                stream.writelines(json.dumps(row) + "\n" for row in prediction_rows(test))
        if adapted:
            facts = {
                "metrics": {name: value for name, value in metrics.items() if name != "history"},
                "recipe": public_recipe(recipe.to_dict(), adapted.config),
            }
            write_adapter(adapted, processor, folder / ADAPTER, facts=facts)


def write_metrics(folder: Path, metrics: Mapping[str, Any]) -> None:
    finite = json.loads(json.dumps(metrics), parse_constant=lambda _: None)  # a collapsed run logs NaN
    with atomic_file(folder / METRICS) as stream:
        stream.write(json.dumps(finite, indent=1) + "\n")
