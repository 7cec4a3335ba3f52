"""A model as one of Presidio's recognisers."""

import os
from collections.abc import Mapping
from typing import Any

from presidio_analyzer import EntityRecognizer, RecognizerResult

from ..loading.pipelines import load_pipeline
from ..starters import OPEN_STARTER
from .label_names import ask_for

_LABELS = {"PERSON": "person", "LOCATION": "location", "ORGANIZATION": "organization"}


class BartNerRecognizer(EntityRecognizer):
    """`labels` maps Presidio's entity types to the words that describe them. `options` go to `load_pipeline`."""

    def __init__(
        self,
        model: str | os.PathLike = OPEN_STARTER,
        labels: Mapping[str, str | None] = _LABELS,
        supported_language: str = "en",
        **options: Any,
    ) -> None:
        self.ner = load_pipeline(model, **options)
        self.asked = ask_for(self.ner.model.config, labels)
        super().__init__(sorted(set(self.asked.names.values())), supported_language=supported_language)

    def load(self) -> None:
        """Presidio calls this while the recogniser is made, and by then the model is loaded."""

    def analyze(self, text: str, entities: list[str], nlp_artifacts: Any = None) -> list[RecognizerResult]:
        """A result for each fragment. The model is asked for all its labels, so that the best fitting one wins."""
        return [
            RecognizerResult(name, start, end, entity["score"])
            for entity in self.ner(text, labels=self.asked.labels)
            if (name := self.asked.names[entity["entity_group"]]) in (entities or self.supported_entities)
            for start, end in entity["spans"]
        ]
