"""CSV or TSV with a text in each row, and perhaps its entities spelled out in a cell, as Label Studio exports it."""

from ...files.file import File, Records
from ...files.tables import Header, find_header, read_table
from ...model.errors import BartNerError
from ..cells import plain_name
from ..reading import ReadState
from ..record_shapes import ENTITY_KEYS, SPELLED_OUT
from ..records import find_name
from .spreadsheet import COLUMNS

_LEFT_EMPTY = (*ENTITY_KEYS, "text")  # an empty cell is an absent value
_OWN_NAMES = {
    plain_name(name): name for name in ("annotation_id", "annotator", "created_at", "updated_at", "lead_time")
}


def _usual(name: str) -> str:
    return _OWN_NAMES.get(plain_name(name), name)


def header_of(file: File, reading: ReadState) -> Header | None:
    """A table of words and tags may have the columns `text` and `label` too, but no lists in them."""
    head, column = file.head(reading.codec), reading.text_column
    if head.replace(";", ",").startswith(",".join(COLUMNS)) and not reading.has_columns:
        advice = "write them as JSON Lines to read them back"
        raise BartNerError(f"{file.name}: this table of entities does not hold their whole texts; {advice}")
    if column and reading.expected in ("csv", "tsv"):
        delimiters = "\t,;|" if reading.expected == "tsv" else ",;\t|"
        if header := find_header(file, reading.codec, lambda names: find_name(names, column), delimiters):
            return header

    def is_header(names: list[str]) -> bool:
        lowered = {_usual(name).lower() for name in names}
        if {"annotation_id", "annotator"} <= lowered:
            return True
        is_named = "annotation_id" in lowered or ("text" in lowered and not lowered.isdisjoint(ENTITY_KEYS))
        return is_named and len(names) > 1 and bool(SPELLED_OUT.search(head))

    return find_header(file, reading.codec, is_header)


def read_rows(file: File, reading: ReadState) -> Records:
    if not (header := header_of(file, reading)):
        raise BartNerError(f'{file.name}: no header with a column "{reading.text_column}"; name one with --text-column')
    key = reading.text_column and find_name(header.names, reading.text_column)
    for place, row in read_table(file, reading.codec, header, reading.note_at, quotes=reading.quotes if key else True):
        if isinstance(row, dict) and key and not reading.wants_entities:
            reading.note_at("rows whose text is blank are kept, with no entities", place, not row[key].strip())
        elif isinstance(row, dict):
            reading.place = str(place)
            row = {_usual(name): cell for name, cell in row.items() if cell.strip() or name.lower() not in _LEFT_EMPTY}
            for name in (name for name in row if name.lower() in ENTITY_KEYS):
                reading.note(
                    f'rows whose "{name}" is no list of entities', not row[name].lstrip().startswith(("[", "{"))
                )
        yield place, row
