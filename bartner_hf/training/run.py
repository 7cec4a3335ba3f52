"""One training run, from a recipe to a folder that loads as it is."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from peft import PeftModel
from transformers import TrainingArguments, set_seed

from ..evaluation import score_documents, strict_counts
from ..loading.checkpoints import is_pointer_model, read_config
from ..model.errors import BartNerError
from ..model.tagging import tag_documents
from ..starters import ADAPTER
from .adapters import merged, rank_of, round_for_storage, warm_start
from .building import build_arguments, build_model, trains_its_adapter
from .checkpoints import checkpoint_to_resume
from .folder import held, numbered, refuse_earlier_run
from .recipe_trainer import RecipeTrainer
from .results import save_model, save_results
from .resuming import check_same_run, describe_run
from .settings import Recipe
from .splits import Splits, load_splits
from .telling import Plan, tell_outcome

_SHORT_CORPUS = 50_000  # characters, which a processor trains on in a few minutes


def run_recipe(
    recipe: Recipe,
    output: Path,
    *,
    overwrite: bool = False,
    read_options: Mapping[str, Any] | None = None,
    outdated: Sequence[Path] = (),
) -> dict[str, Any] | None:
    """Train, save the best model, and score it on dev and test. Gives the metrics in the main process only.

    Each stage but the last trains in a folder of its own. `outdated` is removed once there is something new to save.
    """
    stages, adapters = recipe.in_stages(), list[str]()
    folders = [*(output / f"stage-{number}" for number in range(1, len(stages))), output]
    if stages[0].earlier_share and not _goes_on_from_open_adapter(stages[0]):
        raise BartNerError(
            "earlier_share belongs in a stage that has another before it, or in a run that goes on from an open "
            "adapter, such as general, at its lora_rank"
        )
    with held(recipe, output, overwrite=overwrite):
        if overwrite:
            outdated = [*outdated, *{*numbered(output, "seed", "stage", "checkpoint")} - {folders[0]}]
        for folder in () if overwrite or recipe.resumes else folders:
            refuse_earlier_run(folder)  # now, and not after the stages before it
        for stage, folder in zip(stages, folders, strict=True):
            stage = replace(stage, warm_start=adapters[-1]) if adapters else stage
            splits = load_splits(stage, read_options)
            trainer, stage = _train(stage, folder, splits, () if adapters else outdated, overwrite=overwrite)
            if stage.earlier_share:
                warm_start(trainer.model, trainer.processor, [stage.model, *adapters][-1], share=stage.earlier_share)
            if folder == output:
                return _finish(trainer, recipe if recipe.stages else stage, output, splits)
            splits.pop("test", None)
            _finish(trainer, stage, folder, splits, is_early=True)
            trainer.accelerator.wait_for_everyone()
            adapters.append(str(folder / ADAPTER))
    return None


def _goes_on_from_open_adapter(recipe: Recipe) -> bool:
    """Then each weight has an earlier value, whatever the labels."""
    is_same_size = trains_its_adapter(recipe) and rank_of(recipe.model) == recipe.lora_rank
    return is_same_size and bool(read_config(recipe.model).get("label_encoder_config"))


def _train(
    recipe: Recipe, output: Path, splits: Splits, outdated: Sequence[Path], *, overwrite: bool
) -> tuple[RecipeTrainer, Recipe]:
    """Also gives the recipe in force, since a resumed run keeps some of its settings."""
    is_short = trains_its_adapter(recipe) and sum(len(each.text) for each in splits["train"]) < _SHORT_CORPUS
    arguments = build_arguments(recipe, output, has_dev="dev" in splits, is_short=is_short)
    checkpoint = checkpoint_to_resume(output, arguments, overwrite=overwrite)
    is_new = not checkpoint or checkpoint.resolve().parent != output.resolve()
    if is_new and not overwrite:
        refuse_earlier_run(output, resuming=recipe.resumes is True)
    set_seed(arguments.seed)
    model, processor = build_model(recipe, splits["train"])
    if (model.config.attributes or model.config.relations) and arguments.metric_for_best_model == "f1":
        arguments.metric_for_best_model = recipe.arguments.get("metric_for_best_model", "mean_f1")
    record = describe_run(recipe, splits, model, processor)
    if checkpoint:
        recipe, record["seconds"] = check_same_run(checkpoint, record, recipe)
        record["recipe"] = recipe.to_dict()
        arguments.learning_rate = recipe.arguments.get("learning_rate", TrainingArguments.learning_rate)
    if "dev" in splits and is_pointer_model(recipe.model):
        record["dev_before"] = strict_counts(
            splits["dev"], tag_documents(model.eval(), processor, splits["dev"])
        ).to_row()
    trainer = None
    try:
        trainer = RecipeTrainer(model, arguments, processor, recipe, splits)
        trainer.callback_handler.callbacks.insert(0, Plan(recipe, splits, checkpoint))  # before the progress bar
        trainer.run(record, checkpoint, [*outdated, *numbered(output, "checkpoint")] if is_new else None)
    except (ValueError, RuntimeError, ImportError) as error:  # Trainer checks many of its arguments only now
        if trainer and (trainer.state.global_step or isinstance(error, RuntimeError)):
            raise
        raise BartNerError(str(error).strip()) from error
    return trainer, recipe


def _finish(
    trainer: RecipeTrainer, recipe: Recipe, output: Path, splits: Splits, *, is_early: bool = False
) -> dict[str, Any] | None:
    model, processor, state, seconds = trainer.model, trainer.processor, trainer.state, trainer.seconds
    only_adapter = is_early or trains_its_adapter(recipe)
    # A new adapter over a pointer model would need that model too, and is left as the merged checkpoint alone.
    if has_adapter := only_adapter or (isinstance(model, PeftModel) and not is_pointer_model(recipe.model)):
        round_for_storage(model)
    if not is_early and not (last := recipe.in_stages()[-1]).given("least_verified", "discontinuous_power"):
        trainer.fit_cut_offs(splits.get("dev", ()))
        model.generation_config.update(allow_custom_entries=True, **last.given("threshold"))
    if not trainer.is_world_process_zero():
        return None
    plain = merged(model).eval()
    save_model(output, trainer, recipe, None if only_adapter else plain)
    gold = {name: splits[name] for name in ("dev", "test") if name in splits}
    with warnings.catch_warnings():  # a barely trained search would say so of every document
        warnings.filterwarnings("ignore", ".*the decoding budget ran out")
        tagged = {name: tag_documents(plain, processor, documents) for name, documents in gold.items()}
    by_line = processor.newline_ends_sentence
    scores = {name: score_documents(gold[name], tagged[name], newline_ends_sentence=by_line) for name in gold}
    scored_on = next(reversed(scores), None)
    metrics = {name: scores[scored_on][name] for name in ("precision", "recall", "f1")} if scored_on else {}
    metrics |= {"split": scored_on, "seed": trainer.args.seed, "train_seconds": seconds and round(seconds), **scores}
    metrics |= {name: each for name, each in trainer.record.items() if name == "dev_before"}
    metrics |= {"best_step": state.best_global_step, "history": state.log_history}
    save_results(output, trainer, recipe, metrics, tagged.get("test"), has_adapter=has_adapter)
    tell_outcome(state, trainer.args, seconds)
    if trainer.args.push_to_hub and not is_early:
        trainer.push_to_hub(metrics=metrics, recipe=recipe.to_dict())
    return metrics
