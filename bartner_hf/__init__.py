"""Flat, nested and discontinuous named entities with a BART pointer model.

Importing the package registers its Auto classes and the pipeline task "pointer-ner".
"""

import importlib
from typing import TYPE_CHECKING, Any

from .model.entities import Document, Entity
from .model.errors import BartNerError, BartNerWarning
from .registration import once_transformers_is_imported, register

if TYPE_CHECKING:
    from .corpora import load_corpus
    from .inference.extraction import Extractor
    from .loading.pipelines import load_pipeline
    from .model.configuration_bartner import BartNerConfig
    from .model.modeling_bartner import BartForPointerNER
    from .model.pipeline_bartner import PointerNerPipeline
    from .model.processing_bartner import BartNerProcessor
    from .steps.links.vocabulary import Vocabulary
    from .training.mixture import Mixture
    from .training.trainer import BartNerTrainer

__version__ = "0.2.0"
__all__ = [
    "BartForPointerNER",
    "BartNerConfig",
    "BartNerError",
    "BartNerProcessor",
    "BartNerTrainer",
    "BartNerWarning",
    "Document",
    "Entity",
    "Extractor",
    "Mixture",
    "PointerNerPipeline",
    "Vocabulary",
    "load_corpus",
    "load_pipeline",
]

once_transformers_is_imported(register)

# Imported on first use, so that a program waits only for the libraries that it needs.
_LAZY = {
    "BartForPointerNER": ".model.modeling_bartner",
    "BartNerConfig": ".model.configuration_bartner",
    "BartNerProcessor": ".model.processing_bartner",
    "PointerNerPipeline": ".model.pipeline_bartner",
    "Extractor": ".inference.extraction",
    "Mixture": ".training.mixture",
    "BartNerTrainer": ".training.trainer",
    "Vocabulary": ".steps.links.vocabulary",
    "load_corpus": ".corpora",
    "load_pipeline": ".loading.pipelines",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(importlib.import_module(_LAZY[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
