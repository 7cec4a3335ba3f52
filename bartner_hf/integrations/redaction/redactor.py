"""The model and the patterns together."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...inference.tagger import Tagger
from ...model.entities import Document
from ...model.errors import BartNerError
from ...model.labels import Labels, describe_labels
from ...model.options import NO_OPTIONS
from ...starters import OPEN_STARTER
from ..label_names import ask_for
from .patterns import Patterns, has_pattern, is_number
from .replacing import Finding, gathered, replaced

PERSONAL_DATA = {
    "PERSON": "person",
    "LOCATION": "location",
    "ADDRESS": "street address",
    "CREDIT_CARD": "credit card number",
    **dict.fromkeys(("EMAIL_ADDRESS", "PHONE_NUMBER", "IBAN_CODE", "ACCOUNT_NUMBER", "US_SSN", "IP_ADDRESS")),
}
_LEAST_DIGITS = 6


def _is_long(number: str) -> bool:
    return sum(map(str.isdigit, number)) >= _LEAST_DIGITS


class RedactingStep:
    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._redactor = Redactor(*arguments, **options)
        self.settings = self._redactor.settings

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        return self._redactor.redact_documents(documents)


class Redactor:
    """Replaces personal data, or else what `labels` name. `options` are those of `bartner tag`, such as `threshold`."""

    def __init__(
        self,
        model: str | os.PathLike = OPEN_STARTER,
        labels: Labels | None = None,
        *,
        numbered: bool = False,
        **options: Any,
    ) -> None:
        loading = {name: options.pop(name) for name in ("device", "quantize", "backend") if name in options}
        self._tagger = Tagger(model, NO_OPTIONS.but(**options), **loading)
        wanted = describe_labels(PERSONAL_DATA if labels is None else labels)
        self._patterns, self._numbered, config = Patterns(wanted), numbered, self._tagger.ner.config
        for_model = {label: words for label, words in wanted.items() if is_number(label) or not has_pattern(label)}
        self._asked = ask_for(config, for_model)
        self.unfound = [label for label in wanted if not has_pattern(label) and label not in self._asked.names.values()]
        if self.unfound and (labels is not None or not self._asked.labels):
            cause = f"this model has no label {self.unfound[0][:100]!r}, only {', '.join(config.labels[:50])}"
            raise BartNerError(f"{cause}. The starter `general` takes any labels")
        self._tagger.options = replace(self._tagger.options, labels=self._asked.labels or None)
        self._own = {"--labels": wanted, "--numbered": numbered}
        self.redact_documents([])  # refuses bad labels before any output

    def __call__(self, texts: Sequence[str]) -> list[str]:
        """Each text with placeholders."""
        if isinstance(texts, str):
            raise BartNerError("give a list of texts")
        return [document.text for document in self.redact_documents([Document("", text) for text in texts])]

    def find(self, documents: Sequence[Document]) -> Iterator[list[Finding]]:
        """What is to be replaced in each."""
        tagged = self._tagger(documents) if self._asked.labels else [Document("", d.text) for d in documents]
        for document in tagged:
            surest_first = sorted(document.entities, key=lambda entity: -(entity.score or 0))
            names = [replace(entity, label=self._asked.names[entity.label]) for entity in surest_first]
            names = [each for each in names if not is_number(each.label) or _is_long(each.text_in(document.text))]
            yield gathered(document.text, names, self._patterns.find(document.text))

    def redact_documents(self, documents: Sequence[Document]) -> list[Document]:
        """The entities of each result are its placeholders."""
        found = zip(documents, self.find(documents), strict=True)
        return [Document(each.id, *replaced(each.text, findings, numbered=self._numbered)) for each, findings in found]

    @property
    def settings(self) -> dict[str, Any]:
        return self._tagger.settings | self._own
