"""The train, dev and test documents of a recipe, checked before any time is spent on them."""

import random
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..corpora import read_documents, read_splits
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from ..model.segmentation import split_words
from .mixture import Mixture
from .settings import Recipe
from .teaching import taught

Splits = dict[str, list[Document]]


def load_splits(recipe: Recipe, read_options: Mapping[str, Any] | None = None) -> Splits:
    """`train` may be a folder of splits, which `dev` and `test` then override. Without a dev, one is held out."""
    return load_splits_naming_dev(recipe, read_options)[0]


def load_splits_naming_dev(recipe: Recipe, read_options: Mapping[str, Any] | None) -> tuple[Splits, list[str]]:
    """The splits, and the names of the documents that were held out."""
    if bool(recipe.teacher) != bool(recipe.unlabelled) or (recipe.teacher and recipe.corpora):
        raise BartNerError("`teacher` and `unlabelled` go together, and not with `corpora`")
    if recipe.corpora:
        return _mixed_splits(recipe, dict(read_options or {})), []
    if recipe.train is None and not recipe.teacher:
        raise BartNerError("nothing to train on: pass --train PATH, or set `train` in the recipe")
    options: Any = dict(read_options or {}) | {"labels": recipe.labels and list(recipe.labels)}
    read = {} if recipe.train is None else read_splits(recipe.train, **options)
    splits = {"train" if name == "all" else name: each for name, each in read.items()}
    splits |= {name: read_documents(path, **options) for name, path in recipe.given("dev", "test").items()}
    if recipe.train is None:
        splits = {"train": taught(recipe, splits, options), **splits}
    if not any(document.entities for document in splits.get("train", ())):
        raise BartNerError(f"{recipe.train}: no entities to train on")
    _check_counts(splits, recipe.expected_counts or {})
    _check_overlap(splits)
    held_out: list[str] = []
    if "dev" not in splits and recipe.dev_fraction:
        splits["train"], splits["dev"] = hold_out(splits["train"], recipe.dev_fraction)
        held_out = list(dict.fromkeys(each.document or each.id for each in splits["dev"]))
    if splits.get("dev") and not any(document.entities for document in splits["dev"]):
        message = "dev has no entities, so its F1 cannot tell which checkpoint is best"
        warnings.warn(f"{message}. Pass another --dev, or another --dev_fraction", BartNerWarning, stacklevel=1)
    if recipe.train is not None and recipe.teacher:  # only now, so that dev is held out from the gold alone
        splits["train"] += taught(recipe, splits, options)
    if recipe.recut_fraction:
        splits["train"] = recut(splits["train"], recipe.recut_fraction)
    return splits, held_out


def corpus_paths(recipe: Recipe) -> dict[str, float]:
    return {str(Path(recipe.train or "", name)): weight for name, weight in (recipe.corpora or {}).items()}


def _mixed_splits(recipe: Recipe, options: dict[str, Any]) -> Splits:
    """Each corpus keeps all its labels. No dev is held out, since no one set of labels would score it."""
    parts = []
    for path, weight in corpus_paths(recipe).items():
        documents = read_documents(path, **options)
        if not any(document.entities for document in documents):
            raise BartNerError(f"{path}: no entities to train on")
        parts.append((recut(documents, recipe.recut_fraction or 0), weight))
    options["labels"] = recipe.labels and list(recipe.labels)
    held = {name: read_documents(path, **options) for name, path in recipe.given("dev", "test").items()}
    return {"train": Mixture(parts), **held}


def recut(documents: Sequence[Document], fraction: float) -> list[Document]:
    """Give a fraction of the records that came split into words the words of raw text, where `U.S.` is four."""
    draw = random.Random(0).random
    return [
        replace(each, words=tuple(split_words(each.text))) if each.words and draw() < fraction else each
        for each in documents
    ]


def hold_out(documents: Sequence[Document], fraction: float) -> tuple[list[Document], list[Document]]:
    """Split by source document, the same way whatever the run's seed, so that runs can be compared."""
    sources = [each.text if each.document is None else each.document for each in documents]
    distinct = list(dict.fromkeys(sources))
    if len(distinct) < 2:
        raise BartNerError("one document is too few to hold out a dev set: pass --dev PATH, or --dev_fraction 0")
    held = set(random.Random(0).sample(distinct, min(max(1, round(fraction * len(distinct))), len(distinct) - 1)))
    pairs = list(zip(documents, sources, strict=True))
    return [each for each, source in pairs if source not in held], [each for each, source in pairs if source in held]


def _check_counts(splits: Splits, expected: Mapping[str, Mapping[str, int]]) -> None:
    for name, counts in expected.items():
        if name not in ("train", "dev", "test") or counts.keys() - {"records", "entities"}:
            raise BartNerError("expected_counts maps train, dev and test to their `records` and `entities`")
        if name not in splits:
            continue
        found = {"records": len(splits[name]), "entities": sum(len(each.entities) for each in splits[name])}
        if differences := [f"{found[unit]} {unit}, not {n}" for unit, n in counts.items() if found[unit] != n]:
            message = f"{name} differs from the recipe's corpus: it has {', and '.join(differences)}"
            warnings.warn(f"{message}. Scores may not be comparable", BartNerWarning, stacklevel=1)


def _check_overlap(splits: Splits) -> None:
    for first, second in (("train", "dev"), ("train", "test"), ("dev", "test")):
        texts = {document.text for document in splits.get(first, ())}
        shared = sum(document.text in texts for document in splits.get(second, ()))
        # Real corpora share some short sentences, such as datelines, by chance.
        if shared and shared >= len(splits[second]) / 2:
            extent = "the same texts" if shared == len(splits[second]) else f"{shared} texts in common"
            message = f"{first} and {second} have {extent}, so the {second} score will be too high"
            warnings.warn(message, BartNerWarning, stacklevel=1)
