"""A model as one of Presidio's recognisers."""

import os
from collections.abc import Mapping
from typing import Any

from presidio_analyzer import EntityRecognizer, RecognizerResult

from ..loading.pipelines import load_pipeline
from ..model.entities import Document
from ..model.errors import BartNerError
from ..starters import OPEN_MODEL
from .label_names import ask_for

_LABELS = {"PERSON": "person", "LOCATION": "location", "ORGANIZATION": "organization"}


class BartNerRecognizer(EntityRecognizer):
    """`labels` maps Presidio's entity types to the words that describe them. `options` go to `load_pipeline`."""

    def __init__(
        self,
        model: str | os.PathLike = OPEN_MODEL,
        labels: Mapping[str, str | None] = _LABELS,
        supported_language: str = "en",
        **options: Any,
    ) -> None:
        self.ner = load_pipeline(model, **options)
        self.asked = ask_for(self.ner.config, labels)
        if lacking := labels.keys() - self.asked.names.values():
            own = ", ".join(self.ner.config.labels[:50])
            raise BartNerError(f"{model} has no label for {min(lacking)}, only {own}. `general` takes any labels")
        super().__init__(sorted(labels), supported_language=supported_language)

    def load(self) -> None:
        """Presidio calls this while the recogniser is made, and by then the model is loaded."""

    def analyze(self, text: str, entities: list[str], nlp_artifacts: Any = None) -> list[RecognizerResult]:
        """A result for each fragment. The model is asked for all its labels, so that the best fitting one wins."""
        (document,) = self.ner.tag([Document("", text)], self.ner.options.but(labels=self.asked.labels))
        return [
            RecognizerResult(name, start, end, each.score or 0.0)
            for each in document.entities
            if (name := self.asked.names[each.label]) in (entities or self.supported_entities)
            for start, end in each.spans
        ]
