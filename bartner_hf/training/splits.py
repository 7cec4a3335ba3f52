"""The train, dev and test documents of a recipe, checked before any time is spent on them."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..corpora import read_documents, read_splits
from ..model.entities import Document
from ..model.errors import BartNerError, warn
from ..model.segmentation import split_words
from .mixture import Mixture
from .settings import Recipe
from .teaching import taught


class Splits(dict[str, list[Document]]):
    held_out: Sequence[str] = ()  # the names of the documents that were taken from train to be dev


def load_splits(recipe: Recipe, read_options: Mapping[str, Any] | None = None) -> Splits:
    """`train` may be a folder of splits, which `dev` and `test` then override. Without a dev, one is held out."""
    if (recipe.unlabelled and not recipe.teacher) or (recipe.teacher and recipe.corpora):
        raise BartNerError("`unlabelled` needs a `teacher`, and neither goes with `corpora`")
    if recipe.train is None and not recipe.unlabelled and not recipe.corpora:
        raise BartNerError("nothing to train on: pass --train PATH, or set `train` in the recipe")
    options: Any = dict(read_options or {}) | {"labels": recipe.labels and list(recipe.labels)}
    named = {name: read_documents(path, **options) for name, path in recipe.given("dev", "test").items()}
    if recipe.corpora:  # no dev is held out, since no one set of labels would score it
        splits = Splits(train=Mixture(_parts(recipe, options | {"labels": None})), **named)
    elif recipe.train is None:
        splits = Splits(train=taught(recipe, named, options), **named)
    else:
        read = read_splits(recipe.train, **options)
        splits = Splits({"train" if name == "all" else name: each for name, each in read.items()} | named)
    for name, documents in splits.items():
        if name != "train" and not any(document.text.strip() for document in documents):
            raise BartNerError(f"{getattr(recipe, name) or recipe.train}: the {name} set has no text")
    if not any(document.entities for document in splits.get("train", ())):
        raise BartNerError(f"{recipe.train}: no entities to train on")
    _check_counts(splits, recipe.expected_counts or {})
    _check_overlap(splits)
    if "dev" not in splits and recipe.dev_fraction and not recipe.corpora:
        splits["train"], splits["dev"] = hold_out(splits["train"], recipe.dev_fraction)
        splits.held_out = list(dict.fromkeys(each.document or each.id for each in splits["dev"]))
    if splits.get("dev") and not any(document.entities for document in splits["dev"]):
        warn(
            "dev has no entities, so its F1 cannot tell which checkpoint is best. Pass another --dev or --dev_fraction"
        )
    if recipe.train is not None and recipe.teacher:  # only now, so that dev is held out from the gold alone
        splits["train"] = taught(recipe, splits, options)
    if recipe.recut_fraction and not recipe.corpora:
        splits["train"] = recut(splits["train"], recipe.recut_fraction)
    return splits


def corpus_paths(recipe: Recipe) -> dict[str, float]:
    """A name with `*` stands for several corpora. One that fits none is left for the reader to refuse."""
    paths: dict[str, float] = {}
    for name, weight in (recipe.corpora or {}).items():
        path = Path(recipe.train or "", name)
        paths |= dict.fromkeys(map(str, ("*" in path.name and sorted(path.parent.glob(path.name))) or [path]), weight)
    return paths


def _parts(recipe: Recipe, options: dict[str, Any]) -> Iterator[tuple[list[Document], float]]:
    for path, weight in corpus_paths(recipe).items():
        documents = read_documents(path, **options)
        if not any(document.entities for document in documents):
            raise BartNerError(f"{path}: no entities to train on")
        yield recut(documents, recipe.recut_fraction or 0), weight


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
            warn(f"{message}. Scores may not be comparable")


def _check_overlap(splits: Splits) -> None:
    for first, second in (("train", "dev"), ("train", "test"), ("dev", "test")):
        texts = {document.text for document in splits.get(first, ())}
        shared = sum(document.text in texts for document in splits.get(second, ()))
        # Real corpora share some short sentences, such as datelines, by chance.
        if shared and shared >= len(splits[second]) / 2:
            extent = "the same texts" if shared == len(splits[second]) else f"{shared} texts in common"
            warn(f"{first} and {second} have {extent}, so the {second} score will be too high")
