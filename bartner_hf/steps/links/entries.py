"""A vocabulary's file as pairs of an id and a name: a table, a workbook, a list of names, or an ontology in OBO."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from ...files.file import File, Place
from ...files.tables import find_header, read_table
from ...model.errors import BartNerError, warn
from ..spellings import plain_words, split_legal_form

Entry = tuple[str, str]
Row = tuple[object, Sequence[str]]  # its place and its cells

MAX_NAME_CHARACTERS = 1000
# A heading is known by its last word, as in "Company ID" and "DiseaseName". Earlier ones are preferred.
_IDS = ("id", "code", "identifier", "cui", "key", "lei", "isin", "ticker", "sku", "number", "no", "nr")
_NAMES = ("name", "term", "label", "title", "display", "description", "text", "str")
_SYNONYMS = re.compile(r"synonym|alias|abbrev|acronym|variant|spelling|known as|\baka\b|\b(alt\w*|other|short) name")
_OF_OTHERS = re.compile(r"\b(alt\w*|parent|other|tree)\b")
_OBO = re.compile(r"^(format-version:|\[Term\]\s*$)", re.MULTILINE)
_OBO_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_HEADER_WITHIN_ROWS = 20
_UTF8 = "utf-8"
_NEEDS_HEADER = "a table of names needs a header, such as id,name or id,name,synonyms"


def read_entries(file: File) -> Iterator[Entry]:
    """An id's first name is its own. In a file without ids, a name is its own id."""
    if file.first_bytes().startswith(b"PK\x03\x04"):
        from ...files.documents.excel import sheet_rows

        for sheet, rows in groupby(sheet_rows(file), lambda row: row[0]):
            yield from _of_rows([(f"{file.name}: {sheet}, row {number}", cells) for _, number, cells in rows])
        return
    if fault := next((each for each in file.lines_and_faults(_UTF8) if not isinstance(each[1], str)), None):
        raise BartNerError(f"{file.name}:{fault[0]}: not a line of UTF-8 text; save the file as CSV UTF-8 or as XLSX")
    if _OBO.search(head := file.head(_UTF8)):
        yield from _of_obo(file)
    elif head.startswith(("{", "[{", '["', "[\n", "<")):
        raise BartNerError(f"{file.name}: a vocabulary is a table (CSV, TSV, XLSX), a list of names or OBO")
    else:
        yield from _of_text(file)


def _of_text(file: File) -> Iterator[Entry]:
    if header := find_header(file, _UTF8, lambda cells: sum(map(bool, cells)) > 1 and _columns(cells)):
        records = read_table(file, _UTF8, header, lambda what, place: warn(f"{place}: {what}"))
        return _of_table(header.names, (_cells(*each) for each in records))
    lines = [(Place(file.name, number), own) for number, line in file.lines(_UTF8) if (own := line.strip(" \t,;"))]
    # "Acme, Inc." is one name, but lines that all have a tab, or a comma with no space after it, are rows.
    if len(lines) > 1 and any(all(re.search(f"{mark}(?! )", line) for _, line in lines) for mark in "\t,;"):
        raise BartNerError(f"{lines[0][0]}: {_NEEDS_HEADER}")
    return _of_rows([(place, [re.sub(r'^"(.*)"$', r"\1", line).replace('""', '"')]) for place, line in lines])


def _cells(place: Place, record: dict[str, str] | BartNerError) -> Row:
    if isinstance(record, BartNerError):
        raise BartNerError(f"{place}: {record}")
    return place, list(record.values())


def _of_rows(rows: Sequence[Row]) -> Iterator[Entry]:
    """Rows of one cell each are a list, whose first may be a heading."""
    filled = [[cell for cell in cells if cell.strip()] for _, cells in rows]
    if all(len(cells) <= 1 for cells in filled):
        names = [(place, cells) for (place, _), cells in zip(rows, filled, strict=True) if cells]
        has_heading = names and _heading(names[0][1][0]).rpartition(" ")[2].removesuffix("s") in _NAMES[:3]
        return _of_table(["name"], names[bool(has_heading) :])
    for number, (_, cells) in enumerate(islice(rows, _HEADER_WITHIN_ROWS)):
        if len(filled[number]) > 1 and _columns(cells):
            return _of_table(cells, rows[number + 1 :])
    raise BartNerError(f"{rows[0][0]}: {_NEEDS_HEADER}")


