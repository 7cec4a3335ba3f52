"""CSV or TSV with a text in each row and its entities spelled out in a cell, as Label Studio exports it."""

from ...files.file import File, Place, Records
from ...files.tables import Header, find_header, read_table
from ..cells import plain_name
from ..reading import ReadState
from ..record_shapes import ENTITY_KEYS, SPELLED_OUT

_LEFT_EMPTY = (*ENTITY_KEYS, "text")  # an empty cell is an absent value
_OWN_NAMES = {
    plain_name(name): name for name in ("annotation_id", "annotator", "created_at", "updated_at", "lead_time")
}


def _usual(name: str) -> str:
    return _OWN_NAMES.get(plain_name(name), name)


def header_of(file: File, head: str, reading: ReadState) -> Header | None:
    """A table of words and tags may have the columns `text` and `label` too, but no lists in them."""

    def is_header(names: list[str]) -> bool:
        lowered = {_usual(name).lower() for name in names}
        if {"annotation_id", "annotator"} <= lowered:
            return True
        is_named = "annotation_id" in lowered or ("text" in lowered and not lowered.isdisjoint(ENTITY_KEYS))
        return is_named and len(names) > 1 and bool(SPELLED_OUT.search(head))

    return find_header(file, reading.codec, is_header)


def read_rows(file: File, header: Header, reading: ReadState) -> Records:
    def tell(what: str, place: Place) -> None:
        reading.place = str(place)
        reading.note(what)

    for place, row in read_table(file, reading.codec, header, tell):
        if isinstance(row, dict):
            reading.place = str(place)
            row = {_usual(name): cell for name, cell in row.items() if cell.strip() or name.lower() not in _LEFT_EMPTY}
            for name in (name for name in row if name.lower() in ENTITY_KEYS):
                reading.note(
                    f'rows whose "{name}" is no list of entities', not row[name].lstrip().startswith(("[", "{"))
                )
        yield place, row
