"""The model card. It is made from settings and scores alone, so it holds no training text and no local path."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, product, repeat
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, PackageLoader, StrictUndefined

from ..display.printable import escaped
from ..model.configuration_bartner import BartNerConfig
from ..model.processing_bartner import BartNerProcessor

_TASK = "token-classification"
# Keys that say where things are, or who uploads them, rather than how the model was made.
_PRIVATE_KEY = re.compile(
    r"unlabelled|train|dev|test|model|label_encoder|project|run_name|resume_from_checkpoint|.*_dir|.*hub.*|trackio.*"
)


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
        model_name, finetuned_from, tasks, dataset_tags, dataset_args: As for transformers' `create_model_card`.
    """

    name: str
    metrics: Mapping[str, Any] = field(default_factory=dict)
    recipe: Mapping[str, Any] = field(default_factory=dict)
    dataset: str | Sequence[str] | None = None
    license: str | None = None
    language: str | list[str] | None = None
    tags: str | Sequence[str] | None = None
    example: str = "Left knee pain and swelling."
    model_name: str | None = None
    finetuned_from: str | None = None
    tasks: str | Sequence[str] | None = None
    dataset_tags: str | Sequence[str] | None = None
    dataset_args: str | Sequence[str] | None = None


def public_recipe(recipe: Mapping[str, Any], config: BartNerConfig) -> dict[str, Any]:
    """The recipe without paths and credentials. Its `model` and `label_encoder` stay only if they are Hub ids."""
    kept = {
        key: value
        for key, value in recipe.items()
        if not _PRIVATE_KEY.fullmatch(key) and (key == "labels" or not re.search(r"[/\\]", str(value)))
    }
    hub_ids = {"model": config.backbone, "label_encoder": config.label_encoder}
    return {key: name for key, name in hub_ids.items() if name and recipe.get(key) == name} | kept


def render_card(config: BartNerConfig, processor: BartNerProcessor, facts: CardFacts) -> str:
    metadata = ModelCardData(
        model_name=facts.model_name or facts.name.split("/")[-1],
        base_model=facts.finetuned_from or config.backbone,
        datasets=_listed(facts.dataset_tags) or None,
        license=facts.license,
        library_name="transformers",
        pipeline_tag=_TASK,
        tags=["ner", "nested-ner", "discontinuous-ner", "bartner", "custom_code", *_listed(facts.tags)],
        language=facts.language,
        eval_results=list(_results(facts)) or None,
    )
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"text": _as_text, "quoted": _quoted, "percent": lambda ratio: f"{100 * ratio:.2f}"}
    recipe = public_recipe(facts.recipe, config)
    return environment.get_template("card.md.jinja").render(
        metadata=_as_yaml(metadata.to_dict()).rstrip(),
        facts=facts,
        datasets=_listed(facts.dataset or facts.dataset_tags),
        config=config,
        processor=processor,
        scores={name: facts.metrics[name] for name in ("dev", "test") if name in facts.metrics},
        recipe=_as_yaml(recipe) if recipe else "",
    )


def _results(facts: CardFacts) -> Iterator[EvalResult]:
    """The scores for the Hub's index. As in transformers, they are given for each task and each dataset."""
    if not (split := facts.metrics.get("split")):
        return
    names = _listed(facts.dataset or facts.dataset_tags or "unnamed corpus")
    datasets = zip(
        names,
        chain(_listed(facts.dataset_tags), repeat(None)),
        chain(_listed(facts.dataset_args), repeat(None)),
        strict=False,
    )
    tasks = _listed(facts.tasks or _TASK)
    for task, (name, tag, arguments), metric in product(tasks, datasets, ("precision", "recall", "f1")):
        yield EvalResult(
            task_type=task,
            task_name="Named Entity Recognition" if task == _TASK else None,
            dataset_type=tag or (name if "/" in name else re.sub(r"\W+", "-", name.lower())),
            dataset_name=name,
            dataset_args=arguments,
            dataset_split="validation" if split == "dev" else split,
            metric_type=metric,
            metric_name=f"strict span {metric}",
            metric_value=round(facts.metrics[metric], 4),
        )


def _listed(value: str | Sequence[str] | None) -> list[Any]:
    return [value] if isinstance(value, str) else list(value or ())


def _as_yaml(value: object) -> str:
    """YAML would leave a character such as U+202E as it is, so if there is one, all but ASCII is escaped."""
    text = yaml.safe_dump(value, sort_keys=False, allow_unicode=True)
    return text if escaped(text) == text else yaml.safe_dump(value, sort_keys=False)


def _quoted(value: str) -> str:
    """As a Python string on one line."""
    return escaped(json.dumps(value, ensure_ascii=False))


def _as_text(value: str) -> str:
    """One line that Markdown, HTML and terminals all leave alone."""
    return escaped(re.sub(r"[\\`*_\[\]<>|&~$#!]", lambda match: f"&#{ord(match[0])};", " ".join(value.split())))
