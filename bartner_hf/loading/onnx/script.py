"""The command line of an exported folder: JSON Lines in, and the same rows out with their `entities`."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

from ...model.entities import Document, entity_rows
from ...model.errors import BartNerError
from ...model.labels import described, split_names
from .pipeline import OnnxPipeline


def _documents(lines: Iterable[bytes], name: str) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        if not line.removeprefix(b"\xef\xbb\xbf").strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise BartNerError(f"{name}:{number}: not JSON in UTF-8: {getattr(error, 'msg', error)}") from None
        if not isinstance(row, dict) or not isinstance(row.get("text"), str):
            raise BartNerError(f'{name}:{number}: expected an object with a "text"')
        yield Document(str(number), row["text"], extra=row)


def _tag(ner: OnnxPipeline, documents: Iterator[Document], batch_size: int, **options: Any) -> None:
    while batch := list(islice(documents, batch_size)):
        for each in ner.tag(batch, ner.options.but(**options)):
            row = {**each.extra, "entities": entity_rows(each.entities, each.text)}
            sys.stdout.buffer.write(json.dumps(row, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")
        sys.stdout.buffer.flush()


def main(folder: Path) -> None:
    parser = argparse.ArgumentParser(description='Reads JSON Lines with a "text", and adds "entities" to each row.')
    parser.add_argument("input", nargs="?", default="-", help="a file; by default standard input")
    parser.add_argument("--labels", metavar="A,B", help="what to find; A=words describes a label")
    parser.add_argument("--threshold", type=float, help="the least score of an entity")
    parser.add_argument("--no-nested", dest="nested", action="store_false", help="no two entities share a word")
    parser.add_argument("--newline-ends-sentence", action=argparse.BooleanOptionalAction, help="read line by line")
    parser.add_argument("--batch-size", type=int, default=256, help="rows to wait for; 1 answers each at once")
    options = vars(parser.parse_args())
    path, names = options.pop("input"), options.pop("labels")
    if options["batch_size"] < 1:
        parser.error("--batch-size must be at least 1")
    try:
        options["labels"] = None if names is None else described(split_names(names) or ())
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as lines:
            _tag(OnnxPipeline(folder), _documents(lines, "standard input" if path == "-" else path), **options)
    except (BartNerError, OSError) as error:
        sys.exit(f"error: {error}")
