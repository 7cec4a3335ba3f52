"""Flat, nested and discontinuous named entities with a BART pointer model.

Importing the package registers its Auto classes and the pipeline task "pointer-ner".
"""

import importlib
from typing import TYPE_CHECKING, Any

from transformers import AutoConfig, AutoModel, AutoModelForTokenClassification, AutoProcessor
from transformers.pipelines import PIPELINE_REGISTRY

from .model.configuration_bartner import BartNerConfig
from .model.entities import Document, Entity
from .model.errors import BartNerError, BartNerWarning
from .model.modeling_bartner import BartForPointerNER
from .model.pipeline_bartner import PointerNerPipeline
from .model.processing_bartner import BartNerProcessor

if TYPE_CHECKING:
    from .corpora import load_corpus
    from .loading.pipelines import load_pipeline
    from .training.mixture import Mixture
    from .training.trainer import BartNerTrainer

__version__ = "0.1.0"
__all__ = [
    "BartForPointerNER",
    "BartNerConfig",
    "BartNerError",
    "BartNerProcessor",
    "BartNerTrainer",
    "BartNerWarning",
    "Document",
    "Entity",
    "Mixture",
    "PointerNerPipeline",
    "load_corpus",
    "load_pipeline",
]

AutoConfig.register(BartNerConfig.model_type, BartNerConfig)
AutoModel.register(BartNerConfig, BartForPointerNER)
AutoModelForTokenClassification.register(BartNerConfig, BartForPointerNER)
AutoProcessor.register(BartNerConfig, BartNerProcessor)
PIPELINE_REGISTRY.register_pipeline("pointer-ner", pipeline_class=PointerNerPipeline, pt_model=AutoModel, type="text")

# Imported on first use, so that a program that only tags does not wait for Trainer and datasets.
_LAZY = {
    "Mixture": ".training.mixture",
    "BartNerTrainer": ".training.trainer",
    "load_corpus": ".corpora",
    "load_pipeline": ".loading.pipelines",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(importlib.import_module(_LAZY[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
