"""HTML as a reader sees it, with its lines and cells apart."""

import re
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...model.errors import BartNerError
from .content import LINE, PARAGRAPH, Content, settled, table_row

MAX_TAGS = 500_000
MAX_OPEN_TAGS = 3_000

_UNSEEN = re.compile("script|style|template|noscript|iframe|object|svg|canvas|audio|video|datalist|title|-comment")
_PARAGRAPHS = re.compile(r"p|h\d|table|[uod]l|blockquote|pre|hr|section|article|header|footer|nav|aside|form|figure")
_LINES = re.compile("div|li|d[dt]|address|center|(fig)?caption|legend|fieldset|main|summary|details|option|textarea")
_NESTING = re.compile(rb"(?i)<(/)?(?:div|span|[uod]l|blockquote|section|article|center|main|nav|aside)\b")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read(data: bytes, content: Content) -> None:
    page = parse_page(data)
    if title := page.css_first("head > title"):
        content.add(_SPACES.sub(" ", title.text()), part="title")
    content.add(_body(page, quote=""), part="body")


def message_text(markup: str) -> str:
    """The text of an e-mail's HTML form, with ">" before quoted lines, as its plain form would have."""
    return _body(parse_page(markup.encode(errors="replace"), is_utf8=True), quote="> ")


def parse_page(data: bytes, *, is_utf8: bool = False) -> LexborHTMLParser:
    if data.count(b"<") > MAX_TAGS:
        raise BartNerError(f"a page may have at most {MAX_TAGS:,} tags")
    # The parser looks through all open elements at each new block, so their number is checked beforehand.
    steps = (-1 if tag[1] else 1 for tag in _NESTING.finditer(data))
    if max(accumulate(steps, lambda depth, step: max(0, depth + step)), default=0) > MAX_OPEN_TAGS:
        raise BartNerError("its content is nested too deeply")
    return LexborHTMLParser(data, encoding=not is_utf8)


def _body(page: LexborHTMLParser, quote: str) -> str:
    return settled(_text(page.body, quote, False)) if page.body else ""


def _text(node: LexborNode, quote: str, keeps_spaces: bool) -> str:
    tag = node.tag or ""
    if tag == "-text":
        text = node.text_content or ""
        return text if keeps_spaces else _SPACES.sub(" ", text).replace("\xa0", " ")
    if _UNSEEN.fullmatch(tag):
        return ""
    attributes = node.attributes
    style = attributes.get("style") or ""
    if "hidden" in attributes or _HIDDEN.search(style):
        return ""
    if tag == "br":
        return "\n"
    if tag == "input":
        return "" if attributes.get("type") in ("hidden", "password") else f" {attributes.get('value') or ''} "
    pieces = []
    for child in node.iter(include_text=True):
        if tag != "tr" or child.tag in ("td", "th"):
            pieces.append(
                _text(child, quote, keeps_spaces or tag in ("pre", "textarea") or "white-space: pre" in style)
            )
            span = (child.attributes.get("colspan") or "") if tag == "tr" else ""
            pieces += [""] * (int(span) - 1) if span.isdecimal() and len(span) < 3 else []
    if tag == "tr":
        return table_row(pieces)
    text = "".join(pieces)
    if tag == "blockquote" and quote:
        text = quote + settled(text).replace("\n", f"\n{quote}")
    is_line = _LINES.fullmatch(tag) or (
        tag == "p" and "MsoNormal" in (attributes.get("class") or "")
    )  # Outlook's lines
    edge = LINE if is_line else PARAGRAPH if _PARAGRAPHS.fullmatch(tag) else ""
    return edge + text + edge