def _heading(cell: str) -> str:
    return " ".join(plain_words(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)))


def _columns(header: Sequence[str]) -> tuple[int | None, int, list[int]] | None:
    """Those of the id, the name and the synonyms, if these cells are a header."""
    headings = {at: _heading(cell) for at, cell in enumerate(header) if 0 < len(cell.split()) <= 4}
    synonyms = [at for at, heading in headings.items() if _SYNONYMS.search(heading)]
    own = {at: heading for at, heading in headings.items() if at not in synonyms and not _OF_OTHERS.search(heading)}

    def column(kinds: Sequence[str]) -> int | None:
        lasts = {at: heading.rpartition(" ")[2] for at, heading in own.items()}
        return min((at for at in own if lasts[at] in kinds), key=lambda at: kinds.index(lasts[at]), default=None)

    id, name = column(_IDS), column(_NAMES)
    if name is None and (id is not None or synonyms):  # as in id,company
        name = next((at for at in [*own, *synonyms] if at != id), None)
    return None if name is None else (id, name, synonyms)


def _of_table(header: Sequence[str], rows: Iterable[Row]) -> Iterator[Entry]:
    id_at, name_at, synonyms_at = _columns(header) or (None, 0, [])
    lists: list[Entry] = []
    for place, cells in rows:
        cell = dict(enumerate(" ".join(each.split()) for each in cells))
        name = cell.get(name_at, "")
        id = name if id_at is None else cell.get(id_at, "")
        own = [(id, cells[at]) for at in synonyms_at if cell.get(at)]
        if not id and (name or own):
            raise BartNerError(f"{place}: the column {header[name_at if id_at is None else id_at]} is empty")
        if name and name_at not in synonyms_at:
            if len(name) > MAX_NAME_CHARACTERS:
                raise BartNerError(f"{place}: a name may have at most {MAX_NAME_CHARACTERS:,} characters")
            yield id, name
        lists += own
    # "Hepatitis, Viral" is one synonym, unless the table has no other way to list them.
    by_commas = not any(re.search(r"[|;\n]", synonyms) for _, synonyms in lists)
    for id, synonyms in lists:
        for part in re.split("," if by_commas else r"[|;\n]", synonyms):
            is_rest = by_commas and part != synonyms and not split_legal_form(["", *plain_words(part)])[0][1:]  # Inc.
            if (synonym := " ".join(part.strip("[]'\" ").split())) and not is_rest:
                yield id, synonym[:MAX_NAME_CHARACTERS]


def _of_obo(file: File) -> Iterator[Entry]:
    """Terms that are not obsolete, with all but their broad synonyms, which name something else."""
    from obonet.read import get_sections

    lines = (line.strip() for _, line in file.lines(_UTF8))
    parted = (each for line in lines for each in (("", line) if line.startswith("[") else (line,) if line else ()))
    try:  # to the library, a stanza is what lies between blank lines, and a file must have a header
        terms = {term["id"]: term for term in get_sections(chain(["remark: -"], parted))[1]}
    except BartNerError:
        raise
    except (ValueError, KeyError) as error:
        raise BartNerError(f"{file.name}: not valid OBO: {' '.join(str(error).split())[:200]}") from error
    for id, term in terms.items():
        if term.get("is_obsolete") == "true":
            continue
        found = filter(None, map(_OBO_SYNONYM.match, term.get("synonym", ())))
        names = [term.get("name"), *(each[1] for each in found if each[2] != "BROAD")]
        yield from ((id, re.sub(r"\\(.)", r"\1", name)[:MAX_NAME_CHARACTERS]) for name in names if name)
