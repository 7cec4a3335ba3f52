"""Values that their header gives away: a column, a key of JSON or of a log, a line of a form."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from .dates import OLDEST
from .numbers import NUMBERS, digits_in
from .online import is_code_or_mask, is_made_up
from .people import name_end, names_nobody
from .words import Finding, ending, folded, kinds_by, listed, person_hints, words_of

_FIELD = regex.compile(
    r"""(?<=(?P<key>[\p{L}\d_][\p{L}\d_ .'/º°-]{0,40}))(?<=\p{L}[\d.]?)["']? ?(?P<sign>=>"""
    r"""|[:=](?![:=/])|\t|>(?<=<[\w:]+>))[ \t]{0,20}\[?"""
    r"""(?=(?P<q>")(?P<it>[^"\n]{0,300})"|(?P<q>')(?P<it>[^'\n]{0,300})'|(?P<it>[^\n\r\t|"]{1,200}))"""
)
_NEXT_FIELD = regex.compile(
    r"[,;&]? ?(?<=[ ,;&])[\w.º-]+[:=]|  |[;<}]|(?<=\d|\p{Ll}{5})\. \p{Lu}\p{Ll}* (?!de|la)\p{Ll}"
)
_CELL = regex.compile(r"[^\t|]+|(?<=^|[\t|])(?=[\t|])")
_CSV_CELL = regex.compile(r'(?<=^|[,;])(?:"[^"]*"|[^,;]*)')
_CSV_HEADER = regex.compile(r"\w[\w ]{0,30}(?:[,;]\w[\w ]{0,30})+")
_TRAILING = {"number", "no", "nr", "num", "line", "value", "s"}
_OF = {"of", "de", "del", "du", "des", "do", "da", "di", "y", "und", "et"}


@lru_cache(maxsize=10_000)
def kind_of_header(header: str) -> tuple[str | None, bool]:
    """The kind that a header such as `billingPhone2` names, and whether it leaves no doubt."""
    words = [word for word in words_of(regex.sub(r"(?<=\p{Ll})(?=\p{Lu}|\d)", " ", header)) if not word.isdigit()]
    cues, hints = kinds_by("cues"), kinds_by("hints")
    if (whole := folded(header.strip())) in cues:
        return cues[whole], whole not in ("id", "name")
    is_numbered = False
    while len(words) > 1 and not ending(words, cues) and words[-1] in _TRAILING | listed("numbering"):
        is_numbered |= words.pop() in listed("numbering")
    cue = ending(words, cues)
    if cue in ("name", "id", "address") and len(words) > 1:  # it is the word before that says of what
        kind = cues.get(words[-2]) or hints.get(words[-2])
        if cue == "address":
            return None if words[-2] in ("memory", "base", "web", "server") else "ADDRESS", True
        if cue == "id":
            return ("ID", True) if kind else (None, False)
        kind = "PERSON" if words[-2] in person_hints() else kind
        is_named = kind in ("PERSON", "LOCATION", "ADDRESS", "INSTITUTION", "USERNAME")
        is_person = words[-2] in listed("roles", "kin", "grammar") or words[-2] in ("s", "account")
        is_thing = words[-2] in (
            "service",
            "system",
            "team",
            "unit",
            "department",
            "section",
            "room",
            "lab",
            "bot",
            "state",
        )
        return kind if is_named else "PERSON" if is_person and not is_thing else None, True
    if cue:
        return cues[cue], True
    for size in (1, 2):  # "nombre del paciente"
        if (kind := cues.get(" ".join(words[:size]))) and _OF.intersection(words[size : size + 1]):
            is_thing = kind == "PERSON" and words[-1] not in listed("roles", "kin") and words[-1] not in hints
            return None if is_thing else kind, True
    if words and regex.search(r"\w{3}(?:nummer|nr)$", words[-1]):
        return "ID", True
    kind = hints.get(ending(words, hints) or "")
    if is_numbered and kind:
        return kind if kind in NUMBERS else "ID", True
    return "PERSON" if ending(words, person_hints()) else None if words == ["text"] else kind, False


def kind_of_cell(header: str, value: str) -> str | None:
    """The kind of a whole value, if it has the shape of what its header names."""
    kind, is_sure = kind_of_header(header)
    value, size = value.strip(), len(value.split())
    if (
        not kind
        or not regex.search(r"\w", value)
        or folded(value) in _BLANKS
        or size > (20 if kind == "ADDRESS" else 8)
    ):
        return None
    if kind == "PERSON":
        if "@" in value or digits_in(value) or names_nobody(value) and not is_sure:
            return None
        is_capitalised = name_end(plain := value.replace(",", ""), 0) == len(plain)
        is_name = (
            folded(header) == "name" and size <= 4 and not regex.search(r"[_/]|\.\w{2}|^\p{Ll}+-[\p{Ll}-]+$", value)
        )
        return kind if is_sure or is_name or (is_capitalised and size > 1) else None
    if kind == "AGE":
        return kind if (age := regex.match(r"\d{2,3}\b", value)) and OLDEST < int(age[0]) < 125 else None
    if kind == "DATE":
        return kind if digits_in(value) > 4 and size < 5 and not regex.search(r"\p{L}{3}", value) else None
    if kind in (*NUMBERS, "IP_ADDRESS"):
        is_amount = regex.fullmatch(r"\d{1,5}[.,]\d{1,2}", value)
        is_code = digits_in(value) and not is_amount and not regex.search(r"(?:^| )\p{L}\p{Ll}{2,}\b(?![-_])", value)
        return kind if is_code and (is_sure or digits_in(value) > 4) else None
    if kind in ("USERNAME", "SECRET"):
        return (
            kind
            if (is_sure and (size == 1 or kind == "SECRET"))
            or (size == 1 and (kind == "USERNAME" or (is_made_up(value) and not value.isalpha())))
            else None
        )
    if kind in ("EMAIL_ADDRESS", "URL"):
        return kind if size == 1 and regex.search(r"\w[.@]\w", value) else None
    return kind


_BLANKS = ("n/a", "na", "none", "null", "nan", "unknown", "true", "false", "yes", "no")


def find_fields(text: str) -> Iterator[Finding]:
    for each in _FIELD.finditer(text):
        key = regex.split(r"(?<=\w{3})\. | {2}|\d ", each["key"])[-1]
        if each["sign"] == "=":
            key = key.rpartition(" ")[2]
        kind, is_sure = kind_of_header(key)
        is_form_row = each["sign"] != "\t" or _is_row_of_a_form(text, each)
        if kind and is_form_row:
            start, value = each.start("it"), each["it"]
            if each["sign"] == ">":
                value = value.partition("<")[0]
            elif not each["q"]:
                value = _own_part(value, kind, is_sure or folded(key) == "name", each["sign"])
            if kind_of_cell(key, value) and (kind not in ("USERNAME", "SECRET") or _is_credential(each, value)):
                yield Finding(start, start + len(value), kind)
    yield from _columns(text)
    yield from _csv_columns(text)


def _is_row_of_a_form(text: str, field: regex.Match[str]) -> bool:
    """Two cells, of which the second is no header too."""
    is_first = field.start("key") == 0 or text[field.start("key") - 1] == "\n"
    is_header = kind_of_header(field["it"])[0] or (field["it"].islower() and field["key"].islower())
    return is_first and not text.startswith("\t", field.end("it")) and not is_header


def _is_credential(field: regex.Match[str], value: str) -> bool:
    """Not "User: can you help" or "password: incorrect"."""
    if is_code_or_mask(value):
        return False
    is_alone = field["sign"] != ":" or field["q"] or len(_NEXT_FIELD.split(field["it"])[0].split()) == 1
    is_sure = kind_of_header(field["key"])[1]
    is_plain = folded(value) in listed("verdicts", "grammar", "roles") and not (
        is_sure and folded(value) in ("admin", "root")
    )
    return is_made_up(value) or (
        not is_plain
        and (is_sure or (is_alone and value.islower()))
        and (is_alone or folded(value) not in kinds_by("cues"))
    )


def _own_part(rest: str, kind: str, is_sure: bool, sign: str) -> str:
    """As much of the rest of a line as belongs to the field."""
    if kind in ("USERNAME", "SECRET", "EMAIL_ADDRESS", "URL"):
        return regex.split(r"\s|&\w+=|[,;]\w+=", rest)[0].rstrip(".,;)}")
    value = _NEXT_FIELD.split(rest)[0].rstrip(" .,")
    if kind == "ADDRESS":
        is_code = regex.match(r"[A-Z\d -]{4,10}(?=[,.)]| \p{Ll}|$)", value)
        return (
            is_code[0]
            if is_code and digits_in(is_code[0]) > 3
            else value
            if digits_in(value) or value[:1].isupper()
            else ""
        )
    if kind not in ("PERSON", "LOCATION", "INSTITUTION"):
        return regex.match(r"[\w()+./-]*(?: [\d()-]+\b(?![.,]\d))*", value)[0].rstrip(".)")
    if is_sure and len(value.split()) <= 4 and listed("grammar").isdisjoint(set(words_of(value)) - listed("particles")):
        return regex.split(r",? ?[(\d]", value)[0] if kind == "PERSON" else value
    end = name_end(value, 0)
    if end and value.startswith(", ", end) and (further := name_end(value, end + 2)) > end + 2:
        end = further
    is_speech = (
        not is_sure and regex.match(r" \p{Ll}|[!?']", value, pos=end) and sign == ":"
    )  # "Agent: Good Morning to you"
    return "" if is_speech else value[:end]


def _columns(text: str) -> Iterator[Finding]:
    """The cells of a table whose columns are set apart by tabs or bars."""
    headers: list[str] = []
    for line in regex.finditer(r"[^\r\n]+", text) if "\t" in text or "|" in text else ():
        cells = list(_CELL.finditer(line[0]))
        if len(cells) < 2 or len(cells) > len(headers) or (len(cells) < len(headers) and "\t" not in line[0]):
            headers = [cell[0].strip() for cell in cells] if len(cells) > 1 and not digits_in(line[0]) > 2 else []
            continue
        if len(cells) == 2 and (cells[0][0].strip().endswith(":") or kind_of_header(cells[0][0])[1]):
            headers = []  # it is a form, with its headers on the left
        for header, cell in zip(headers, cells, strict=False):
            if len(header) < 40 and (kind := kind_of_cell(header, cell[0])):
                start = line.start() + cell.end() - len(cell[0].lstrip())
                yield Finding(start, start + len(cell[0].strip()), kind)


def _csv_columns(text: str) -> Iterator[Finding]:
    """The same for CSV inside a text, such as an attachment."""
    headers: list[str] = []
    for line in regex.finditer(r"[^\r\n]+", text):
        cells = list(_CSV_CELL.finditer(line[0]))
        if len(cells) != len(headers):
            is_header = _CSV_HEADER.fullmatch(line[0]) and any(kind_of_header(cell[0])[1] for cell in cells)
            headers = [cell[0] for cell in cells] if is_header else []
            continue
        for header, cell in zip(headers, cells, strict=True):
            if kind := kind_of_cell(header, value := cell[0].strip(' "')):
                start = line.start() + cell.start() + cell[0].index(value)
                yield Finding(start, start + len(value), kind)
