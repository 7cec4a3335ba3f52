"""PDF, Word, Excel, HTML and e-mail as records, which keep the parts of their text."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from ...files.documents import read_contents
from ...files.file import File, Place, Records
from ...files.tables import HEADER_WITHIN_LINES, distinct_names
from ...model.entities import Part
from ...model.errors import BartNerError
from ..reading import ReadState
from ..records import find_name


class PlacedRecord(dict[str, Any]):
    parts: Sequence[Part] = ()


def document_records(kind: str, file: File, id: str, reading: ReadState, most: int) -> Records:
    """One for the file, or for each message of a mailbox, whose id ends in its number."""
    for place, content in read_contents(file, kind, most):
        if isinstance(content, BartNerError):
            yield place, BartNerError(f"message {place.record}: {content}") if place.record else content
            continue
        record = PlacedRecord(id=f"{id}#{place.record}" if place.record else id, text=content.text)
        record.parts = content.parts
        reading.note_at("documents with no text, kept", place, not content.size)
        if content.unread:
            record["unread"], reading.place = content.unread, str(place)
            reading.note('documents of which a part was not read, as "unread" says', name=content.unread[0][:200])
        yield place, record


def sheet_records(file: File, reading: ReadState) -> Records:
    """The rows under the header of each sheet that has the text's column."""
    from openpyxl.utils import get_column_letter

    from ...files.documents.excel import sheet_rows

    column, others, names = reading.text_column or "text", [], None
    for sheet, rows in groupby(sheet_rows(file), lambda row: row[0]):
        top = (
            ([cell.strip() for cell in cells], at)
            for at, (*_, cells) in zip(range(HEADER_WITHIN_LINES), rows, strict=False)
        )
        header, above = next((each for each in top if find_name(each[0], column)), (None, 0))
        if header is None:
            others.append(sheet)
            continue
        reading.note_at("rows above the header, left out", f"{file.name}: {sheet}", above)
        width = max(at for at, name in enumerate(header, 1) if name)
        for _, number, cells in rows:
            filled = max((at for at, cell in enumerate(cells, 1) if cell), default=0)
            names = distinct_names([*header[:width], *[""] * (filled - width)])
            record = PlacedRecord(zip(names, cells + [""] * width, strict=False))
            index = names.index(key := find_name(names, column) or column)
            record.parts = [Part(0, len(record[key]), sheet=sheet, cell=f"{get_column_letter(index + 1)}{number}")]
            place = Place(file.name, number)
            reading.note_at("rows whose text is blank are kept, with no entities", place, not record[key].strip())
            yield place, record
    if names is None:
        raise BartNerError(f'{file.name}: no rows under a header with a column "{column}"; name one with --text-column')
    for sheet in others:
        reading.note_at(f'sheets without a column "{column}", left out', f"{file.name}: {sheet}")
