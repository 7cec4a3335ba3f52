"""Watches the ids and the labels of a whole corpus as it is read."""

import sqlite3
from collections import Counter
from unicodedata import normalize

from ..limits import check_labels
from ..model.entities import Document
from ..model.errors import BartNerError
from .reading import ReadState


class Names:
    def __init__(self, reading: ReadState) -> None:
        self._reading = reading
        self._spellings: dict[str, str] = {}
        self._repeats: Counter[str] = Counter()
        self.labels: set[str] = set()
        # A temporary database spills to disk, so memory does not grow with the number of ids.
        self._ids = sqlite3.connect("", check_same_thread=False)
        self._ids.execute("CREATE TABLE ids (id BLOB PRIMARY KEY) WITHOUT ROWID")

    def distinct_id(self, id: str) -> str:
        new = id
        while not self._ids.execute("INSERT OR IGNORE INTO ids VALUES (?)", [ascii(new)]).rowcount:
            self._repeats[id] += 1
            new = f"{id}~{self._repeats[id] + 1}"
        self._reading.note("repeated ids, told apart by adding ~2, ~3 and so on", new != id)
        return new

    def add_labels(self, document: Document) -> None:
        """Too many labels end the reading. Two that look like one label typed twice stay apart, with a notice."""
        for label in (entity.label for entity in document.entities if entity.label not in self.labels):
            self.labels.add(label)
            first = self._spellings.setdefault(normalize("NFKC", label).casefold().strip(), label)
            pair = f"{first[:30]!r} and {label[:30]!r}"
            self._reading.note("labels that differ only in case or spacing, kept apart", first != label, name=pair)
        try:
            check_labels(self.labels)
        except BartNerError as error:
            raise BartNerError(f"{self._reading.place}: {error}") from None
