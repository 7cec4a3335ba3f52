"""W2NER's JSON: `{"sentence": [words], "ner": [{"index": [word indices], "type"}]}`."""

from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ...files.json_records import write_json_array
from ...model.entities import Document, consecutive_runs
from ..reading import ReadState
from ..records import Record, expect, items, make_sentence, name_in, other_keys
from ..writing import Writing


def matches(record: Record) -> bool:
    return isinstance(record.get("sentence"), list) and "ner" in record


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    expect(record.get("sentence"), list, '"sentence"')
    entities = [
        (entity.get("type"), consecutive_runs(items(entity, "index", int))) for entity in items(record, "ner", dict)
    ]
    extra = other_keys(record, "sentence", "ner", "document")
    yield make_sentence(id, items(record, "sentence", str), entities, document=name_in(record, "document"), extra=extra)


def write(documents: Iterable[Document], stream: TextIO, writing: Writing) -> None:
    def records() -> Iterator[Record]:
        for sentence in writing.sentences(documents, keep_empty=True):
            entities = [{"index": indices, "type": label} for label, indices in sentence.entities]
            record: dict[str, Any] = {"sentence": sentence.words, "ner": entities}
            names = {"id": sentence.id, "document": sentence.document}
            yield record | {key: name for key, name in names.items() if name is not None}

    write_json_array(records(), stream)
