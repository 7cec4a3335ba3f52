"""One training run, from a recipe to a folder that loads as it is."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from peft import PeftModel
from transformers import set_seed

from ..corpora import atomic_file, atomic_folder
from ..evaluation import score_documents
from ..evaluation.predictions import prediction_rows
from ..loading.adapter_file import write_adapter
from ..loading.pipelines import is_pointer_model
from ..model.errors import BartNerError
from ..publishing.card import public_recipe
from .adapters import merged, round_for_storage
from .building import build_arguments, build_model
from .callbacks import ClipGradientValues
from .plot import save_plot
from .resuming import check_same_model, checkpoint_to_resume
from .settings import Recipe
from .splits import load_splits
from .trainer import BartNerTrainer

_ADAPTER, _PREDICTIONS = "adapter.safetensors", "test_predictions.jsonl"


def run_recipe(
    recipe: Recipe, output: Path, *, overwrite: bool = False, read_options: Mapping[str, Any] | None = None
) -> dict[str, Any] | None:
    """Train, save the best model, and score it on dev and test. Gives the metrics in the main process only.

    Beside the model, `output` gets `recipe.yaml`, `metrics.json` and, with a test set, `test_predictions.jsonl`.
    LoRA over a backbone also leaves `adapter.safetensors`.
    """
    splits = load_splits(recipe, read_options)
    arguments = build_arguments(recipe, output, has_dev="dev" in splits)
    with arguments.main_process_first(local=False):
        checkpoint = checkpoint_to_resume(output, arguments, overwrite=overwrite)
    set_seed(arguments.seed)
    model, processor = build_model(recipe, splits["train"])
    if checkpoint:
        check_same_model(checkpoint, model.config)
    try:
        trainer = BartNerTrainer(
            model,
            arguments,
            train_dataset=splits["train"],
            eval_dataset=splits.get("dev"),
            processing_class=processor,
            discontinuous_repeats=recipe.discontinuous_repeats or 0,
            callbacks=[ClipGradientValues(recipe.max_grad_value)] if recipe.max_grad_value else None,
        )
    except (ValueError, RuntimeError, ImportError) as error:  # Trainer checks the rest of its arguments here
        raise BartNerError(str(error)) from error
    started = time.monotonic()
    trainer.train(resume_from_checkpoint=checkpoint)
    seconds = None if checkpoint else round(time.monotonic() - started)  # a resumed run's would be only a part
    # An adapter over a pointer model would need that model too, and is left as the merged checkpoint alone.
    if adapted := model if isinstance(model, PeftModel) and not is_pointer_model(recipe.model) else None:
        round_for_storage(adapted)
    if is_writer := trainer.is_world_process_zero():
        with atomic_folder(output) as folder:
            merged(model).save_pretrained(folder)
            save_plot(trainer.state.log_history, folder / "training.png")
            processor.save_pretrained(folder)
            (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe.to_dict(), sort_keys=False), encoding="utf-8")

    held: dict[str, Any] = {name: splits[name] for name in ("dev", "test") if name in splits}
    tagged: dict[str, Any] = {name: trainer.predict(documents).predictions for name, documents in held.items()}
    if not is_writer:
        return None
    scores = {
        name: score_documents(splits[name], documents, newline_ends_sentence=processor.newline_ends_sentence)
        for name, documents in tagged.items()
    }
    scored_on = next(reversed(scores), None)
    metrics = {name: scores[scored_on][name] for name in ("precision", "recall", "f1")} if scored_on else {}
    metrics |= {"split": scored_on, "seed": arguments.seed, "train_seconds": seconds, **scores}
    metrics |= {"best_step": trainer.state.best_global_step, "history": trainer.state.log_history}
    write_metrics(output, metrics)
    for name in (_PREDICTIONS, _ADAPTER):  # an earlier run's, after --overwrite
        (output / name).unlink(missing_ok=True)
    if "test" in tagged:
        with atomic_file(output / _PREDICTIONS) as stream:
            stream.writelines(json.dumps(row) + "\n" for row in prediction_rows(tagged["test"]))
    if adapted:
        facts = {
            "metrics": {name: value for name, value in metrics.items() if name != "history"},
            "recipe": public_recipe(recipe.to_dict(), model.config.backbone),
        }
        with atomic_folder(output) as folder:
            write_adapter(adapted, processor, folder / _ADAPTER, facts=facts)
    if arguments.push_to_hub:
        trainer.push_to_hub(metrics=metrics, recipe=recipe.to_dict())
    return metrics


def write_metrics(folder: Path, metrics: Mapping[str, Any]) -> None:
    finite = json.loads(json.dumps(metrics), parse_constant=lambda _: None)  # a collapsed run logs NaN
    with atomic_file(folder / "metrics.json") as stream:
        stream.write(json.dumps(finite, indent=1) + "\n")
