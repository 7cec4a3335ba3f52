"""A text as a person would read it, with the way back to the characters that were written."""

import html
import json
import unicodedata
from bisect import bisect_right
from urllib.parse import unquote

import regex

from ...files.copies import SEAM

_ESCAPE = regex.compile(
    r"(?P<code>\\{1,4}u[dD][89abAB]\p{AHex}{2}\\{1,4}u[dD][c-fC-F]\p{AHex}{2}|\\{1,4}u\p{AHex}{4})"
    # In C:\Users\tom and CORP\nancy, a backslash escapes nothing.
    r"""|(?P<code>\\{1,4}["/]|\\{1,2}[nrt](?<!\b[A-Za-z]:\\[^\s"]{0,200}|\b[A-Z]{2,15}\\{1,2}.(?=[a-z])))"""
    r"|(?P<percent>%[2-7]\p{AHex}(?<=[=/?&][^\s]{0,500})|%[C-Fc-f]\p{AHex}(?:%[89ABab]\p{AHex}){1,3})"
    r"|(?P<entity>&(?:#\d{1,7}|#[xX]\p{AHex}{1,6}|[A-Za-z]{2,8});)"
    r"|(?P<space>\+(?<=[?&][\w.-]{1,40}=[^\s&=]{1,200}\+)|[\p{Zs}--[ ]])"
    r"|(?P<space>_(?=\p{Lu}[\w-]{0,80}\.[a-z]{3,4}\b)(?<=(?:^|[\s\"'(])\p{Lu}\w{1,80}\p{Ll}_))"  # Anna_Berg_CV.pdf
    r"|(?P<dash>[\u2010-\u2012\u2212]|\u2013(?<=\d.)(?=\d))"
    rf"|(?P<unseen>[\xad\u200b\u2060\ufeff{SEAM}]+)"
    r"|(?P<wide>[\uff01-\uff5e\ufb00-\ufb06])",
    regex.V1,
)
_IN_A_NAME = regex.compile(r"(?P<space>[_.+-]|(?<=\p{Ll})(?=\p{Lu}|\d))|(?P<percent>(?:%\p{AHex}{2})+)")
_READERS = {
    "code": lambda code: json.loads('"' + regex.sub(r"\\+", r"\\", code) + '"').encode(errors="replace").decode(),
    "percent": unquote,
    "entity": lambda entity: html.unescape(entity).replace("\xa0", " "),
    "space": lambda _: " ",
    "dash": lambda _: "-",
    "unseen": lambda _: "",
    "wide": lambda character: unicodedata.normalize("NFKC", character),
}


class Unescaped:
    """`text` has the escapes of JSON, URLs and HTML resolved, and plain spaces, hyphens and digits."""

    def __init__(self, written: str, *, as_words: bool = False) -> None:
        """`as_words` is for a file's name, such as annaBerg-cv."""
        self._changes = [(0, 0, 0, 0)]  # the start and end in `text`, and then in what was written
        self.text: str = (_IN_A_NAME if as_words else _ESCAPE).sub(self._read, written)

    def _read(self, escape: regex.Match[str]) -> str:
        meaning = _READERS[escape.lastgroup or ""](escape[0])
        _, last_end, _, last_written = self._changes[-1]
        start = last_end + escape.start() - last_written
        self._changes.append((start, start + len(meaning), *escape.span()))
        return meaning

    def written(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `text` was written. It cuts no escape."""
        return self._written(start)[0], self._written(end - 1)[1]

    def _written(self, position: int) -> tuple[int, int]:
        _, end, written_start, written_end = self._changes[bisect_right(self._changes, position, key=_first) - 1]
        if position < end:
            return written_start, written_end
        return written_end + position - end, written_end + position - end + 1


def _first(change: tuple[int, ...]) -> int:
    return change[0]
