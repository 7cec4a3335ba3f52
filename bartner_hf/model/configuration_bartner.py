"""The settings of a pointer model: BART's own, and the head's."""

from typing import Any

from transformers import BartConfig

from .errors import BartNerError
from .linearization import check_representation

# PLBart and MVP have BART's layers under other names; mBART normalises before each block instead of after it.
BACKBONE_TYPES = ("bart", "mbart", "mvp", "plbart")


class BartNerConfig(BartConfig):
    """`BartConfig` and the fields below. The defaults are the paper's; the labels are `id2label`.

    Attributes:
        representation: How an entity is written as pointers: "word", "span" or "bpe".
        pointer_alpha: The weight of the encoder's state in a pointer key. The subword's embedding has the rest.
        pointer_mlp: Whether the encoder's state passes through an MLP on its way into the key.
        pointer_dropout: Dropout in that MLP, on the decoder's state and on the embeddings in the scores.
        feed_encoder_state: Add a projection of the pointed subword's encoder state to the decoder's input, so that two
            occurrences of a word differ. Not in the paper.
        monotonic_pointers: Point at the first suitable subword from left to right, instead of comparing all of them, so
            that the order of the entities need not be learned. Not in the paper: see `pointer_head`.
        span_scorer: Also train a scorer of each run of words on the encoder, and let it vote with the decoder. Not in
            the paper: see `span_scorer` and `voting`.
        backbone: The checkpoint that `from_bart` started from, if it was a Hub id.
        backbone_type: That checkpoint's `model_type`.
        start_token_id: The token whose embedding starts the decoder.
        end_token_id: The token whose embedding scores the end mark. Trainer may overwrite `eos_token_id`.
    """

    model_type = "bartner"

    representation: str = "word"
    pointer_alpha: float = 0.5
    pointer_mlp: bool = True
    pointer_dropout: float = 0.3
    feed_encoder_state: bool = False
    monotonic_pointers: bool = False
    span_scorer: bool = False
    backbone: str | None = None
    backbone_type: str = "bart"
    start_token_id: int = 0
    end_token_id: int = 2

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        check_representation(self.representation)
        if not 0 <= self.pointer_alpha <= 1:
            raise BartNerError(f"pointer_alpha must lie between 0 and 1, not {self.pointer_alpha}")
        # This is how `pipeline("ner")` finds our class. transformers mutates the dict, so each config has its own.
        self.custom_pipelines = {"ner": {"impl": "pipeline_bartner.PointerNerPipeline", "pt": ["AutoModel"]}}

    @property
    def labels(self) -> list[str]:
        names: dict[Any, str] = self.id2label or {}
        return [names[index] for index in range(len(names))]


BartNerConfig.register_for_auto_class()
