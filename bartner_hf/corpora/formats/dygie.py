"""A document's `sentences` of words, with `[first word, last word, label]` for the entities of each.

DyGIE's `ner` counts words from the start of the document; the biaffine format's `ners`, from that of the sentence.
"""

from collections.abc import Iterator

from ...model.entities import Document
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import Record, expect, field, first_key, items, make_sentence, name_in, offset_pair

_ENTITY_KEYS = ("ners", "ner")


def matches(record: Record) -> bool:
    return "sentences" in record and first_key(record, _ENTITY_KEYS) is not None


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    key = first_key(record, _ENTITY_KEYS) or "ner"
    counts_in_document = reading.format == "dygie" if reading.format else key == "ner"
    sentences, entity_lists = field(record, "sentences", list), items(record, key, list)
    # Each sentence is a record of the corpus, and the first already has its position.
    ids = [str(reading.position), *(reading.next_id() for _ in sentences[1:])]
    if len(sentences) != len(entity_lists):
        raise BartNerError(f'"sentences" has {len(sentences)} items but "{key}" has {len(entity_lists)}')
    document = name_in(record, "doc_key") or name_in(record, "id") or reading.next_document()
    documents, offset = [], 0
    for number, (sentence, triples) in enumerate(zip(sentences, entity_lists, strict=True), 1):
        try:
            words = [expect(word, str, "a word") for word in expect(sentence, list, "a sentence")]
            entities = []
            for triple in triples:
                if not isinstance(triple, list) or len(triple) < 3:
                    raise BartNerError("an entity must be [first word, last word, label]")
                first, last = offset_pair(triple[:2], "an entity")
                entities.append((triple[2], [(first - offset, last + 1 - offset)]))
            documents.append(make_sentence(ids[number - 1], words, entities, document=document))
        except BartNerError as error:
            raise BartNerError(f"sentence {number}: {error}") from None
        offset += len(words) if counts_in_document else 0
    has_links = any(any(items(record, links, list)) for links in ("relations", "clusters", "events"))
    reading.note("records whose relations, events or coreference were left out", has_links)
    yield from documents
