"""The model card. It is made from settings and scores alone, so it holds no training text and no local path."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, PackageLoader, StrictUndefined

from ..model.configuration_bartner import BartNerConfig
from ..model.processing_bartner import BartNerProcessor

# Keys that say where things are, or who uploads them, rather than how the model was made.
_PRIVATE_KEY = re.compile(r"train|dev|test|model|project|run_name|resume_from_checkpoint|.*_dir|.*hub.*|trackio.*")


@dataclass(frozen=True)
class CardFacts:
    """What a card says beyond the checkpoint itself.

    Attributes:
        name: The repository's id, which the usage snippet loads.
        metrics: A run's `metrics.json`; at least `precision`, `recall`, `f1` and `split`, or nothing.
        recipe: The run's settings.
        dataset: The corpus's name or Hub id.
        license: The Hub's identifier of the weights' licence, which only their owner can choose.
        language: The texts' language codes.
        tags: More tags for the Hub.
        example: The text in the usage snippet.
    """

    name: str
    metrics: Mapping[str, Any] = field(default_factory=dict)
    recipe: Mapping[str, Any] = field(default_factory=dict)
    dataset: str | None = None
    license: str | None = None
    language: str | list[str] | None = None
    tags: str | Sequence[str] = ()
    example: str = "Left knee pain and swelling."


def public_recipe(recipe: Mapping[str, Any], backbone: str | None) -> dict[str, Any]:
    """The recipe without paths and credentials. Its `model` stays only if that is the backbone's Hub id."""
    kept = {
        key: value
        for key, value in recipe.items()
        if not _PRIVATE_KEY.fullmatch(key) and (key == "labels" or not re.search(r"[/\\]", str(value)))
    }
    return {"model": backbone} | kept if backbone and recipe.get("model") == backbone else kept


def render_card(config: BartNerConfig, processor: BartNerProcessor, facts: CardFacts) -> str:
    split, dataset = facts.metrics.get("split"), facts.dataset or "unnamed corpus"
    results = [
        EvalResult(
            task_type="token-classification",
            task_name="Named Entity Recognition",
            dataset_type=dataset if "/" in dataset else re.sub(r"\W+", "-", dataset.lower()),
            dataset_name=dataset,
            dataset_split="validation" if split == "dev" else split,
            metric_type=metric,
            metric_name=f"strict span {metric}",
            metric_value=round(facts.metrics[metric], 4),
        )
        for metric in (("precision", "recall", "f1") if split else ())
    ]
    more_tags = [facts.tags] if isinstance(facts.tags, str) else facts.tags
    metadata = ModelCardData(
        model_name=facts.name.split("/")[-1],
        base_model=config.backbone,
        license=facts.license,
        library_name="transformers",
        pipeline_tag="token-classification",
        tags=["ner", "nested-ner", "discontinuous-ner", "bartner", "custom_code", *more_tags],
        language=facts.language,
        eval_results=results or None,
    )
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"text": _as_text, "quoted": _quoted, "percent": lambda ratio: f"{100 * ratio:.2f}"}
    recipe = public_recipe(facts.recipe, config.backbone)
    return environment.get_template("card.md.jinja").render(
        metadata=metadata.to_yaml(),
        facts=facts,
        config=config,
        processor=processor,
        scores={name: facts.metrics[name] for name in ("dev", "test") if name in facts.metrics},
        recipe=yaml.safe_dump(recipe, sort_keys=False, allow_unicode=True) if recipe else "",
    )


def _quoted(value: str) -> str:
    """As a Python string on one line."""
    return json.dumps(value, ensure_ascii=False)


def _as_text(value: str) -> str:
    """One line that Markdown and HTML both leave alone."""
    return re.sub(r"[\\`*_\[\]<>|&~$#!]", lambda match: f"&#{ord(match[0])};", " ".join(value.split()))
