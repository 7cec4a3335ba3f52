"""The command line of an exported folder: JSON Lines in, and the same rows out with their `entities`."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import fields
from itertools import islice
from pathlib import Path
from typing import Any, get_args

from ...model.entities import Document, entity_rows
from ...model.errors import BartNerError
from ...model.labels import split_names
from ...model.options import SEARCH_OPTIONS, Options
from .pipeline import OnnxPipeline


def _documents(lines: Iterable[bytes], name: str, given: bool) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        if not line.removeprefix(b"\xef\xbb\xbf").strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise BartNerError(f"{name}:{number}: not JSON in UTF-8: {getattr(error, 'msg', error)}") from None
        if not isinstance(row, dict) or not isinstance(row.get("text"), str):
            raise BartNerError(f'{name}:{number}: expected an object with a "text"')
        there = row.get("entities") or []
        if not isinstance(there, list) or not all(isinstance(each, dict) and "spans" in each for each in there):
            raise BartNerError(f'{name}:{number}: its "entities" holds something else, which would be lost: rename it')
        try:
            entities = Document.from_row({"text": row["text"], "entities": there}).entities if given else ()
        except (LookupError, TypeError, ValueError) as error:
            raise BartNerError(f"{name}:{number}: a damaged entity: {error}") from None
        yield Document(str(number), row["text"], entities, extra=row)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description='Reads JSON Lines with a "text", and adds "entities" to each row.')
    parser.add_argument("input", nargs="?", default="-", help="a file; by default standard input")
    parser.add_argument("--batch-size", type=int, default=256, help="rows to wait for; 1 answers each at once")
    for field in fields(Options):
        if field.metadata.get("flag") and field.name not in ("batch_size", *SEARCH_OPTIONS):
            kind: Any = (get_args(field.type) or [field.type])[0]
            how = {"action": argparse.BooleanOptionalAction} if kind is bool else {"type": kind}
            if "parse" in field.metadata:
                how = {"action": "extend", "type": split_names, "metavar": field.metadata["metavar"]}
            parser.add_argument(f"--{field.name.replace('_', '-')}", help=field.metadata["description"], **how)
    return parser


def main(folder: Path) -> None:
    given = vars(_parser().parse_args())
    path = given.pop("input")
    try:
        for field in fields(Options):
            if "parse" in field.metadata and given.get(field.name):
                given[field.name] = field.metadata["parse"](given[field.name])
        ner = OnnxPipeline(folder, **given)
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as lines:
            documents = _documents(lines, "standard input" if path == "-" else path, ner.options.given)
            while batch := list(islice(documents, ner.options.batch_size)):
                rows = ({**each.extra, "entities": entity_rows(each.entities, each.text)} for each in ner.tag(batch))
                text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
                sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
                sys.stdout.buffer.flush()
    except (BartNerError, OSError) as error:
        sys.exit(f"error: {error}")
