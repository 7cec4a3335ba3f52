"""The settings of a pointer model: BART's own, and the head's."""

from typing import Any

from transformers import BartConfig

from .settings import PointerOptions, check

# PLBart and MVP have BART's layers under other names; mBART normalises before each block instead of after it.
BACKBONE_TYPES = ("bart", "mbart", "mvp", "plbart")


class BartNerConfig(BartConfig, PointerOptions):
    """`BartConfig`, the `PointerOptions` and the fields below. The defaults are the paper's; the labels are `id2label`.

    Attributes:
        cutting: The `Cutting` that `BartNerProcessor.for_model` starts from.
        backbone: The checkpoint that `from_bart` started from, if it was a Hub id.
        backbone_type: That checkpoint's `model_type`.
        start_token_id: The token whose embedding starts the decoder.
        end_token_id: The token whose embedding scores the end mark. Trainer may overwrite `eos_token_id`.
    """

    model_type = "bartner"

    cutting: dict[str, Any] | None = None
    backbone: str | None = None
    backbone_type: str = "bart"
    start_token_id: int = 0
    end_token_id: int = 2

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        check(PointerOptions, vars(self))
        # This is how `pipeline("ner")` finds our class. transformers mutates the dict, so each config has its own.
        self.custom_pipelines = {"ner": {"impl": "pipeline_bartner.PointerNerPipeline", "pt": ["AutoModel"]}}

    @property
    def labels(self) -> list[str]:
        names: dict[Any, str] = self.id2label or {}
        return [names[index] for index in range(len(names))]


BartNerConfig.register_for_auto_class()
