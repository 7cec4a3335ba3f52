"""`pipeline("ner")` for pointer models.

It may run against a model of another release, so all it asks of one is `model.tag` and `model.make_processor`.
"""

import os
from typing import Any

from transformers import AutoTokenizer, Pipeline, PreTrainedModel, ProcessorMixin

from .calls import PipelineCalls


class PointerNerPipeline(PipelineCalls, Pipeline):  # type: ignore[misc]
    """Finds flat, nested and discontinuous entities in texts of any length."""

    _load_processor: Any = None  # if it can be
    _load_tokenizer: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False
    _load_feature_extractor: Any = False

    def __init__(self, model: PreTrainedModel, processor: Any = None, **kwargs: Any) -> None:
        self.model, tokenizer = model, kwargs.pop("tokenizer", None)
        if processor is None:
            if isinstance(tokenizer, str):
                tokenizer = AutoTokenizer.from_pretrained(tokenizer, trust_remote_code=False)
            processor = tokenizer if isinstance(tokenizer, ProcessorMixin) else self.model.make_processor(tokenizer)
        super().__init__(model.eval(), processor=processor, **kwargs)
        if self._batch_size is not None:
            self._forward_params["batch_size"] = self._batch_size

    def postprocess(self, model_outputs: Any, **_: Any) -> Any:
        return model_outputs

    def save_pretrained(self, save_directory: str | os.PathLike, **kwargs: Any) -> None:
        """Save the model and the processor, which the inherited method would leave out."""
        self.model.save_pretrained(save_directory, **kwargs)
        self.processor.save_pretrained(save_directory)
