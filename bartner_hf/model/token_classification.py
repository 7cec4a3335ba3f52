"""`pipeline("ner", model=model, tokenizer=tokenizer)`, with objects in place of a name.

transformers then consults no config, and its own pipeline would read pointers as tags and find nothing.
"""

from typing import Any

from transformers import PreTrainedModel, TokenClassificationPipeline
from transformers.pipelines import PIPELINE_REGISTRY

from .pipeline_bartner import PointerNerPipeline


class _EitherPipeline(TokenClassificationPipeline):
    """Never has an instance: any other model gets transformers' own class, as before."""

    def __new__(cls, model: PreTrainedModel, **options: Any) -> Any:
        is_ours = model.config.model_type == "bartner"
        return (PointerNerPipeline if is_ours else TokenClassificationPipeline)(model=model, **options)


def serve_token_classification() -> None:
    """Unless another library, or another checkpoint's copy of this file, has taken the task."""
    task = PIPELINE_REGISTRY.supported_tasks["token-classification"]
    built_in = TokenClassificationPipeline
    if task["impl"] in (built_in, f"{built_in.__module__}.{built_in.__name__}"):
        task["impl"] = _EitherPipeline
