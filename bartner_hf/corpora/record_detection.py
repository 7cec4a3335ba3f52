"""Tells the format of each JSON record or row from its keys, and hands it to its reader."""

from collections.abc import Iterator
from types import ModuleType

from ..files.file import Records
from ..files.folders import listed
from ..model.entities import Document
from ..model.errors import BartNerError
from .answers import Answer
from .formats import RECORD_FORMATS, jsonl, tag_lists
from .reading import ReadState
from .record_shapes import note_unread, unpack, usual_shape
from .records import Record, name_in


def parse_records(records: Records, reading: ReadState) -> Iterator[Document | Answer]:
    """Each record's format is told from its own keys, since one without entities may fit several."""
    for place, value in unpack(records):
        position = reading.next_id()
        with reading.record(str(place)):
            if isinstance(value, BartNerError):
                raise value
            record = usual_shape(value)
            module = RECORD_FORMATS.get(reading.format or "") or _format_of(record, reading)
            for item in module.parse(record, name_in(record, "id") or position, reading):
                note_unread(item.document if isinstance(item, Answer) else item, reading)
                yield item


def _format_of(record: Record, reading: ReadState) -> ModuleType:
    if reading.columns and isinstance(record.get(reading.columns[0]), list):
        return tag_lists
    for module in RECORD_FORMATS.values():
        if module.matches(record):
            return module
    if "text" in record:
        return jsonl
    raise BartNerError(
        f'no known format has these keys: {listed(record) or "none"}; expected "text", or "tokens" and "ner_tags", '
        "or name the keys of words and tags with --columns"
    )
