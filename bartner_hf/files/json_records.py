"""The records of a JSON file, however it is laid out: one a line, in an array, or each over several lines."""

import base64
import json
import math
import re
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal, InvalidOperation
from typing import Any

import simplejson

from ..model.errors import BartNerError
from .batches import batched
from .file import MAX_NESTING, MAX_RECORD_CHARACTERS, TOO_DEEP, TOO_LARGE, File, Place, Records, decoding_fault

# An array of records, or an object whose next key is on a later line. Any other first line is a record, or damaged.
_NOT_ONE_A_LINE = re.compile(r'\[[\]\s]*([\[{]|\]\s*$)|\[ *\n|\{(.*[{\[,:])?[ \t]*\n\s*"')
_BETWEEN_RECORDS = re.compile(r"[\s,\ufeff]*")
# Unlike the standard library's, this one can write a number with all its digits.
_ENCODER = simplejson.JSONEncoder(ensure_ascii=False, allow_nan=True, encoding=None, default=lambda each: plain(each))


class Digits(Decimal):
    """A number of JSON that a float would spell in another way."""


EXACT = json.JSONDecoder(parse_float=lambda text: float(text) if repr(float(text)) == text else Digits(text))


def read_json(file: File, encoding: str, *, exact: bool = False) -> Records:
    read = _read_spread if _NOT_ONE_A_LINE.match(file.head(encoding)) else _read_lines
    return read(file, encoding, EXACT if exact else json.JSONDecoder())


def _read_lines(file: File, encoding: str, decoder: json.JSONDecoder) -> Records:
    for number, line in file.lines_and_faults(encoding):
        if isinstance(line, BartNerError):
            yield Place(file.name, number), line
        elif line := line.lstrip("\ufeff").strip():
            try:
                value = _check_nesting(decoder.decode(line))
            except (ValueError, RecursionError, InvalidOperation) as error:
                value = BartNerError(_cause(error))
            yield Place(file.name, number), value


def _read_spread(file: File, encoding: str, decoder: json.JSONDecoder) -> Records:
    """`json.load` would hold the whole file. It and ijson know no record's line, and ijson refuses Python's NaN."""
    parts = map("".join, batched(file.pieces(encoding), (len, 2 * MAX_RECORD_CHARACTERS)))
    buffer, at, line, count, in_array = "", 0, 1, 0, False
    while True:
        if len(buffer) - at <= MAX_RECORD_CHARACTERS and (more := next(parts, "")):
            buffer, at = buffer[at:] + more, 0
        if at == len(buffer):
            break
        end = _BETWEEN_RECORDS.match(buffer, at).end()  # type: ignore[union-attr]
        if end == at and buffer[at] == ("]" if in_array else "["):
            in_array, end = not in_array, at + 1
        elif end == at:
            count += 1
            try:
                value, end = decoder.raw_decode(buffer, at)
                if end - at > MAX_RECORD_CHARACTERS:
                    raise BartNerError(TOO_LARGE)
                _check_nesting(value)
            except (ValueError, RecursionError, InvalidOperation) as error:
                stop = len(buffer) if "Unterminated" in str(error) else getattr(error, "pos", at)
                place = Place(file.name, line + buffer.count("\n", at, getattr(error, "pos", at)), count)
                cause = TOO_LARGE if stop - at > MAX_RECORD_CHARACTERS else _cause(error)
                raise BartNerError(f"{place}: {cause}") from None
            yield Place(file.name, line, count), decoding_fault(buffer[at:end], encoding) or value
        line += buffer.count("\n", at, end)
        at = end
    if in_array:
        raise BartNerError(f"{file.name}:{line}: the file ends before its closing ], so it may have been cut short")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').removesuffix(' starting')}"
    return TOO_DEEP if isinstance(error, RecursionError) else str(error).partition(";")[0]


def _check_nesting(value: Any) -> Any:
    level = [value] if type(value) in (dict, list) else []
    for _ in range(MAX_NESTING):
        children = (node.values() if type(node) is dict else node for node in level)
        level = [child for group in children for child in group if type(child) in (dict, list)]
        if not level:
            return value
    raise BartNerError(TOO_DEEP)


def plain(value: Any) -> Any:
    """A value of Parquet's, or NaN, as JSON can hold it."""
    if value is None or isinstance(value, str | int | Digits):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def json_line(record: Any) -> str:
    # These three are line ends to many programs, and JSON does not have to escape them.
    line = _ENCODER.encode(record)
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"
