"""What tagging needs of a processor: text to windows, and what was read in them to entities. Needs no torch."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Self, TypeVar

from .cutting import Cutter
from .entities import Document, Entity, join_words, sort_entities, spans_of_words
from .errors import BartNerError
from .linearization import Reading
from .settings import Cutting, values_of
from .windows import CutText

Text = str | Sequence[str] | Document | Mapping[str, Any]


def as_document(text: Text) -> Document:
    """A string is raw text, a list of strings is split words, and a mapping is a row of the project's format."""
    if isinstance(text, Document):
        return text
    if isinstance(text, str):
        return Document("", text)
    if isinstance(text, Mapping):
        return Document.from_row(text)
    joined, words = join_words(text)
    return Document("", joined, words=words)


class TextProcessor:
    """A subclass sets these attributes, and those of `Cutting`."""

    tokenizer: Any
    labels: list[str]
    asked: list[str] | None
    representation: str
    case_step: int
    window_size: int
    window_overlap: int
    newline_ends_sentence: bool
    _around: tuple[list[int], list[int]]

    def check_fits(self, model: Any) -> None:
        """Refuse a model whose outputs would be misread."""
        config = model.config
        fits_labels = config.is_open if self.asked else self.labels == config.labels
        if not fits_labels or self.representation != config.representation:
            raise BartNerError(
                f"the processor is for {self.labels} as {self.representation!r} but the model for {config.labels} as "
                f"{config.representation!r}: make a new one with BartNerProcessor.for_model"
            )
        if self.case_step != (config.vocab_size if config.see_case else 0):
            raise BartNerError("the processor and the model differ in see_case: use BartNerProcessor.for_model")
        if self.window_size > config.max_position_embeddings:
            raise BartNerError(f"window_size must not exceed the model's {config.max_position_embeddings} positions")

    def cut(self, documents: Sequence[Document]) -> list[CutText]:
        """Words and windows of each document. One that came split into words keeps them, and is one sentence."""
        return Cutter(self.tokenizer, Cutting(**values_of(Cutting, self)), self._around, self.case_step).cut(documents)

    def by_line(self, newline_ends_sentence: bool | None) -> Self:
        """A processor with that setting, and this one as it was. None keeps its own."""
        if newline_ends_sentence is None:
            return self
        changed = copy(self)
        changed.newline_ends_sentence = newline_ends_sentence
        return changed

    def overlapping(self, stride: int | None) -> Self:
        """A processor whose windows share so many subwords, or half of a window if that is less."""
        if stride is None:
            return self
        changed = copy(self)
        changed.window_overlap = min(stride, self.window_size // 2)
        return changed

    def asking_for(self, descriptions: Mapping[str, str]) -> Self:
        """A processor for an open model, with these labels. Its `asked` has what the model is to read for each."""
        changed = copy(self)
        changed.labels, changed.asked = list(descriptions), list(descriptions.values())
        return changed

    def entities(self, cut: CutText, readings: Sequence[Reading]) -> tuple[Entity, ...]:
        return sort_entities(
            Entity(self.labels[label], spans_of_words(cut.words, words), score)
            for (words, label), score in cut.gather(readings).items()
        )


Processor = TypeVar("Processor", bound=TextProcessor)
