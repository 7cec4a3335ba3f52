import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bartner_hf.model.entities import Document, Entity
from bartner_hf.steps.redaction.step import Redaction


class Guessing:
    """Stands in for an open model that makes exactly these guesses, right or wrong: (label, text, score)."""

    config, threshold = SimpleNamespace(is_open=True), 0.2

    def __init__(self, guesses):
        self.guesses = guesses

    def tag(self, documents, options):
        return [replace(each, entities=tuple(self._found(each.text, options))) for each in documents]

    def _found(self, text, options):
        for label, words, score in self.guesses:
            if (found := re.search(re.escape(words), text)) and label in options.labels and score >= options.threshold:
                yield Entity(label, (found.span(),), score)


@pytest.fixture(scope="session")
def redaction():
    return lambda *guesses, **options: Redaction(Guessing(guesses), **options)


@pytest.fixture(scope="session")
def redacted(redaction):
    return lambda text, *guesses, **options: redaction(*guesses, **options)([Document("", text)])[0].text
