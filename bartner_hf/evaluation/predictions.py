"""Predictions without their text: one row for each gold record, in order. They can be shared where a corpus cannot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..corpora import read_documents
from ..files.file import File
from ..files.json_records import read_json
from ..model.entities import Document, WordIndex, entity_rows
from ..model.errors import BartNerError
from .records import attach_entities


def prediction_rows(documents: Iterable[Document]) -> Iterator[dict[str, Any]]:
    """Entities as `words` (indices) where the document has words and they fit, else as `spans` (characters).

    They keep their attributes, relations and links, but no score, and nothing that may quote the text.
    """
    for document in documents:
        word_index, entities = WordIndex(document.words or ()), []
        for entity, row in zip(document.entities, entity_rows(document.entities, ""), strict=True):
            words = word_index.words_of(entity.spans)
            own: dict[str, Any] = {"label": entity.label}
            own |= {"words": list(words)} if words else {"spans": row["spans"]}
            if entity.attributes is not None:
                own["attributes"] = row["attributes"]
            if entity.relations is not None:
                own["relations"] = [{"label": each["label"], "to": each["to"]} for each in row["relations"]]
            if entity.link is not None:
                own["link"] = row["link"] and {key: value for key, value in row["link"].items() if key != "score"}
            entities.append(own)
        yield {"entities": entities}


def is_predictions_file(path: str | Path) -> bool:
    """Whether the file's first row has `entities` and nothing else."""
    try:
        _, row = next(read_json(File(str(path), Path(path)), "utf-8")) if Path(path).is_file() else (None, None)
    except (BartNerError, StopIteration):
        return False
    return isinstance(row, dict) and set(row) == {"entities"}


def read_predictions(path: str | Path, gold: Sequence[Document]) -> list[Document]:
    """The gold documents, with the entities of a file such as `test_predictions.jsonl` in place of their own."""
    rows, documents = list(read_json(File(str(path), Path(path)), "utf-8")), []
    if len(rows) != len(gold):
        cause = "predictions without text need one row for each record, in order"
        raise BartNerError(f"{path}: {len(rows)} rows for {len(gold)} gold records; {cause}")
    for (place, row), document in zip(rows, gold, strict=True):
        try:
            if isinstance(row, BartNerError):
                raise row
            documents.append(attach_entities(document, row.get("entities") if isinstance(row, Mapping) else None))
        except BartNerError as error:
            raise BartNerError(f"{place}: {error}") from None
    return documents


def read_predicted(path: str, gold: Sequence[Document], *, format: str | None, skip_bad: bool) -> list[Document]:
    """Documents in any format, or predictions without text, which take theirs from the gold."""
    if format is None and is_predictions_file(path):
        return read_predictions(path, gold)
    return read_documents(path, format=format, skip_bad=skip_bad)
