"""Watches the labels of a whole corpus as it is read."""

from collections.abc import Iterator
from unicodedata import normalize

from ..files.file import UnreadableError
from ..limits import check_labels
from ..model.entities import Document
from ..model.errors import BartNerError
from .answers import Answer
from .reading import ReadState


def with_labels_checked(read: Iterator[Document | Answer], reading: ReadState) -> Iterator[Document | Answer]:
    """Too many labels end the reading. Two that look like one label typed twice stay apart, with a notice."""
    labels: set[str] = set()
    spellings: dict[str, str] = {}
    for item in read:
        for entity in (item.document if isinstance(item, Answer) else item).entities:
            if entity.label not in labels:
                labels.add(entity.label)
                first = spellings.setdefault(normalize("NFKC", entity.label).casefold().strip(), entity.label)
                pair = f"{first[:30]!r} and {entity.label[:30]!r}"
                reading.note("labels that differ only in case or spacing, kept apart", first != entity.label, name=pair)
        try:
            check_labels(labels)
        except BartNerError as error:
            raise UnreadableError(f"{reading.place}: {error}") from None
        yield item
