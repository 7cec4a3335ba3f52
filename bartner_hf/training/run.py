"""One training run, from a recipe to a folder that loads as it is."""

import warnings
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from peft import PeftModel
from transformers import TrainingArguments, set_seed

from ..evaluation import score_documents
from ..loading.checkpoints import is_pointer_model
from ..model.errors import BartNerError, BartNerWarning
from .adapters import round_for_storage
from .building import build_arguments, build_model
from .callbacks import ClipGradientValues
from .checkpoints import checkpoint_to_resume
from .folder import check_folder, locked, refuse_earlier_run
from .recipe_trainer import RecipeTrainer
from .results import save_model, save_results
from .resuming import as_started, check_same_run, describe_run
from .settings import Recipe
from .splits import Splits, load_splits_naming_dev
from .telling import Plan, tell_outcome


def run_recipe(
    recipe: Recipe, output: Path, *, overwrite: bool = False, read_options: Mapping[str, Any] | None = None
) -> dict[str, Any] | None:
    """Train, save the best model, and score it on dev and test. Gives the metrics in the main process only."""
    check_folder(recipe, output, overwrite=overwrite)
    splits, held_out = load_splits_naming_dev(recipe, read_options)
    for name, documents in splits.items():
        if not any(document.text.strip() for document in documents):
            raise BartNerError(f"{getattr(recipe, name) or recipe.train}: the {name} set has no text")
    arguments = build_arguments(recipe, output, has_dev="dev" in splits)
    with locked(output) if arguments.process_index == 0 else nullcontext(), warnings.catch_warnings():
        if arguments.process_index:
            warnings.simplefilter("ignore", BartNerWarning)  # the main process gives them
        trainer, recipe, seconds = _train(recipe, output, arguments, splits, held_out, overwrite=overwrite)
        return _finish(trainer, recipe, output, splits, seconds)


def _train(
    recipe: Recipe, output: Path, arguments: TrainingArguments, splits: Splits, held_out: list[str], *, overwrite: bool
) -> tuple[RecipeTrainer, Recipe, float | None]:
    checkpoint = checkpoint_to_resume(output, arguments, overwrite=overwrite)
    is_new = not checkpoint or checkpoint.resolve().parent != output.resolve()
    if is_new and not overwrite:
        refuse_earlier_run(output, resuming=arguments.resume_from_checkpoint is True)
    if checkpoint:
        recipe = as_started(recipe, checkpoint)
    set_seed(arguments.seed)
    model, processor = build_model(recipe, splits["train"])
    record = describe_run(recipe, splits, model, processor)
    if checkpoint:
        recipe, record["seconds"] = check_same_run(checkpoint, record, recipe)
        record["recipe"] = recipe.to_dict()
        arguments.learning_rate = recipe.arguments.get("learning_rate", TrainingArguments.learning_rate)
    try:
        trainer = RecipeTrainer(
            model,
            arguments,
            train_dataset=splits["train"],
            eval_dataset=splits.get("dev"),
            processing_class=processor,
            discontinuous_repeats=recipe.discontinuous_repeats or 0,
            augment=bool(recipe.augment),
            head_learning_rate=recipe.head_learning_rate,
            callbacks=[ClipGradientValues(recipe.max_grad_value)] if recipe.max_grad_value else None,
        )
    except (ValueError, RuntimeError, ImportError) as error:  # Trainer checks the rest of its arguments here
        raise BartNerError(str(error)) from error
    if (
        arguments.dataloader_drop_last
        and len(trainer.train_dataset) < arguments.train_batch_size * arguments.world_size
    ):
        raise BartNerError("dataloader_drop_last leaves nothing to train on: the corpus is smaller than one batch")
    trainer.callback_handler.callbacks.insert(0, Plan(recipe, splits, held_out, checkpoint))  # before the progress bar
    try:
        trainer.run(record, checkpoint, held_out=held_out, clear=is_new)
    except (ValueError, ImportError) as error:  # and the optimiser's, the schedule's and the loader's only here
        if trainer.state.global_step:
            raise
        raise BartNerError(str(error).strip()) from error
    return trainer, recipe, trainer.seconds


def _finish(
    trainer: RecipeTrainer, recipe: Recipe, output: Path, splits: Splits, seconds: float | None
) -> dict[str, Any] | None:
    model, processor, state = trainer.model, trainer.processor, trainer.state
    # An adapter over a pointer model would need that model too, and is left as the merged checkpoint alone.
    if adapted := model if isinstance(model, PeftModel) and not is_pointer_model(recipe.model) else None:
        round_for_storage(adapted)
    if trainer.is_world_process_zero():
        save_model(output, trainer, recipe)
    held: dict[str, Any] = {name: splits[name] for name in ("dev", "test") if name in splits}
    tagged: dict[str, Any] = {name: trainer.predict(documents).predictions for name, documents in held.items()}
    if not trainer.is_world_process_zero():
        return None
    by_line = processor.newline_ends_sentence
    scores = {name: score_documents(held[name], tagged[name], newline_ends_sentence=by_line) for name in held}
    scored_on = next(reversed(scores), None)
    metrics = {name: scores[scored_on][name] for name in ("precision", "recall", "f1")} if scored_on else {}
    metrics |= {"split": scored_on, "seed": trainer.args.seed, "train_seconds": seconds and round(seconds), **scores}
    metrics |= {"best_step": state.best_global_step, "history": state.log_history}
    save_results(output, metrics, tagged.get("test"), adapted=adapted, processor=processor, recipe=recipe)
    tell_outcome(state, trainer.args, seconds)
    if trainer.args.push_to_hub:
        trainer.push_to_hub(metrics=metrics, recipe=recipe.to_dict())
    return metrics
