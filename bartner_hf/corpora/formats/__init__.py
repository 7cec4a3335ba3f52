"""One module a format, and the tables of them by the names that `--from` and `--to` take."""

from types import ModuleType

from . import jsonl, w2ner

RECORD_FORMATS: dict[str, ModuleType] = {"jsonl": jsonl, "w2ner": w2ner}
READ_FORMATS = tuple(RECORD_FORMATS)
WRITTEN_FORMATS: dict[str, ModuleType] = {"jsonl": jsonl, "w2ner": w2ner}
WRITE_FORMATS = tuple(WRITTEN_FORMATS)
