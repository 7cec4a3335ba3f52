"""JSON records that hold a list of words. They differ in their keys, and in how an entity names its words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...files.file import UnreadableError
from ...model.entities import Document, Span, consecutive_runs
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import (
    LABEL_KEYS,
    Record,
    expect,
    field,
    first_item,
    first_key,
    items,
    make_sentence,
    name_in,
    offset_pair,
    other_keys,
)
from ..tagging import decode_tags, name_of_tag, parse_tags
from ..writing import Writing

_WORD_KEYS = ("tokens", "words", "sentence")
_TAG_KEYS = ("ner_tags", "tags", "ner", "labels", "label")
_MENTION_KEYS = ("entity_mentions", "entities", "spans")

Found = list[tuple[Any, list[Span]]]  # each label with its ranges of words


def _sentence(record: Record, id: str, found: Found, word_key: str, *used: str, document: str = "document") -> Document:
    field(record, word_key, list)
    extra = other_keys(record, word_key, *used, "text", document)
    return make_sentence(id, items(record, word_key, str), found, document=name_in(record, document), extra=extra)


def _list_key(record: Record, keys: Sequence[str]) -> str | None:
    flat = (key for key in keys if isinstance(record.get(key), list))
    return next((key for key in flat if not isinstance(first_item(record, key), dict | list)), None)


def is_tags(record: Record) -> bool:
    word_key, tag_key = _list_key(record, _WORD_KEYS), _list_key(record, _TAG_KEYS)
    # W2NER has an empty "ner" too.
    return bool(word_key and tag_key and (tag_key == "ner_tags" or record[tag_key] or not record[word_key]))


def tags(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    """A list of tags beside the words, as in the Hub's `tokens` and `ner_tags`."""

    def name(tag: Any) -> str:
        is_name = isinstance(tag, str) and not tag.isdecimal()
        return tag.strip() if is_name else name_of_tag(expect(tag, int, "a tag"), reading.tag_names)

    word_key, *tag_keys = reading.columns or [_list_key(record, _WORD_KEYS) or "tokens"]
    words, found = field(record, word_key, list), Found()
    for key in (tag_keys := tag_keys or [_list_key(record, _TAG_KEYS) or "ner_tags"]):
        if len(values := field(record, key, list)) != len(words):
            raise BartNerError(f'"{word_key}" has {len(words)} items but "{key}" has {len(values)}')
        found += [
            (label, [(first, stop)]) for label, first, stop in decode_tags(parse_tags([*map(name, values)], reading))
        ]
    yield _sentence(record, id, found, word_key, *tag_keys)


def _triples(triples: list[Any], offset: int = 0) -> Found:
    """The last word is a part of the entity. DyGIE may add scores after the label."""
    found = Found()
    for number, triple in enumerate(triples, 1):
        if not isinstance(triple, list) or len(triple) < 3:
            raise BartNerError(f"entity {number} must be [first word, last word, label]")
        first, last = offset_pair(triple[:2], f"entity {number}")
        labels = triple[2] if isinstance(triple[2], list) and triple[2] else [triple[2]]
        found += [(label, [(first - offset, last + 1 - offset)]) for label in labels]
    return found


def is_gliner(record: Record) -> bool:
    return isinstance(record.get("tokenized_text"), list) and "ner" in record


def gliner(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    key = first_key(record, ("tokenized_text", "tokens")) or "tokenized_text"
    yield _sentence(record, id, _triples(items(record, "ner", list)), key, "ner")


def is_dygie(record: Record) -> bool:
    return "sentences" in record and first_key(record, ("ners", "ner")) is not None


def dygie(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    """DyGIE's `ner` counts words from the start of the document; the biaffine format's `ners`, of the sentence."""
    key = first_key(record, ("ners", "ner")) or "ner"
    counts_in_document = reading.format == "dygie" if reading.format in ("dygie", "biaffine") else key == "ner"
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
            documents.append(make_sentence(ids[number - 1], words, _triples(triples, offset), document=document))
        except BartNerError as error:
            raise BartNerError(f"sentence {number}: {error}") from None
        offset += len(words) if counts_in_document else 0
    has_links = any(any(items(record, links, list)) for links in ("relations", "clusters", "events"))
    reading.note("records whose relations, events or coreference were left out", has_links)
    yield from documents


def is_mentions(record: Record) -> bool:
    key = first_key(record, _MENTION_KEYS)
    if key is None or not isinstance(record.get("tokens"), list) or isinstance(first_item(record, "tokens"), dict):
        return False
    if key == "entity_mentions" or "text" not in record:
        return record[key] == [] or isinstance(first_item(record, key), dict)
    if isinstance(first := first_item(record, key), dict) and "start" in first and "token_start" not in first:
        choices = "words (--from entity-mentions) or characters (--from prodigy)"
        raise UnreadableError(f"cannot tell whether the offsets count {choices}")
    return False


def mentions(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    """`entity_mentions`, or SpERT's `entities`, whose `start` and `end` count words, end exclusive."""
    key, found = first_key(record, _MENTION_KEYS) or "entity_mentions", Found()
    for number, item in enumerate(items(record, key, dict), 1):
        run = offset_pair([item.get("start"), item.get("end")], f"entity {number}")
        found.append((item.get(first_key(item, LABEL_KEYS) or "label"), [run]))
    yield _sentence(record, id, found, "tokens", key, document="doc_id")


def is_w2ner(record: Record) -> bool:
    return isinstance(record.get("sentence"), list) and "ner" in record


def w2ner(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    found = [(each.get("type"), consecutive_runs(items(each, "index", int))) for each in items(record, "ner", dict)]
    yield _sentence(record, id, found, "sentence", "ner")


def write_w2ner(documents: Iterable[Document], writing: Writing) -> Iterator[Record]:
    for sentence in writing.sentences(documents, keep_empty=True):
        entities = [{"index": indices, "type": label} for label, indices in sentence.entities]
        names = {key: name for key in ("id", "document") if (name := getattr(sentence, key)) is not None}
        yield {"sentence": sentence.words, "ner": entities} | names
