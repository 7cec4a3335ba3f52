"""A vocabulary's file as pairs of an id and a name: a table, a workbook, a list of names, or an ontology in OBO."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from ...files.file import File, Place
from ...files.tables import find_header, read_table
from ...model.errors import BartNerError, warn
from ..spellings import plain_words, split_legal_form

Entry = tuple[str, str]
Row = tuple[object, Sequence[str]]  # its place and its cells

MAX_NAME_CHARACTERS = 1000
# A heading is known by its last word, as in "Company ID" and "DiseaseName". Earlier ones are preferred.
_IDS = ("id", "code", "identifier", "cui", "key", "lei", "isin", "ticker", "sku", "uri", "iri", "number", "no", "nr")
_NAMES = ("name", "term", "label", "title", "display", "description", "text", "str")
_SYNONYMS = re.compile(
    r"synonym|alias|abbrev|acronym|variant|spelling|nickname|known as|\baka\b"
    r"|\b(alt\w*|other|short|former|previous|common|official|brand|trade|trading|hidden) ?(name|label|term|title)"
)
_OF_OTHERS = re.compile(r"\b(alt\w*|parent|other|tree|zip|post\w*|\w*phone|fax)\b")
_HALVES = re.compile(r"(first|given) ?name"), re.compile(r"(last|family|sur) ?name")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")  # not that of 1,2-dichloroethane
_OBO = re.compile(r"^(format-version:|\[Term\]\s*$)", re.MULTILINE)
_OBO_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_HEADER_WITHIN_ROWS = 20
_UTF8 = "utf-8"
_NEEDS_HEADER = "a table of names needs a header, such as id,name or id,name,synonyms"


class _Columns(NamedTuple):
    """A `name` may be in two, as a first and a last one."""

    id: int | None
    name: list[int]
    synonyms: list[int]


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
        return _of_table(["name"], names[bool(names) and _is_of_names(names[0][1][0]) :])
    for number, (_, cells) in enumerate(islice(rows, _HEADER_WITHIN_ROWS)):
        if len(filled[number]) > 1 and _columns(cells):
            return _of_table(cells, rows[number + 1 :])
    raise BartNerError(f"{rows[0][0]}: {_NEEDS_HEADER}")


def _heading(cell: str) -> str:
    return " ".join(plain_words(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)))


def _is_of_names(cell: str) -> bool:
    return len(words := _heading(cell).split()) in (1, 2) and words[-1].removesuffix("s") in _NAMES[:3]


def _is_legal_form(text: str) -> bool:
    return not split_legal_form(["", *plain_words(text)])[0][1:]


def _columns(header: Sequence[str]) -> _Columns | None:
    """None unless these cells are a header, which "Acme Title, Inc." is not."""
    headings = {at: _heading(cell) for at, cell in enumerate(header) if 0 < len(cell.split()) <= 4}
    if len(header) == 2 and 2 < len(header[1]) <= 5 and _is_legal_form(header[1]):
        return None
    synonyms = [at for at, heading in headings.items() if _SYNONYMS.search(heading)]
    halves = [at for half in _HALVES for at, heading in headings.items() if half.fullmatch(heading)]
    own = {at: heading for at, heading in headings.items() if at not in synonyms and not _OF_OTHERS.search(heading)}

    def column(kinds: Sequence[str]) -> int | None:
        words = {at: heading.split(" ") for at, heading in own.items()}
        ranks = {at: (kinds.index(each[-1]), len(each)) for at, each in words.items() if each[-1] in kinds}
        return min(ranks, key=ranks.__getitem__, default=None)

    id, name = column(_IDS), column(_NAMES)
    if len(halves) == 2:
        return _Columns(id, halves, synonyms)
    if name is None and (id is not None or synonyms):  # as in id,company, or in id,country,official name
        full = [at for at in synonyms if headings[at] in ("official name", "common name")]
        name = next((at for at in [*full, *own, *synonyms] if at != id), None)
    return None if name is None else _Columns(id, [name], synonyms)


def _of_table(header: Sequence[str], rows: Iterable[Row]) -> Iterator[Entry]:
    id_at, name_at, synonyms_at = _columns(header) or _Columns(None, [0], [])
    if unread := [each for at, each in enumerate(header) if _is_of_names(each) and at not in name_at + synonyms_at]:
        warn(f"the column {unread[0]} is not read; if it has more names, add `synonyms` to its heading")
    is_list = {at: _heading(header[at]).endswith(("s", "aka")) for at in synonyms_at}
    lists: list[tuple[str, str, bool]] = []
    for place, cells in rows:
        cells = [*cells, *[""] * (len(header) - len(cells))]
        name = " ".join(" ".join([cells[at] for at in name_at]).split())
        id = name if id_at is None else " ".join(cells[id_at].split())
        own = [(id, cells[at], is_list[at]) for at in synonyms_at if cells[at].strip()]
        if not id and (name or own):
            raise BartNerError(f"{place}: the column {header[name_at[0] if id_at is None else id_at]} is empty")
        if name and name_at[0] not in synonyms_at:
            if len(name) > MAX_NAME_CHARACTERS:
                raise BartNerError(f"{place}: a name may have at most {MAX_NAME_CHARACTERS:,} characters")
            yield id, name
        lists += own
    # "Hepatitis, Viral" is one synonym, unless its heading is a plural and the table has no other way to list them.
    has_marks = any(re.search(r"[|;\n]", synonyms) for _, synonyms, _ in lists)
    for id, synonyms, is_plural in lists:
        parts = _COMMA.split(synonyms) if is_plural and not has_marks else re.split(r"[|;\n]", synonyms)
        for at, part in enumerate(parts):
            is_rest = at and not has_marks and _is_legal_form(part)  # of "Acme, Inc."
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
