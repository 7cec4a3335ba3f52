"""CSV for people: a row for each entity. It is not read back, as it does not hold the whole text."""

import csv
from collections.abc import Iterable
from typing import TextIO

from ...model.entities import Document
from ..writing import Writing

_CONTEXT_CHARACTERS = 40


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def write(documents: Iterable[Document], stream: TextIO, writing: Writing) -> None:
    stream.write("\ufeff")  # without a BOM, Excel does not read the file as UTF-8
    table = csv.writer(stream)
    table.writerow(["id", "label", "text", "start", "end", "spans", "score", "context"])
    for document in documents:
        if not document.entities:
            table.writerow([_as_text(document.id), *[""] * 7])
        for entity in document.entities:
            names = map(_as_text, (document.id, entity.label, entity.text_in(document.text)))
            context = document.text[max(0, entity.start - _CONTEXT_CHARACTERS) : entity.end + _CONTEXT_CHARACTERS]
            spans = [list(span) for span in entity.spans]
            table.writerow([*names, entity.start, entity.end, spans, entity.score, _as_text(" ".join(context.split()))])
