"""The redaction step with a model loaded for it."""

import os
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from ...files.copies import FILE_NAME
from ...inference.tagger import Tagger
from ...model.entities import Document
from ...model.errors import BartNerError, warn
from ...model.labels import Labels
from ...model.options import NO_OPTIONS
from ...starters import OPEN_MODEL
from ...steps.redaction.review import Review
from ...steps.redaction.step import Redaction

_LOADING = ("device", "quantize", "backend")
_CHOICES = ("add", "keep", "keep_columns", "patterns", "numbered")


class Redactor:
    """Replaces personal data, or else what `labels` name.

    `options` are `add`, `keep`, `patterns` and `numbered`, and those of `bartner tag`, such as `threshold`.
    """

    def __init__(self, model: str | os.PathLike = OPEN_MODEL, labels: Labels | None = None, **options: Any) -> None:
        loading, choices = ({key: options.pop(key) for key in keys if key in options} for keys in (_LOADING, _CHOICES))
        self.tagger = Tagger(model, tagging := NO_OPTIONS.but(**options), **loading)
        self.step = Redaction(self.tagger.ner, labels, options=tagging, **choices)

    def __call__(self, texts: Sequence[str]) -> list[str]:
        """Each text with placeholders."""
        if isinstance(texts, str):
            raise BartNerError("give a list of texts")
        return [document.text for document in self.step([Document("", text) for text in texts])]


class CopyStep:
    """Redacts the documents of a `CopiedInput`, so that a job's files hold nothing personal."""

    def __init__(self, model: str, review: Review | None, choices: dict[str, Any], **options: Any) -> None:
        self._redactor, self._review = Redactor(model, **choices, **options), review
        if unfound := self._redactor.step.unfound:
            warn(f"this model has no label for {', '.join(unfound)}, so only rules find them")
        self._choices = {f"--{name.replace('_', '-')}": value for name, value in choices.items()}
        self._choices["--patterns"] = sha256(repr(choices["patterns"]).encode()).hexdigest()  # they may spell out names

    @property
    def settings(self) -> dict[str, Any]:
        return self._redactor.tagger.settings | self._choices

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        extras = [document.extra for document in documents]
        records = [(each["record"], {FILE_NAME: each["name"]}, dict.fromkeys(each["columns"])) for each in extras]
        results = []
        for document, each in zip(documents, self._redactor.step.redact(records), strict=True):
            record, name, columns = each.record
            extra = {"record": record, "name": name[FILE_NAME], "columns": list(columns), "counts": each.counts}
            results.append(Document("", "", extra=extra | {"lost_annotations": each.lost_annotations}))
            if self._review:
                self._review.add(document.id, each.changes)
        return results
