"""The step: documents, or records of any shape, to the same with placeholders."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import regex

from ...files.copies import FILE_NAME
from ...model.entities import Document, Entity
from ...model.labels import Labels
from ...model.options import NO_OPTIONS, Options
from .escapes import Unescaped
from .fields import kind_of_cell, kind_of_header
from .finder import Finder
from .names import Names
from .records import Cell, Walk
from .replacing import Numbers, merged, replaced
from .words import Finding, listed, words_of

_SHORT = 40  # a value up to this length is read with its header before it
_PLAIN_KEY = regex.compile(r"[\p{Ll}_]\w{0,40}(?<!\d{4})")
_WORTH_ASKING = regex.compile(r"\p{L}{2}|(?<![\d.])\d{6}")
_MOST_KEYS = 10_000


class Change(NamedTuple):
    """What became of a cell. `removed` and `left` lie in its own text, and `placeholders` in the new `text`."""

    text: str
    placeholders: tuple[Entity, ...]
    removed: list[Finding]
    left: list[Finding]


class Redacted(NamedTuple):
    record: Any
    changes: dict[Cell, Change]
    lost_annotations: bool
    counts: Counter[str]


class _Reading(NamedTuple):
    view: Unescaped
    found: list[Finding]
    guesses: list[Finding]


class Redaction:
    """Replaces personal data, or else what `labels` name, in a document's text and in every other string of it.

    `add` names further labels, `keep` terms to leave, `keep_columns` keys whose values are left, and `patterns` maps
    labels to regular expressions.
    """

    def __init__(
        self,
        ner: Any,
        labels: Labels | None = None,
        *,
        add: Labels = (),
        keep: Iterable[str] = (),
        keep_columns: Iterable[str] = (),
        patterns: Mapping[str, str | Sequence[str]] | None = None,
        numbered: bool = False,
        options: Options = NO_OPTIONS,
    ) -> None:
        self._ner, self._numbered, self._kept = ner, numbered, {name.casefold() for name in keep_columns}
        self._finder = finder = Finder(ner, labels, add, keep, patterns or {}, options.threshold)
        self._options = replace(options, labels=finder.asked or None, threshold=finder.least_asked)
        self.unfound = finder.unfound
        self._keys: dict[str, str] = {}

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        """The entities of each result are its placeholders."""
        results = self.redact([(document.text, document.extra) for document in documents])
        return [
            Document(each.id, record[0], changes[Cell("", each.text)].placeholders, extra=record[1])
            for each, (record, changes, *_) in zip(documents, results, strict=True)
        ]

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        """What is to be replaced in each text, in order."""
        return [next(iter(each.changes.values())).removed for each in self.redact(texts)]

    def redact(self, records: Sequence[Any]) -> list[Redacted]:
        """What one cell of a record names goes from all of them."""
        keys: dict[str, str] = {}
        groups = [self._cells(record, keys) for record in records]
        if len(self._keys) > _MOST_KEYS:
            self._keys = {}
        # A key is read alone, and once, so that a column has one name in every row.
        known = self._keys
        new = [Cell(FILE_NAME * key.isidentifier(), key) for key in keys if key not in known and not _is_plain(key)]
        readings = self._read({cell for group in (*groups, new) for cell in group})
        known |= {cell.text: self._changes([cell], readings)[cell].text for cell in new}
        results = []
        for record, group in zip(records, groups, strict=True):
            changes = self._changes(group, readings)
            is_changed = any(change.removed for cell, change in changes.items() if cell.header != FILE_NAME)
            results.append(self._written(record, changes, known, is_changed))
        return results

    def _written(self, record: Any, changes: dict[Cell, Change], keys: dict[str, str], is_changed: bool) -> Redacted:
        counts = Counter[str]()

        def text_of(cell: Cell) -> str:
            counts.update(each.kind for each in changes[cell].removed if cell.header != FILE_NAME)
            return changes[cell].text

        walk = Walk(text_of, lambda key: keys.get(key, key), self._kept, drops_offsets=is_changed)
        return Redacted(walk(record), changes, walk.has_dropped, counts)

    def _cells(self, record: Any, keys: dict[str, str]) -> list[Cell]:
        cells: dict[Cell, str] = {}
        Walk(lambda cell: cells.setdefault(cell, cell.text), lambda key: keys.setdefault(key, key), self._kept)(record)
        return list(cells)

    def _read(self, cells: Iterable[Cell]) -> dict[Cell, list[_Reading]]:
        readings: dict[Cell, list[_Reading]] = {}
        waiting: list[tuple[Cell, Unescaped, str]] = []
        for cell in sorted(cells):
            view, readings[cell] = Unescaped(cell.text), []
            if cell.header == FILE_NAME:
                waiting += [(cell, view, ""), (cell, Unescaped(cell.text, as_words=True), "")]
            elif (kind := kind_of_cell(cell.header, view.text)) in self._finder.placeholders and cell.header != "id":
                whole = Finding(len(view.text) - len(view.text.lstrip()), len(view.text.rstrip()), kind)
                readings[cell].append(_Reading(view, self._finder.unkept(view.text, [whole]), []))
            else:
                is_told = len(view.text) <= _SHORT and cell.header.casefold() not in ("", "text", "id")
                waiting.append((cell, view, f"{cell.header[-_SHORT:].replace('_', ' ')}: " if is_told else ""))
        asked = list(
            {
                lead + view.text: None
                for _, view, lead in waiting
                if self._finder.asked and _WORTH_ASKING.search(view.text)
            }
        )
        tagged = self._ner.tag([Document("", text) for text in asked], self._options) if asked else []
        entities = {document.text: document.entities for document in tagged}
        for cell, view, lead in waiting:
            both = self._finder.find(lead + view.text, entities.get(lead + view.text, ()))
            readings[cell].append(_Reading(view, *(_after(len(lead), findings) for findings in both)))
        return readings

    def _changes(self, cells: Sequence[Cell], readings: Mapping[Cell, list[_Reading]]) -> dict[Cell, Change]:
        mentions = [(own.view.text, each) for cell in cells for own in readings[cell] for each in own.found]
        names, numbers, changes = Names(mentions, self._finder.sure), Numbers(cell.text for cell in cells), {}
        # A list of tokens has the pieces of a phone number or an address one by one.
        pieces = {word: each.kind for text, each in mentions for word in words_of(text[each.start : each.end])}
        for cell in cells:
            found, left = [], []
            for view, own, guesses in readings[cell]:
                again = [each for each in names.recurrences(view.text) if each.kind in self._finder.placeholders]
                if cell.header in ("tokens", "words", "tokenized_text") and (words := words_of(view.text)):
                    again += [Finding(0, len(view.text), pieces[words[0]])] if pieces.keys() >= set(words) else []
                for each in merged(view.text, own + self._finder.unkept(view.text, again)):
                    found.append((each._replace(**_written(view, each)), names.identity(view.text, each)))
                left += [each._replace(**_written(view, each)) for each in guesses]
            if len(readings[cell]) > 1:
                identities = {each.start: identity for each, identity in found}
                found = [(each, identities.get(each.start)) for each in merged("", (each for each, _ in found))]
            removed = [each._replace(kind=self._finder.placeholders[each.kind]) for each, _ in found]
            shown = [
                numbers.name(each.kind, own[1]) if self._numbered else each.kind
                for each, own in zip(removed, found, strict=True)
            ]
            left = [each._replace(kind=self._finder.placeholders[each.kind]) for each in left]
            changes[cell] = Change(*replaced(cell.text, removed, shown), removed, left)
        return changes


def _is_plain(key: str) -> bool:
    """Whether it names a field, and not a person."""
    is_header = _PLAIN_KEY.fullmatch(key) or (kind_of_header(key)[0] and len(key.split()) < 3 and "@" not in key)
    return key == FILE_NAME or (bool(is_header) and listed("given_names").isdisjoint(words_of(key)))


def _after(lead: int, findings: list[Finding]) -> list[Finding]:
    return [each._replace(start=max(0, each.start - lead), end=each.end - lead) for each in findings if each.end > lead]


def _written(view: Unescaped, each: Finding) -> dict[str, Any]:
    return dict(zip(("start", "end"), view.written(each.start, each.end), strict=True))
