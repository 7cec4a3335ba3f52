"""Entities as HTML that needs no script and no network, for a notebook or as a page of its own."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.console import Console

from ..evaluation.alignment import align_documents, keep_labels
from ..evaluation.records import attach_entities, checked_document
from ..files.writing import atomic_file
from ..model.entities import Document
from ..model.errors import BartNerError
from ..model.text_processor import as_document
from .boxes import runs_of
from .marks import OUTCOMES, Mark, marks_of
from .printable import printable
from .terminal import print_marked

_NOTEBOOK_DOCUMENTS = 50
_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters["printable"] = printable

Marked = Sequence[tuple[Document, Sequence[Mark]]]


class View:
    """Documents with their entities. Displays itself in a notebook; made by `view`."""

    def __init__(self, marked: Marked, *, compared: bool = False, threshold: float = 0) -> None:
        self._marked, self._compared, self._threshold = marked, compared, threshold

    def _repr_html_(self) -> str:
        # A notebook stores its output, and a whole corpus would make it too slow to open.
        return self._render("view.jinja", self._marked[:_NOTEBOOK_DOCUMENTS])

    def to_html(self) -> str:
        """The whole page, with every document."""
        return self._render("page.jinja", self._marked)

    def save(self, path: str | Path) -> None:
        """Write the page to one self-contained file."""
        with atomic_file(path) as file:
            file.write(self.to_html())

    def print(self, console: Console | None = None) -> None:
        """Draw the documents in a terminal. After a comparison with the gold, a last line counts the outcomes."""
        console = console or Console()
        print_marked(self._marked, show_ids=True, console=console)
        if self._compared:
            outcomes = Counter(mark.outcome for _, marks in self._marked for mark in marks)
            console.print("\n" + ", ".join(f"{outcomes[each]:,} {each}" for each in OUTCOMES), highlight=False)

    def _render(self, template: str, marked: Marked) -> str:
        marks = [mark for _, document_marks in marked for mark in document_marks]
        label_counts = Counter(label for mark in marks for label in mark.labels)
        # CSS classes number the labels, so that no label's name ever reaches a style sheet.
        numbers = {label: number for number, label in enumerate(sorted(label_counts))}
        outcomes = Counter(mark.outcome for mark in marks)
        return _TEMPLATES.get_template(template).render(
            documents=((document, own, runs_of(document.text, own, self._threshold)) for document, own in marked),
            labels=[(label, label_counts[label]) for label in numbers],
            label_groups={
                group: [numbers[label] for label in group] for group in sorted({m.labels for m in marks} - {()})
            },
            outcomes={outcome: outcomes[outcome] for outcome in OUTCOMES} if self._compared else {},
            has_gaps=any(mark.entity.is_discontinuous for mark in marks),
            has_denials=any(mark.entity.is_denied for mark in marks),
            arrows=sum(bool(mark.ends) for mark in marks),
            numbers=numbers,
            shown=len(marked),
            total=len(self._marked),
        )


def view(documents: object, gold: object = None, *, labels: Collection[str] | None = None) -> View:
    """Show entities, or with `gold` how they differ from it.

    Each of `documents` and `gold` is one item or an iterable of items. An item is a `Document`, a row of
    `load_corpus`, or a pair of a text (or its list of words) and the pipeline's result for it. Gold is matched by id,
    or in order if one side has no ids. `labels` leaves all other labels out.
    """
    found = [keep_labels(document, labels) for document in _documents(documents)]
    if gold is None:
        return View([(document, marks_of(document)) for document in found])
    pairs = align_documents((keep_labels(document, labels) for document in _documents(gold)), found)
    return View([(left, marks_of(right, left)) for left, right in pairs], compared=True)


def _documents(given: Any) -> Iterator[Document]:
    match given:
        case str() | Path():
            raise BartNerError("view() takes documents: (text, result) for one text, or load_corpus(path) for a file")
        case tuple([str() | list() as text, list() as result]) if all(isinstance(word, str) for word in text):
            yield attach_entities(as_document(text), result, spans_count_words=isinstance(text, list))
        case Iterable() if not isinstance(given, Mapping):
            yield from chain.from_iterable(map(_documents, given))
        case _:
            yield checked_document(given)
