"""spaCy's binary `.spacy` files, read by spaCy itself."""

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...files.file import MAX_RECORD_CHARACTERS, TOO_LARGE, File
from ...model.entities import Document
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import make_document, make_entity

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_UNPACKED_BYTES = 1_000_000_000

SIGNATURE = b"\x78\x9c"  # zlib's, which starts no UTF-8 text
_INSTALL = 'pip install spacy, or in a checkout pip install ".[spacy]"'
_GROUPS = ("ents", "sc")  # `doc.ents`, and the span group that spaCy's span categorizer trains on by default


def read(file: File, reading: ReadState) -> Iterator[Document]:
    for number, doc in enumerate(_docs(file), 1):
        id = reading.next_id()
        with reading.record(f"{file.name}: record {number}"):
            if len(text := doc.text) > MAX_RECORD_CHARACTERS:
                raise BartNerError(TOO_LARGE)
            groups = {**doc.spans, "ents": [*doc.ents, *doc.spans.get("ents", ())]}
            wanted = reading.columns or _GROUPS
            for name, spans in groups.items():
                if name not in wanted:
                    reading.note(f"spans in {name[:80]!r}, left out (choose with --columns)", len(spans))
            is_annotated = doc.has_annotation("ENT_IOB") or doc.spans
            reading.note("texts without entity annotation, read as having no entities", not is_annotated)
            spans = [span for name in wanted for span in groups.get(name, ())]
            entities = [make_entity(text, span.label_, [(span.start_char, span.end_char)]) for span in spans]
            yield make_document(id, text, entities)


def _docs(file: File) -> Iterator["Doc"]:
    try:
        from spacy.tokens import DocBin
        from spacy.vocab import Vocab
    except ImportError:
        raise BartNerError(f"{file.name}: reading a .spacy file needs spaCy: {_INSTALL}") from None
    with file.open_bytes() as stream:
        data = stream.read()
    try:
        if _unpacks_to_more(data, MAX_UNPACKED_BYTES):
            raise BartNerError(f"{file.name} holds over {MAX_UNPACKED_BYTES:,} bytes; save it as several files")
        yield from DocBin().from_bytes(data).get_docs(Vocab())
    except BartNerError:
        raise
    except Exception as error:  # spaCy passes on whatever zlib, msgpack and NumPy raise
        raise BartNerError(f"{file.name}: damaged, or not a .spacy file") from error


def _unpacks_to_more(data: bytes, limit: int) -> bool:
    """spaCy unpacks the whole file at once, however large that makes it."""
    unpacker = zlib.decompressobj()
    for start in range(0, len(data), 2**14):
        if (limit := limit - len(unpacker.decompress(data[start : start + 2**14]))) < 0:
            return True
    return False
