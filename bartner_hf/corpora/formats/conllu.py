"""CoNLL-U, with the tags in an attribute of its MISC column, as in `SpaceAfter=No|name=B-LOC`.

A file whose tags have a column to themselves is read as any other columns.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from conllu import Token
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_comment_line, parse_line

from ...files.file import File
from ...files.folders import listed
from ...model.entities import Document, Span
from ...model.errors import BartNerError
from ..column_layout import holds_chunks
from ..reading import ReadState
from ..records import make_sentence
from ..tagging import UNNAMED_LABEL, decode_tags, notation_of, parse_bare_label, parse_tag

_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_ID = re.compile(r"\d+([-.]\d+)?")
_PARSERS = {name: DEFAULT_FIELD_PARSERS[name] for name in ("id", "misc")}  # a fault in the syntax columns is no matter
_NO_NAME = "MISC"  # the name for a tag that stands in the column without one
_ENTITY_NAMES = ("name", "ne", "ner", "nertag", "ner_tag", "namedentity", _NO_NAME.lower())


def fields_of(file: File, reading: ReadState) -> Sequence[str] | None:
    """The names of the columns, if the file is CoNLL-U or CoNLL-U Plus."""
    fields: Sequence[str] = DEFAULT_FIELDS
    for _, line in islice(file.lines(reading.codec), 200):
        if match := _COLUMNS.match(line := line.strip()):
            fields = match[1].lower().split()
        elif line and not line.startswith("#"):
            is_row = len(cells := _cells(line)) == len(fields) and _ID.fullmatch(cells[0])
            return fields if is_row and {"id", "form", "misc"} <= set(fields) else None
    return None


def matches(file: File, reading: ReadState) -> bool:
    if not (fields := fields_of(file, reading)):
        return False
    attributes = _attributes(file, fields, reading)
    return bool(attributes.keys() - {_NO_NAME}) and bool(_candidates(attributes, reading))


def read(file: File, reading: ReadState) -> Iterator[Document]:
    fields = fields_of(file, reading) or DEFAULT_FIELDS
    attributes = _attributes(file, fields, reading)
    chosen = {name: attributes[name] for name in _choose(attributes, file, reading)}
    notations = {name: notation_of(values) if _has_tags(values) else None for name, values in chosen.items()}
    document = None
    for block in file.blocks(reading.codec):
        comments = dict(pair for _, line in block if _is_comment(line) for pair in parse_comment_line(line))
        if "newdoc" in comments or "newdoc id" in comments:
            document = comments.get("newdoc id") or reading.next_document()
        if rows := [(f"{file.name}:{number}", line) for number, line in block if not _is_comment(line)]:
            position = reading.next_id()
            with reading.record(rows[0][0]):
                words, entities = _sentence(rows, fields, notations, reading)
                reading.place = rows[0][0]
                yield make_sentence(comments.get("sent_id") or position, words, entities, document=document)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _cells(line: str) -> list[str]:
    return [cell.strip(" ") or "_" for cell in line.strip().split("\t" if "\t" in line.strip() else None)]


def _token(line: str, fields: Sequence[str]) -> Token:
    if len(cells := _cells(line)) != len(fields):
        raise BartNerError(f"expected {len(fields)} columns but found {len(cells)}")
    try:
        token = parse_line("\t".join(re.sub("  +", " ", cell) for cell in cells), fields, _PARSERS)
    except (ParseException, ValueError):
        raise BartNerError("the ID is not of the form 7, 7-8 or 7.1") from None
    misc = (token["misc"] or {}).items()
    token["misc"] = dict((_NO_NAME, key) if value == "" and parse_tag(key) else (key, value) for key, value in misc)
    return token


def _attributes(file: File, fields: Sequence[str], reading: ReadState) -> dict[str, Counter[str]]:
    """The values that each attribute of MISC takes."""
    column = fields.index("misc")
    rows = (_cells(line) for _, line in file.lines(reading.codec) if not _is_comment(line))
    attributes: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, count in Counter(cells[column] for cells in rows if len(cells) == len(fields)).items():
        for name, value in _token(f"1\t{cell}", ("id", "misc"))["misc"].items():
            if value:
                attributes[name][value] += count
    return dict(attributes)


def _has_tags(values: Counter[str]) -> bool:
    notation = notation_of(values)
    outside = values["O"]
    tagged = sum(count for value, count in values.items() if parse_tag(value, notation))
    return 2 * (tagged - outside) >= values.total() - outside


def _candidates(attributes: dict[str, Counter[str]], reading: ReadState) -> list[str]:
    """The attributes that --columns names, or else those that may hold entities."""
    if reading.columns:
        return [name for name in attributes if name in reading.columns]
    return [
        name
        for name, values in attributes.items()
        if name.lower() in _ENTITY_NAMES
        or (
            _has_tags(values)
            and not holds_chunks(values)
            and any(label not in ("", UNNAMED_LABEL) for value in values for _, label in parse_tag(value) or ())
        )
    ]


def _choose(attributes: dict[str, Counter[str]], file: File, reading: ReadState) -> list[str]:
    names = _candidates(attributes, reading)
    if not names and not reading.keep_unannotated:
        found = f"it has the attributes {listed(attributes)}" if attributes else "it is empty"
        raise BartNerError(f"{file.name}: this CoNLL-U has no tags such as name=B-PER in its MISC column; {found}")
    if len(names) > 1 and not reading.columns:
        raise BartNerError(
            f"{file.name}: the entities could be in {listed(names)}; choose with --columns FORM,{names[0]}"
        )
    return names


def _sentence(
    rows: list[tuple[str, str]], fields: Sequence[str], notations: dict[str, str | None], reading: ReadState
) -> tuple[list[str], list[tuple[str, list[Span]]]]:
    """A row such as 2-3 or 7.1 is no word. If the tag is on the row 2-3, as Stanza puts it, it holds for both words."""
    tokens = []
    for reading.place, line in rows:
        tokens.append((reading.place, _token(line, fields)))
    word_rows = [(place, token) for place, token in tokens if not isinstance(token["id"], tuple)]
    ranges = {t["id"][0]: (place, t) for place, t in tokens if isinstance(t["id"], tuple) and t["id"][1] == "-"}
    entities = []
    for name, notation in notations.items():
        starts, tags, index = [], [], 0
        while index < len(word_rows):
            reading.place, token = word_rows[index]
            if name not in token["misc"] and token["id"] in ranges and name in ranges[token["id"]][1]["misc"]:
                reading.place, token = ranges[token["id"]]
            value = token["misc"].get(name) or "O"
            if (tag := parse_tag(value, notation) if notation else parse_bare_label(value, reading)) is None:
                raise BartNerError(f"{name} is {value[:30]!r}, not a tag such as B-PER or O")
            starts.append(index)
            tags.append(tag)
            index += token["id"][2] - token["id"][0] + 1 if isinstance(token["id"], tuple) else 1
        starts.append(len(word_rows))
        entities += [(label, [(starts[first], starts[stop])]) for label, first, stop in decode_tags(tags)]
    return [token["form"] for _, token in word_rows], entities
