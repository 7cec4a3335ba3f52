"""Predictions without their text: one row for each gold record, in order. They can be shared where a corpus cannot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..corpora import read_documents
from ..files.file import File, Records
from ..files.json_records import read_json
from ..model.entities import Document, WordIndex
from ..model.errors import BartNerError
from .records import attach_entities


def prediction_rows(documents: Iterable[Document]) -> Iterator[dict[str, Any]]:
    """Entities as `words` (indices) where the document has words and they fit, else as `spans` (characters)."""
    for document in documents:
        word_index = WordIndex(document.words or ())
        entities = []
        for entity in document.entities:
            words = word_index.words_of(entity.spans)
            place = {"words": list(words)} if words else {"spans": [list(span) for span in entity.spans]}
            entities.append({"label": entity.label, **place})
        yield {"entities": entities}


def documents_from_rows(rows: Iterable[Mapping[str, Any]], gold: Sequence[Document]) -> list[Document]:
    """The reverse of `prediction_rows`: the gold documents, with the rows' entities in place of their own."""
    return _attach([(f"row {number}", row) for number, row in enumerate(rows, 1)], gold, source="the predictions")


def is_predictions_file(path: str | Path) -> bool:
    """Whether the file's first row has `entities` and nothing else."""
    try:
        _, row = next(_rows(path)) if Path(path).is_file() else (None, None)
    except (BartNerError, StopIteration):
        return False
    return isinstance(row, dict) and set(row) == {"entities"}


def read_predictions(path: str | Path, gold: Sequence[Document]) -> list[Document]:
    """Read a JSON Lines file of such rows, like a model's `test_predictions.jsonl`."""
    return _attach(list(_rows(path)), gold, source=str(path))


def read_predicted(path: str, gold: Sequence[Document], *, format: str | None, skip_bad: bool) -> list[Document]:
    """Documents in any format, or predictions without text, which take theirs from the gold."""
    if format is None and is_predictions_file(path):
        return read_predictions(path, gold)
    return read_documents(path, format=format, skip_bad=skip_bad)


def _rows(path: str | Path) -> Records:
    for place, row in read_json(File(str(path), Path(path)), "utf-8"):
        if isinstance(row, BartNerError):
            raise BartNerError(f"{place}: {row}")
        yield place, row


def _attach(rows: Sequence[tuple[object, object]], gold: Sequence[Document], *, source: str) -> list[Document]:
    if len(rows) != len(gold):
        raise BartNerError(
            f"{source}: {len(rows)} rows for {len(gold)} gold records; predictions without text need one row for "
            "each record, in order"
        )
    documents = []
    for (place, row), document in zip(rows, gold, strict=True):
        try:
            documents.append(attach_entities(document, row.get("entities") if isinstance(row, Mapping) else None))
        except BartNerError as error:
            raise BartNerError(f"{place}: {error}") from None
    return documents
