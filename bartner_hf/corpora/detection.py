from collections.abc import Iterator

from ..model.entities import Document
from .folders import Files
from .formats import RECORD_FORMATS, jsonl
from .json_records import read_json_records
from .reading import Reading
from .records import expect, name_in


def read_files(files: Files, reading: Reading) -> Iterator[Document]:
    for file in files.values():
        for place, record in read_json_records(file, reading.codec):
            position = reading.next_id()
            with reading.record(place):
                if isinstance(record, Exception):
                    raise record
                expect(record, dict, "a record")
                module = next((module for module in RECORD_FORMATS.values() if module.matches(record)), jsonl)
                yield from module.parse(record, name_in(record, "id") or position, reading)
