"""The step of `bartner extract`, and `Extractor`, which is the same from Python."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..files.batches import batched
from ..model.columns import check_column
from ..model.entities import Document, Row
from ..model.errors import BartNerError
from ..model.options import NO_OPTIONS, Options
from ..model.settings import names_of
from ..starters import OPEN_MODEL
from ..steps.fields.step import Fields, Wanted, answers_in, labels_for
from ..steps.fields.stored import stored_fields
from .inputs import Input
from .tagger import Tagger

# The layout can make an answer of what the model alone would drop, so it is asked for less sure entities too.
_SHARE_OF_THRESHOLD = 1 / 3
_READ_AHEAD_CHARACTERS = 200_000


class Extraction:
    """Gives documents whose entities are the answers, and runs `steps` on them. `loading` goes to `load_pipeline`."""

    def __init__(
        self,
        model: str | os.PathLike,
        wanted: Wanted,
        options: Options = NO_OPTIONS,
        *,
        steps: Sequence[Any] = (),
        **loading: Any,
    ) -> None:
        stored, self.steps = stored_fields(model), steps
        for step in steps:
            step.check_labels([each.name for each in wanted.all_fields])
        self.tagger = tagger = Tagger(stored.model if stored and stored.model else model, options, **loading)
        config, threshold = tagger.ner.config, tagger.options.threshold or 0.0
        asked, labels = labels_for(wanted.all_fields, config)
        relations = options.relations
        if wanted.rows and relations is None and config.is_open and config.answers:
            pairs = {
                each.wording: [(a, b) for a in labels[wanted.rows.name].values() for b in labels[each.name].values()]
                for each in wanted.fields
            }
            relations = {name: [list(pair) for pair in dict.fromkeys(own)] for name, own in pairs.items()}
        tagger.options = options.but(labels=asked, threshold=threshold * _SHARE_OF_THRESHOLD, relations=relations)
        tagger([])
        self.fields = Fields(wanted, labels, threshold, stored.weights_for(wanted.all_fields) if stored else {})

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        answered = self.fields(self.tagger(documents))
        for step in self.steps:
            answered = step(answered)
        return answered

    @property
    def settings(self) -> dict[str, Any]:
        wanted, learned = self.fields.wanted, json.dumps(self.fields.learned, sort_keys=True)
        own = {"--fields": ",".join(map(str, wanted.fields)), "--rows": wanted.rows and str(wanted.rows)}
        own |= {"--date-order": wanted.conventions.date_order, "--decimal-mark": wanted.conventions.decimal_mark}
        own |= {name: value for step in self.steps for name, value in step.settings.items()}
        return own | {"what the model learned": hashlib.sha256(learned.encode()).hexdigest()} | self.tagger.settings


class Extractor:
    """Answers fields such as `["customer", "order date:date", "total:money", "party:list"]`.

    A model that was trained from a table needs no fields. A `Vocabulary` links the answers. `options` are those of
    `load_pipeline`.
    """

    def __init__(
        self,
        fields: Iterable[str] | str | None = None,
        *,
        model: str | os.PathLike = OPEN_MODEL,
        rows: str | None = None,
        date_order: str | None = None,
        decimal_mark: str | None = None,
        vocabulary: Any = None,
        **options: Any,
    ) -> None:
        self._wanted = Wanted.of(fields, rows, date_order, decimal_mark, stored_fields(model))
        tagging = NO_OPTIONS.but(**{name: options.pop(name) for name in names_of(Options) if name in options})
        self._step = Extraction(model, self._wanted, tagging, steps=[vocabulary] if vocabulary else (), **options)

    def __call__(self, texts: Any) -> Any:
        """For a text or a file's `Path`, a dict from each field's name to its entities; with `rows`, a list of such.

        A list of texts or paths gives a list, and a generator gives a generator.
        """
        if isinstance(texts, str | os.PathLike | Document):
            return next(self._stream([texts]))
        check_column(texts)
        return list(self._stream(texts)) if hasattr(texts, "__len__") else self._stream(texts)

    def _stream(self, texts: Iterable[Any]) -> Iterator[dict[str, list[Row]] | list[dict[str, list[Row]]]]:
        documents = (_document(text, position) for position, text in enumerate(texts))
        for batch in batched(documents, (lambda each: len(each.text) + 200, _READ_AHEAD_CHARACTERS)):
            for document in self._step(batch):
                rows = answers_in(document, self._wanted)
                yield rows if self._wanted.rows else rows[0]


def _document(text: Any, position: int) -> Document:
    if isinstance(text, os.PathLike):
        documents = Input(str(text)).documents() if Path(text).is_file() else iter(())
        if (first := next(documents, None)) is None or next(documents, None):
            raise BartNerError(f"{text} is not a file with one document; `bartner extract` reads folders and mailboxes")
        return first
    if not isinstance(text, str | Document):
        raise BartNerError(f"the text at position {position} is {type(text).__name__}, not a string")
    return text if isinstance(text, Document) else Document(str(position), text)
