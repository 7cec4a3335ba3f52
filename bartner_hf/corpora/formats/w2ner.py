"""W2NER's JSON: `{"sentence": [words], "ner": [{"index": [word indices], "type"}]}`."""

from collections.abc import Iterable, Iterator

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


def write(documents: Iterable[Document], writing: Writing) -> Iterator[Record]:
    for sentence in writing.sentences(documents, keep_empty=True):
        entities = [{"index": indices, "type": label} for label, indices in sentence.entities]
        names = {key: name for key in ("id", "document") if (name := getattr(sentence, key)) is not None}
        yield {"sentence": sentence.words, "ner": entities} | names
