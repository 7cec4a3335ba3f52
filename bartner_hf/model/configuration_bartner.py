"""The settings of a pointer model: BART's own, and the head's."""

from pathlib import Path
from typing import Any

from transformers import AutoConfig, BartConfig

from .errors import BartNerError
from .settings import PointerOptions, check

# PLBart and MVP have BART's layers under other names; mBART normalises before each block instead of after it.
BACKBONE_TYPES = ("bart", "mbart", "mvp", "plbart")
AUTO_MAP = {
    "AutoConfig": "configuration_bartner.BartNerConfig",
    "AutoModel": "modeling_bartner.BartForPointerNER",
    "AutoModelForTokenClassification": "modeling_bartner.BartForPointerNER",
    "AutoProcessor": "processing_bartner.BartNerProcessor",
}


class _Pipelines(dict[str, Any]):
    """How `pipeline` finds our class. It infers the task only from a single key, so its long name is an alias."""

    def __contains__(self, task: object) -> bool:
        return task in ("ner", "token-classification")

    def __getitem__(self, task: str) -> dict[str, Any]:
        entry = dict(super().__getitem__("ner" if task in self else task))  # transformers changes what it is given
        folder = str(Path(__file__).parent)
        if __package__ == "bartner_hf.model" and "--" not in folder:
            # The installed pipeline wins over an older checkpoint's, as the installed model does.
            entry["impl"] = f"{folder}--{entry['impl']}"
        return entry


class BartNerConfig(BartConfig, PointerOptions):
    """`BartConfig`, the `PointerOptions` and the fields below. The defaults are the paper's; the labels are `id2label`.

    Attributes:
        cutting: The model's `Cutting`, which it saves for a processor if none is saved with it.
        overlaps: The kinds of overlap that the training data had, as `selection` names them. None allows all.
        answers: Whether the model has learned attributes or relations, and so has an `AnswerHead`.
        attributes: Those of a call that names none, each with its values besides false. A closed model has no others.
        relations: The same for relations, each with the pairs of labels that it joins.
        cut_offs: The least score of each shape of entity, if training fitted them. See `Weighing.powers`.
        encoder_config: The config of the encoder, if it is not BART's. BART's fields then describe the decoder.
        label_encoder_config: The config of the encoder that reads labels. A model that has one is open: a call may
            name any labels, and `id2label` has those of a call that names none.
        label_encoder: Where that encoder came from, if it was a Hub id.
        label_descriptions: The text that an open model reads for each of its own labels.
        backbone: The checkpoint that `from_bart` or `from_encoder` started from, if it was a Hub id.
        backbone_type: That checkpoint's `model_type`.
        start_token_id: The token whose embedding starts the decoder.
        end_token_id: The token whose embedding scores the end mark. Trainer may overwrite `eos_token_id`.
    """

    model_type = "bartner"

    cutting: dict[str, Any] | None = None
    overlaps: list[list[str]] | None = None
    answers: bool = False
    attributes: dict[str, list[bool | str]] | None = None
    relations: dict[str, list[list[str]]] | None = None
    cut_offs: dict[str, float] | None = None
    encoder_config: dict[str, Any] | None = None
    label_encoder_config: dict[str, Any] | None = None
    label_encoder: str | None = None
    label_descriptions: dict[str, str] | None = None
    backbone: str | None = None
    backbone_type: str = "bart"
    start_token_id: int = 0
    end_token_id: int = 2

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        check(PointerOptions, vars(self))
        if self.verifier and not self.span_scorer:
            raise BartNerError("verifier needs span_scorer, which drafts what it verifies")
        if self.see_case and self.encoder_config is None:
            raise BartNerError("see_case is for an uncased encoder: BART reads the case itself")
        if self.is_open and not self.verifier:
            raise BartNerError("label_encoder needs span_scorer and verifier")
        self.custom_pipelines = _Pipelines(ner={"impl": "pipeline_bartner.PointerNerPipeline", "pt": ["AutoModel"]})
        self.auto_map = AUTO_MAP | getattr(self, "auto_map", {})

    @property
    def encoder_width(self) -> int:
        own = self if self.encoder_config is None else AutoConfig.for_model(**self.encoder_config)
        return own.hidden_size

    @property
    def is_open(self) -> bool:
        return self.label_encoder_config is not None

    @property
    def label_width(self) -> int:
        return AutoConfig.for_model(**self.label_encoder_config or {}).hidden_size

    @property
    def labels(self) -> list[str]:
        names: dict[Any, str] = self.id2label or {}
        return [names[index] for index in range(len(names))]


BartNerConfig.register_for_auto_class()
