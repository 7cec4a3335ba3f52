"""Predictions without their text: one row for each gold record, in order. They can be shared where a corpus cannot."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..corpora import read_documents
from ..model.entities import Document, WordIndex
from ..model.errors import BartNerError
from .records import attach_entities

# Far above a row of real predictions; keeps a corpus that is one huge line from being parsed just to be told apart.
_MAX_FIRST_LINE_BYTES = 16 * 2**20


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
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        lines = iter(lambda: file.readline(_MAX_FIRST_LINE_BYTES), b"")
        first = next((line for line in lines if line.strip()), b"")
    try:
        row = json.loads(first)
    except (ValueError, RecursionError):
        return False
    return isinstance(row, dict) and set(row) == {"entities"}


def read_predictions(path: str | Path, gold: Sequence[Document]) -> list[Document]:
    """Read a JSON Lines file of such rows, like a model's `test_predictions.jsonl`."""
    rows = []
    with Path(path).open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    rows.append((f"{path}:{number}", json.loads(line)))
            except (ValueError, RecursionError):
                raise BartNerError(f"{path}:{number}: not valid JSON in UTF-8") from None
    return _attach(rows, gold, source=str(path))


def read_predicted(path: str, gold: Sequence[Document], *, format: str | None, skip_bad: bool) -> list[Document]:
    """Documents in any format, or predictions without text, which take theirs from the gold."""
    if format is None and is_predictions_file(path):
        return read_predictions(path, gold)
    return read_documents(path, format=format, skip_bad=skip_bad)


def _attach(rows: Sequence[tuple[str, Any]], gold: Sequence[Document], *, source: str) -> list[Document]:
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
