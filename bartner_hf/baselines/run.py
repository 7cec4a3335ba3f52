"""One run of a baseline: check the settings, read the splits, train, tag and score."""

import tempfile
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from transformers import set_seed

from ..evaluation import score_documents, strict_counts
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from ..training.recipe import read_recipe
from ..training.settings import Recipe
from ..training.splits import Splits, load_splits
from .bert import BATCH_SIZE, BertTagger
from .perceptron import EPOCHS, PerceptronTagger
from .projection import count_kept

Tagger = Callable[[Sequence[Document]], list[Document]]

BERT_DEFAULTS: dict[str, Any] = {
    "model": "google-bert/bert-base-cased",
    "num_train_epochs": 4,
    "learning_rate": 5e-5,
    "per_device_eval_batch_size": BATCH_SIZE,
    "train_sampling_strategy": "group_by_length",
    "save_strategy": "no",
}
_PERCEPTRON_DEFAULTS = {"num_train_epochs": EPOCHS, "seed": 0, "dev_fraction": 0.0}
_SHARED_KEYS = ("train", "dev", "test", "labels", "newline_ends_sentence", "num_train_epochs", "seed")
_CUTTING = ("newline_ends_sentence", "window_size", "window_overlap")
_BERT_KEYS = (*_SHARED_KEYS, *_CUTTING, "model", "dev_fraction", "freeze_embeddings")
# The starts of those TrainingArguments that need checkpoints, or a loss other than the model's own.
_UNSUPPORTED = ("save_", "hub_", "push_", "resume_", "output_dir", "load_best", "metric_for", "label_smoothing")
_OF_WORD_TAGS = ("precision", "recall", "f1", "documents", "macro", "per_label", "confusion", "interval")


def run_baseline(
    name: str, settings: Mapping[str, Any], *, word_tags: bool = False, read_options: Mapping[str, Any] | None = None
) -> tuple[dict[str, Any], list[Document]]:
    """The report on the test split, and the tagged test documents. `settings` have the keys of a recipe."""
    recipe = _read_settings(name, settings)
    by_line = bool(recipe.newline_ends_sentence)
    splits = load_splits(recipe, _for_word_tags(name, recipe, read_options or {}) if word_tags else read_options)
    if not splits.get("test"):
        raise BartNerError("there are no documents to score: pass --test PATH")
    _check_projection(splits["train"], by_line)

    tag, facts = _train_perceptron(recipe, splits) if name == "perceptron" else _train_bert(recipe, splits, name)
    tagged = tag(splits["test"])
    report = score_documents(splits["test"], tagged, newline_ends_sentence=by_line)
    if word_tags:
        report = {"accuracy": report["recall"]} | {key: report[key] for key in _OF_WORD_TAGS}
    else:
        kept, total = count_kept(splits["test"], newline_ends_sentence=by_line)
        report["best_possible_recall"] = kept / total if total else None
    if splits.get("dev"):
        report["dev"] = strict_counts(splits["dev"], tag(splits["dev"])).to_row()
    return report | {"baseline": name} | facts, tagged


def _read_settings(name: str, settings: Mapping[str, Any]) -> Recipe:
    is_bert = name != "perceptron"
    recipe = read_recipe(None, (BERT_DEFAULTS if is_bert else _PERCEPTRON_DEFAULTS) | dict(settings))
    for key in settings:
        is_argument = key in recipe.arguments and not key.startswith(_UNSUPPORTED)
        if not (key in _BERT_KEYS or is_argument if is_bert else key in _SHARED_KEYS):
            raise BartNerError(f"--{key} does not apply to {name}")
    if not is_bert and recipe.arguments["num_train_epochs"] % 1:
        raise BartNerError("the perceptron's num_train_epochs must be a whole number")
    return recipe


def _for_word_tags(name: str, recipe: Recipe, options: Mapping[str, Any]) -> dict[str, Any]:
    """Each word becomes an entity whose label is its tag, so that strict precision and recall both equal accuracy."""
    if name != "perceptron":
        raise BartNerError("--word-tags is for the perceptron")
    if len(options.get("columns") or ()) != 2:
        raise BartNerError("--word-tags needs the word column and one tag column, as in --columns 1,2")
    if recipe.labels or options.get("tag_names") or options.get("format"):
        raise BartNerError("--word-tags takes every tag of a column as it is: drop --labels, --tag-names and --from")
    return {**options, "format": "conll", "word_tags": True}


def _check_projection(train: Sequence[Document], by_line: bool) -> None:
    kept, total = count_kept(train, newline_ends_sentence=by_line)
    reasons = "they are discontinuous, overlap another, or are not whole words of one sentence"
    if not kept:
        raise BartNerError(f"BIO tags can hold none of the {total} training entities: {reasons}")
    if kept < total:
        message = f"BIO tags cannot hold {total - kept} of {total} training entities, which are not learned: {reasons}"
        warnings.warn(message, BartNerWarning, stacklevel=1)


def _train_perceptron(recipe: Recipe, splits: Splits) -> tuple[Tagger, dict[str, Any]]:
    epochs, seed = int(recipe.arguments["num_train_epochs"]), recipe.arguments["seed"]
    started = time.monotonic()
    tagger = PerceptronTagger(splits["train"], epochs=epochs, seed=seed, **recipe.given("newline_ends_sentence"))
    return tagger.tag, {"seed": seed, "train_seconds": round(time.monotonic() - started, 1)}


def _train_bert(recipe: Recipe, splits: Splits, name: str) -> tuple[Tagger, dict[str, Any]]:
    # Importing Trainer takes seconds, which the perceptron should not wait for.
    from ..training.building import build_arguments
    from .bert_trainer import BertTrainer

    dev = splits.get("dev", [])
    if not dev and recipe.arguments.get("eval_strategy", "no") != "no":
        raise BartNerError("there is no dev set to evaluate on: pass --dev PATH")
    labels = sorted({entity.label for document in splits["train"] for entity in document.entities})
    with tempfile.TemporaryDirectory() as scratch:  # Trainer makes its folder even when it saves nothing
        arguments = build_arguments(recipe, Path(scratch), has_dev=bool(dev))
        set_seed(arguments.seed)
        tagger = BertTagger.from_encoder(recipe.model, labels, crf=name == "bert-crf", **recipe.given(*_CUTTING))
        tagger.encoder.get_input_embeddings().requires_grad_(not recipe.freeze_embeddings)
        trainer = BertTrainer(tagger, arguments, splits["train"], dev)
        started = time.monotonic()
        trainer.train()
    facts = {"model": recipe.model, "seed": arguments.seed, "best_step": trainer.state.best_global_step}
    facts["train_seconds"] = round(time.monotonic() - started, 1)
    return partial(tagger.tag, batch_size=arguments.eval_batch_size), facts
