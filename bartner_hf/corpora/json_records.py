"""The records of a JSON file, however it is laid out: one a line, in an array, or each over several lines."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TextIO

from ..model.errors import BartNerError
from .files import MAX_NESTING, MAX_RECORD_CHARACTERS, TOO_DEEP, TOO_LARGE, File
from .records import Record

_BETWEEN_RECORDS = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder()


def read_json_records(file: File, encoding: str) -> Iterator[tuple[str, Any]]:
    """Each record's place and value. A line that is not JSON gives its error as the value, so it can be skipped."""
    head = file.head(encoding)
    second_line = "".join(islice(filter(None, map(str.strip, head.split("\n"))), 1, 2))
    if head.startswith("[") or second_line.startswith('"'):
        with file.open_text(encoding) as stream:
            yield from _read_stream(file.name, stream)
        return
    for number, line in file.lines(encoding):
        if line.strip():
            try:
                value = check_nesting(json.loads(line.strip()))
            except (ValueError, RecursionError) as error:
                value = BartNerError(json_fault(error))
            yield f"{file.name}:{number}", value


def _read_stream(name: str, stream: TextIO) -> Iterator[tuple[str, Any]]:
    """Decodes record by record, since `json.load` would hold the whole file and know no record's line."""
    buffer, at, line, count, in_array = "", 0, 1, 0, False
    while True:
        if len(buffer) - at <= MAX_RECORD_CHARACTERS and (more := stream.read(2 * MAX_RECORD_CHARACTERS)):
            buffer, at = buffer[at:] + more, 0
        if at == len(buffer):
            break
        end = _BETWEEN_RECORDS.match(buffer, at).end()  # type: ignore[union-attr]
        if end == at and buffer[at] == ("]" if in_array else "["):
            in_array, end = not in_array, at + 1
        elif end == at:
            count += 1
            try:
                value, end = _DECODER.raw_decode(buffer, at)
                if end - at > MAX_RECORD_CHARACTERS:
                    raise BartNerError(TOO_LARGE)
                check_nesting(value)
            except (ValueError, RecursionError) as error:
                stop = getattr(error, "pos", at)
                line += buffer.count("\n", at, stop)
                is_cut = "Unterminated" in str(error) and len(buffer) - at > MAX_RECORD_CHARACTERS
                cause = TOO_LARGE if is_cut or stop - at > MAX_RECORD_CHARACTERS else json_fault(error)
                raise BartNerError(f"{name}:{line}: record {count}: {cause}") from None
            yield f"{name}:{line}: record {count}", value
        line += buffer.count("\n", at, end)
        at = end
    if in_array:
        raise BartNerError(f"{name}:{line}: the file ends before its closing ], so it may have been cut short")


def json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').removesuffix(' starting')}"
    return TOO_DEEP if isinstance(error, RecursionError) else str(error).partition(";")[0]


def check_nesting(value: Any) -> Any:
    level = [value] if type(value) in (dict, list) else []
    for _ in range(MAX_NESTING):
        children = (node.values() if type(node) is dict else node for node in level)
        level = [child for group in children for child in group if type(child) in (dict, list)]
        if not level:
            return value
    raise BartNerError(TOO_DEEP)


def _dump(record: Record) -> str:
    # These three are line ends to many programs, and JSON does not have to escape them.
    line = json.dumps(record, ensure_ascii=False, default=str)
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def write_json_lines(records: Iterable[Record], stream: TextIO) -> None:
    stream.writelines(_dump(record) + "\n" for record in records)


def write_json_array(records: Iterable[Record], stream: TextIO) -> None:
    stream.write("[")
    stream.writelines((",\n" if index else "\n") + _dump(record) for index, record in enumerate(records))
    stream.write("\n]\n")
