"""The step: documents, or records of any shape, to the same with placeholders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...model.entities import Document, Entity
from ...model.errors import BartNerError
from ...model.labels import Labels, describe_labels
from ...model.options import NO_OPTIONS, Options
from .patterns import PERSONAL_DATA, Patterns, has_pattern, is_number, kind_of, kind_of_header
from .records import Cell, Walk
from .replacing import replaced


class Redaction:
    """Replaces personal data, or else what `labels` name, in a document's text and in every other string of it."""

    def __init__(
        self,
        ner: Any,
        labels: Labels | None = None,
        *,
        keep_columns: Iterable[str] = (),
        numbered: bool = False,
        options: Options = NO_OPTIONS,
    ) -> None:
        wanted = describe_labels(PERSONAL_DATA if labels is None else labels)
        self._ner, self._numbered, self._kept = ner, numbered, {name.casefold() for name in keep_columns}
        self._patterns, self._names = Patterns(wanted), {kind_of(label): label for label in wanted}
        asked = {label: words for label, words in wanted.items() if is_number(label) or not has_pattern(label)}
        own = asked if ner.config.is_open else describe_labels(ner.config.labels, ner.config.label_descriptions)
        found = {label: self._names.get(kind_of(label)) or self._names.get(kind_of(own[label])) for label in own}
        self._asked = {label: name for label, name in found.items() if name}
        self.unfound = [label for label in wanted if not has_pattern(label) and label not in self._asked.values()]
        if self.unfound and (labels is not None or not self._asked):
            cause = f"this model has no label {self.unfound[0][:100]!r}, only {', '.join(ner.config.labels[:50])}"
            raise BartNerError(f"{cause}. The starter `general` takes any labels")
        self._options = replace(options, labels={label: own[label] for label in self._asked} or None)

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        """The entities of each result are its placeholders."""
        groups = [self._cells((each.text, each.extra)) for each in documents]
        texts = {cell.plain: None for cells in groups for cell in cells if self._asked}
        found = {each.text: each.entities for each in self._ner.tag([Document("", t) for t in texts], self._options)}
        results = []
        for document, cells in zip(documents, groups, strict=True):
            named = [(cell.text, self._named(cell, found.get(cell.plain, ()))) for cell in cells]
            new = dict(zip(cells, replaced(named, self._patterns.find, numbered=self._numbered), strict=True))
            changed = {cell: text for cell, (text, _) in new.items()}
            walk = Walk(changed.__getitem__, self._kept, drops_offsets=any(own for _, own in new.values()))
            results.append(Document(document.id, *new[cells[0]], extra=walk(document.extra)))
        return results

    def _cells(self, record: Any) -> list[Cell]:
        cells: dict[Cell, str] = {}
        Walk(lambda cell: cells.setdefault(cell, cell.text), self._kept)(record)
        return list(cells)

    def _named(self, cell: Cell, entities: Sequence[Entity]) -> Iterator[Entity]:
        """A header such as `surname` says what its whole cell is."""
        if (label := self._names.get(kind_of_header(cell.header))) and cell.text.strip():
            yield Entity(label, ((0, len(cell.text)),))
        for each in sorted(entities, key=lambda entity: -(entity.score or 0)):
            if not is_number(label := self._asked[each.label]) or sum(map(str.isdigit, each.text_in(cell.text))) > 5:
                yield replace(each, label=label)
