"""A training run's settings. Each is declared once: here, in `model/settings.py`, or by `TrainingArguments`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any

from ..model.errors import BartNerError
from ..model.labels import split_names
from ..model.settings import BackboneOptions, Cutting, Decoding, PointerOptions, names_of, setting
from ..starters import BACKBONE

# Where these differ from TrainingArguments' own defaults.
DEFAULT_ARGUMENTS: dict[str, Any] = {
    "num_train_epochs": 10,
    "per_device_train_batch_size": 16,
    "per_device_eval_batch_size": 64,
    "warmup_steps": 0.06,
    "weight_decay": 0.01,
    "logging_steps": 50,
    "save_total_limit": 2,
    "report_to": "none",
}
# Those of its many keys that `train --help` shows.
MAIN_ARGUMENTS = {
    "num_train_epochs": "Passes over the corpus; 10 in the default recipe.",
    "max_steps": "Train for this many steps instead.",
    "learning_rate": "8e-4 in the default recipe, which suits LoRA. For all the weights, try 5e-5.",
    "per_device_train_batch_size": "Windows in a batch; 16.",
    "gradient_accumulation_steps": "Batches in a step, for a large batch in little memory.",
    "eval_steps": "Score dev and save a checkpoint this often, instead of after each epoch.",
    "seed": "The seed of the new weights, the dropout and the order; 42.",
    "bf16": "Compute in bfloat16, or with false in fp32; by default, the processor chooses bf16, int8 or fp32.",
    "resume_from_checkpoint": "Go on from the last whole checkpoint in DIR, or from the one named.",
    "output_dir": "The same as --output.",
}

MODEL_GROUPS = (PointerOptions, BackboneOptions, Cutting, Decoding)
ARCHITECTURE = names_of(PointerOptions, BackboneOptions)


@dataclass(frozen=True)
class Recipe:
    """The model's settings are attributes too. None leaves one as the starting checkpoint, or the paper, has it."""

    model: str = setting(BACKBONE, "A BART or an encoder, or a starter or trained model to go on from.")
    train: str | None = setting(None, "A corpus, or a folder of splits.")
    dev: str | None = setting(None, "By default held out from --train.")
    test: str | None = setting(None, "Scored once, at the end.")
    teacher: str | list[str] | None = setting(None, "Models, such as A,B, whose mean scores are learned too.")
    unlabelled: str | None = setting(None, "More texts for the teachers, as `bartner tag --input` reads them.")
    corpora: dict[str, float] | None = setting(None, "For an open model: corpora in `train`, each with its weight.")
    label_encoder: str | None = setting(None, "A sentence encoder that reads labels, so that a call may name any.")
    dev_fraction: float = setting(0.1, "The share of the documents that is held out if there is no dev.", ge=0, lt=1)
    recut_fraction: float | None = setting(None, "Cut this share of records split into words as raw text.", ge=0, lt=1)
    discontinuous_repeats: int | None = setting(None, "Extra showings of sentences with a discontinuous entity.", ge=0)
    augment: bool | None = setting(None, "Show the text in other cases and layouts too, anew in each epoch.")
    labels: list[str] | dict[str, str | None] | None = setting(None, "The labels, or each with words that describe it.")
    expected_counts: dict[str, dict[str, int]] | None = setting(None, "Each split's `records` and `entities`.")
    freeze_embeddings: bool = setting(False, "Leave the token embeddings as they are.")
    max_grad_value: float | None = setting(None, "Clip each gradient value, as the paper does.", gt=0)
    head_learning_rate: float | None = setting(None, "The rate of the weights that the backbone did not bring.", gt=0)
    lora_rank: int | None = setting(None, "Train LoRA adapters of this rank; with 0, all the weights.", ge=0)
    lora_alpha: int | None = setting(None, "LoRA's scale times its rank; twice the rank if unset.", gt=0)
    warm_start: str | None = setting(None, "An adapter file or a starter, whose weights LoRA and the head start from.")
    stages: list[dict[str, Any]] | None = setting(None, "Train several times in turn; what each stage changes.")
    earlier_share: float | None = setting(None, "End with this share of the weights that it started from.", gt=0, lt=1)

    name: str = field(default="none", compare=False)  # for the user: where it came from
    model_settings: dict[str, Any] = field(default_factory=dict)  # the keys that are MODEL_GROUPS'
    arguments: dict[str, Any] = field(default_factory=dict)  # the keys that are TrainingArguments'

    def __getattr__(self, name: str) -> Any:
        if name not in names_of(*MODEL_GROUPS):
            raise AttributeError(name)
        return self.model_settings.get(name)

    @classmethod
    def from_dict(cls, settings: dict[str, Any]) -> "Recipe":
        rest = dict(settings)
        saved = {key: rest.pop(key) for key in names_of(*MODEL_GROUPS) if key in rest}
        own = {key: rest.pop(key) for key in DECLARED if key in rest}
        return cls(**own, model_settings=saved, arguments=rest)

    def to_dict(self) -> dict[str, Any]:
        """The recipe as its file would have it, with the defaults written out and without credentials or its folder."""
        arguments = {key: value for key, value in self.arguments.items() if key not in ("hub_token", "output_dir")}
        return self.given(*DECLARED) | DEFAULT_ARGUMENTS | arguments

    @property
    def resumes(self) -> bool | str | None:
        return self.arguments.get("resume_from_checkpoint")

    @property
    def teachers(self) -> list[str]:
        return split_names(self.teacher) or [] if isinstance(self.teacher, str) else self.teacher or []

    def in_stages(self) -> list["Recipe"]:
        """A recipe for each stage."""
        shared = self.given(*DECLARED) | self.arguments | {"stages": None}
        stages = [Recipe.from_dict(shared | each) for each in self.stages or ()]
        if stages and (isinstance(self.resumes, str) or not all(each.lora_rank for each in stages)):
            raise BartNerError("a recipe with stages needs lora_rank, and resumes only from its last checkpoint")
        names = (f"{self.name}, stage {number} of {len(stages)}" for number in count(1))
        return [replace(each, name=name) for each, name in zip(stages, names, strict=False)] or [self]

    def given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def with_labels(self, names: Sequence[str] | None) -> "Recipe":
        """The recipe for these labels only, which keep any descriptions that it has for them."""
        descriptions = self.labels if isinstance(self.labels, dict) else {}
        return self if names is None else replace(self, labels={name: descriptions.get(name) for name in names})


DECLARED = {each.name: each for group in (Recipe, *MODEL_GROUPS) for each in fields(group) if each.metadata}
