"""The model and the patterns together."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...inference.tagger import Tagger
from ...inference.tasks import Task
from ...model.entities import Document
from ...model.errors import BartNerError
from ...model.labels import Labels, describe_labels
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


class Redactor(Tagger):
    """Replaces personal data, or else what `labels` name. `options` are those of `bartner tag`, such as `threshold`."""

    def __init__(
        self,
        model: str | os.PathLike = OPEN_STARTER,
        labels: Labels | None = None,
        *,
        numbered: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(model, **options)
        wanted = describe_labels(PERSONAL_DATA if labels is None else labels)
        self._patterns, self._numbered, config = Patterns(wanted), numbered, self.ner.model.config
        for_model = {label: words for label, words in wanted.items() if is_number(label) or not has_pattern(label)}
        self._asked = ask_for(config, for_model)
        self.unfound = [label for label in wanted if not has_pattern(label) and label not in self._asked.names.values()]
        if self.unfound and (labels is not None or not self._asked.labels):
            cause = f"this model has no label {self.unfound[0][:100]!r}, only {', '.join(config.labels[:50])}"
            raise BartNerError(f"{cause}. The starter `general` takes any labels")
        self.options["labels"] = self._asked.labels
        self.settings = {"labels": wanted, "numbered": numbered}
        self.redact_documents([])  # refuses bad labels before any output

    def __call__(self, texts: Sequence[str]) -> list[str]:
        """Each text with placeholders."""
        if isinstance(texts, str):
            raise BartNerError("give a list of texts")
        return [document.text for document in self.redact_documents([Document("", text) for text in texts])]

    def find(self, documents: Sequence[Document]) -> Iterator[list[Finding]]:
        """What is to be replaced in each."""
        tagged = self.tag_documents(documents) if self._asked.labels else [Document("", d.text) for d in documents]
        for document in tagged:
            surest_first = sorted(document.entities, key=lambda entity: -(entity.score or 0))
            names = [replace(entity, label=self._asked.names[entity.label]) for entity in surest_first]
            names = [each for each in names if not is_number(each.label) or _is_long(each.text_in(document.text))]
            yield gathered(document.text, names, self._patterns.find(document.text))

    def redact_documents(self, documents: Sequence[Document]) -> list[Document]:
        """The entities of each result are its placeholders."""
        found = zip(documents, self.find(documents), strict=True)
        return [Document(each.id, *replaced(each.text, findings, numbered=self._numbered)) for each, findings in found]

    def tag(self, tasks: Sequence[Task]) -> list[Task]:
        """The rows are those of `CopiedInput`. Their texts are replaced here, so that the job's files hold none."""
        redacted = zip(tasks, self.redact_documents([task.document for task in tasks]), strict=True)
        return [
            Task(document, task.row | {"record": task.row["record"] | {task.row["key"]: document.text}}, {})
            for task, document in redacted
        ]
