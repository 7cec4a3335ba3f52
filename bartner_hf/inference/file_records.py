"""Tells the kind of one input file, and hands it to the reader of that kind."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..corpora.formats.brat import id_of
from ..corpora.records import find_name
from ..files.file import File, Place, Records
from ..files.json_records import read_json
from ..files.parquet import read_parquet
from ..files.tables import Header, find_header, read_table
from ..model.errors import BartNerError
from .tasks import TaskMaker

KINDS = ("jsonl", "csv", "tsv", "parquet", "text", "lines")

_KIND_OF_ENDING = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv"}
_JSON_START = re.compile(r'(\[\s*)?\{\s*"')


def ending(name: PurePosixPath) -> str:
    return PurePosixPath(name.name.lower().removesuffix(".gz")).suffix


def document_id(name: PurePosixPath) -> str:
    """The id of a file that is one document. A .txt file's is the one that it has in a brat corpus."""
    return "1" if name.name == "-" else id_of(name if name.suffix == ".txt" else PurePosixPath(f"{name}.txt"))


@dataclass
class FileReader:
    """`kind` is empty unless the user named one."""

    kind: str
    encoding: str
    has_columns: bool
    quotes: bool | None

    def kind_of(self, name: PurePosixPath, file: File) -> str:
        if self.kind:
            return self.kind
        if ending(name) == ".parquet" or file.is_parquet():
            return "parquet"
        if ending(name) in _KIND_OF_ENDING:
            return _KIND_OF_ENDING[ending(name)]
        if (self.has_columns or ending(name) != ".txt") and _JSON_START.match(file.head(self.encoding)):
            return "jsonl"
        return "csv" if self.has_columns else "text"

    def header_of(self, kind: str, file: File, column: str) -> Header | None:
        delimiters = "\t,;|" if kind == "tsv" else ",;\t|"
        return find_header(file, self.encoding, lambda names: find_name(names, column), delimiters)

    def read(self, name: PurePosixPath, file: File, maker: TaskMaker) -> Records:
        """A fault that ends the file is its last record."""
        line = None
        try:
            for place, record in self._read(name, file, maker):
                line = place.line
                yield place, record
        except BartNerError as error:
            cause = str(error).removeprefix(file.name).lstrip(": ")
            yield Place(file.name), BartNerError(f"{cause}; nothing after line {line} was read" if line else cause)
        except OSError as error:
            if line:  # it may be gone on the next run, which carries on from here
                raise
            yield Place(file.name), BartNerError(f"cannot be read: {error.strerror}")

    def _read(self, name: PurePosixPath, file: File, maker: TaskMaker) -> Records:
        kind, encoding, column, most = self.kind_of(name, file), self.encoding, maker.text_column, maker.max_characters
        if kind == "parquet":
            yield from read_parquet(file)
        elif not file.head(encoding) and kind != "text":
            maker.tell("empty files have no documents", Place(file.name))
        elif kind == "text":
            fault = f"the text is over the limit of {most:,} characters; if each line is a document, say --from lines"
            yield Place(file.name), {"id": document_id(name), column: file.text(encoding, most, fault)}
        elif kind == "lines":
            for number, line in file.lines_and_faults(encoding):
                yield Place(file.name, number), {column: line} if isinstance(line, str) else line
        elif kind == "jsonl":
            yield from read_json(file, encoding)
        else:
            if not (header := self.header_of(kind, file, column)):
                raise BartNerError(f'no header with a column "{column}"; name one with --text-column')
            key = find_name(header.names, column)
            for place, row in read_table(file, encoding, header, maker.tell, quotes=self.quotes):
                if isinstance(row, dict) and not row[key].strip():  # such as a row of totals or of units
                    maker.tell("rows whose text is blank are kept, with no entities", place)
                yield place, row
