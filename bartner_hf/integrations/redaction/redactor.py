"""The redaction step with a model loaded for it."""

import os
from collections.abc import Sequence
from typing import Any
from warnings import warn

from ...inference.tagger import Tagger
from ...model.entities import Document
from ...model.errors import BartNerError, BartNerWarning
from ...model.labels import Labels
from ...model.options import NO_OPTIONS
from ...starters import OPEN_STARTER
from ...steps.redaction.step import Redaction

_LOADING, _CHOICES = ("device", "quantize", "backend"), ("keep_columns", "numbered")


class Redactor:
    """Replaces personal data, or else what `labels` name. `options` are `numbered` and those of `bartner tag`."""

    def __init__(self, model: str | os.PathLike = OPEN_STARTER, labels: Labels | None = None, **options: Any) -> None:
        loading, choices = ({key: options.pop(key) for key in keys if key in options} for keys in (_LOADING, _CHOICES))
        self._tagger = Tagger(model, tagging := NO_OPTIONS.but(**options), **loading)
        self._step = Redaction(self._tagger.ner, labels, options=tagging, **choices)
        self._choices = {f"--{name.replace('_', '-')}": value for name, value in (choices | {"labels": labels}).items()}
        if self._step.unfound:
            warn(f"this model has no label for {', '.join(self._step.unfound)}", BartNerWarning, stacklevel=2)

    def __call__(self, texts: Sequence[Any]) -> list[Any]:
        """Each text, or each document, with placeholders."""
        if isinstance(texts, str):
            raise BartNerError("give a list of texts")
        results = self._step([Document("", each) if isinstance(each, str) else each for each in texts])
        return [new.text if isinstance(old, str) else new for old, new in zip(texts, results, strict=True)]

    @property
    def settings(self) -> dict[str, Any]:
        return self._tagger.settings | self._choices
