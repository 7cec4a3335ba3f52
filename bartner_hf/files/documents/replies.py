"""Tells a message's new text from what it quotes or forwards, and from what a program put under it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...model.entities import Part

_FORWARDED = re.compile(
    r"(-+ ?|Begin |Anfang der |Début du |Inicio del )(forwarded|weitergeleitete|message (transféré|réexpédié)"
    r"|mensaje reenviado|mensagem encaminhada|messaggio inoltrato|doorgestuurd)\b.{0,40}[-:]",
    re.I,
)
_DIVIDER = re.compile(r"-{3,} ?\w[\w '’]{5,40}-{3,}|[_-]{10,}")  # -----Original Message-----, in any language
_HEADER = re.compile(r"\*?[^\W\d][\w-]{0,11}( \w+)? ?[:：]\*? ?\S")
_SENDER = re.compile(r"\*?(From|Von|De|Da|Van|Från|Fra|Od|От|发件人|差出人) ?[:：]", re.I)
_PASTED_HEADER = re.compile(r"(From|Reply-To|To|Cc|Date|Sent|Subject):.*\n", re.I)
_WROTE = re.compile(r"\b(wrote|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał)\b.{0,100}:$")
_DEVICE = re.compile(
    r"(Sent (from|via|with) (my |the )?|Get Outlook for |Von meinem |Gesendet (von|mit) |Envoyé (de|depuis) m"
    r"|Enviado d(esde|o) m|Inviato da |Verzonden (met|vanaf) |Skickat från ).{0,60}"
)


def reply_parts(text: str) -> Iterator[tuple[str, str]]:
    """The text in stretches, each named body, signature, footer, quoted or forwarded."""
    lines = text.split("\n")
    for name, group in groupby(zip(_names([line.strip() for line in lines]), lines, strict=True), lambda each: each[0]):
        yield name, "\n".join(line for _, line in group)


def _names(lines: Sequence[str]) -> Iterator[str]:
    own = name = "body"  # `own` is the name of lines with no ">", which come back after an answer between quotations
    for index, line in enumerate(lines):
        ahead = [each for each in lines[index + 1 : index + 6] if each]
        if _FORWARDED.fullmatch(line):
            own = "forwarded"
        elif own in ("quoted", "forwarded"):
            pass
        elif _begins_headers([line, *ahead]) or (_DIVIDER.fullmatch(line) and _begins_headers(ahead)):
            own = "quoted"
        elif count := _attribution(line, ahead):
            if any(each.startswith(">") for each in ahead[count - 1 : count]):
                yield (name := "quoted")
                continue
            own = "quoted"
        elif line == "--":
            own = "signature"
        if line.startswith(">") and own != "forwarded":
            name = "quoted"
        elif own in ("body", "signature") and _DEVICE.fullmatch(line):
            name = "footer"
        elif line and not (name == "quoted" and line.endswith(":") and ahead[:1] and ahead[0].startswith(">")):
            name = own
        yield name


def _begins_headers(lines: Sequence[str]) -> bool:
    """Outlook quotes with no marks, under a copy of the message's headers."""
    return len(lines) > 2 and bool(_SENDER.match(lines[0])) and all(map(_HEADER.match, lines[1:3]))


def _attribution(line: str, ahead: Sequence[str]) -> int:
    """How many lines "On 3 May 2025, Anna wrote:" takes if it begins here, or else 0."""
    if line.startswith(">") or len(line) > 300 or not re.search(r"\d\d", line):
        return 0
    is_before_quote = bool(ahead) and ahead[0].startswith(">") and line.endswith(":") and "@" in line
    if is_before_quote or _WROTE.search(line):
        return 1
    return 2 * bool(
        ahead and re.search(r"\d:\d\d", line) and line[-1] != "." and _WROTE.search(f"{line} {ahead[0][:200]}")
    )


def pasted_parts(text: str) -> tuple[Part, ...]:
    """Those of a message that was copied as plain text, with or without its headers. Other text has none."""
    parts, start = [], 0
    has_headers = re.match(r"(?i)from:.*(@|\n(.*\n){0,4}subject:)", text)
    while has_headers and (header := _PASTED_HEADER.match(text, start)):
        parts.append(Part(start, start := header.end(), part=header[1].lower().replace("sent", "date")))
    is_message = bool(parts)
    for name, stretch in reply_parts(text[start:]):
        is_message |= name in ("footer", "forwarded") or (name == "quoted" and bool(re.search("@|wrote:", stretch)))
        parts.append(Part(start, start + len(stretch), part=name))
        start += len(stretch) + 1
    return tuple(parts) if is_message else ()
