"""A web page with its text and its plain formatting, and nothing that runs, loads or hides."""

import re
from html import escape

from selectolax.lexbor import LexborNode

from ..documents.html import parse_page
from . import Editor

_INLINE = [
    "a",
    "abbr",
    "b",
    "bdi",
    "big",
    "button",
    "cite",
    "code",
    "del",
    "dfn",
    "em",
    "font",
    "i",
    "ins",
    "kbd",
    "label",
    "mark",
    "q",
    "rp",
    "rt",
    "ruby",
    "s",
    "samp",
    "small",
    "span",
    "strike",
    "strong",
    "sub",
    "sup",
    "time",
    "tt",
    "u",
    "var",
]
_BLOCKS = [
    "address",
    "article",
    "aside",
    "blockquote",
    "body",
    "br",
    "caption",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "fieldset",
    "figcaption",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "legend",
    "li",
    "main",
    "nav",
    "ol",
    "option",
    "p",
    "pre",
    "section",
    "select",
    "summary",
    "table",
    "tbody",
    "textarea",
    "tfoot",
    "thead",
    "tr",
    "ul",
]
_CELLS, _EMPTY = ("td", "th"), ("br", "hr")
_LEFT_OUT = {"script": "scripts", "style": "style sheets", "-comment": "comments"}
_LEFT_OUT |= dict.fromkeys(("img", "svg", "canvas", "picture"), "images")
_LEFT_OUT |= dict.fromkeys(
    ("iframe", "frame", "object", "embed", "audio", "video", "template", "noscript"), "embedded content"
)
_LAYOUT = [
    "align",
    "bgcolor",
    "border",
    "cellpadding",
    "cellspacing",
    "color",
    "colspan",
    "dir",
    "height",
    "rowspan",
    "size",
    "start",
    "valign",
    "width",
]
_SETTING = r"#[\da-f]{3,6}|-?\d{0,4}\.?\d{1,2}(?:%|p[xt]|r?em)?|rgba?\([\d\s,.]{5,20}\)|" + "|".join(
    [
        "auto",
        "black",
        "block",
        "blue",
        "bold",
        "bottom",
        "center",
        "collapse",
        "gray",
        "green",
        "hidden",
        "inline",
        "italic",
        "justify",
        "left",
        "line-through",
        "ltr",
        "middle",
        "none",
        "normal",
        "nowrap",
        "pre",
        "pre-wrap",
        "red",
        "right",
        "rtl",
        "solid",
        "top",
        "underline",
        "white",
        "yellow",
    ]
)
_DECLARATION = re.compile(
    r"(?i)\s*(?:color|display|visibility|(?:max-|min-)?(?:width|height)|white-space|line-height|vertical-align|font-(?:size|style|weight)"
    r"|text-(?:align|decoration)|background(?:-color)?|(?:margin|padding|border)(?:-(?:top|right|bottom|left|collapse))?)"
    rf"\s*:(?:\s*(?:{_SETTING})(?![\w.])){{1,4}}\s*"
)


def copy(data: bytes, editor: Editor, *, is_utf8: bool = False) -> bytes:
    page, writer = parse_page(data, is_utf8=is_utf8), _Writer(editor)
    editor.left_out += [what for tag, what in _LEFT_OUT.items() if tag[0] != "-" and page.css_first(f"head {tag}")]
    title = page.css_first("head > title")
    writer.add('<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>', title.text() if title else "")
    writer.add("</title></head>", "\n\n", is_shown=False)
    if page.body:
        writer.element(page.body)
    runs = zip(writer.pieces, editor.change_runs([text for _, text, _ in writer.pieces]), strict=True)
    body = "".join(markup + escape(text, quote=False) * is_shown for (markup, _, is_shown), text in runs)
    return f"{body}</html>\n".encode(errors="replace")


class _Writer:
    """Each piece is markup and the text after it. Text that is not shown only keeps lines and cells apart."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.pieces: list[tuple[str, str, bool]] = []

    def add(self, markup: str, text: str = "", *, is_shown: bool = True) -> None:
        self.pieces.append((markup, text, is_shown))

    def element(self, node: LexborNode, *, keeps_spaces: bool = False, in_cell: bool = False) -> None:
        tag = node.tag or ""
        if tag == "-text":
            text = node.text_content or ""
            is_layout = node.parent and node.parent.tag in ("table", "thead", "tbody", "tfoot", "tr")
            self.add("", "" if is_layout else text if keeps_spaces else re.sub(r"[ \t\r\n\f]+", " ", text))
        elif tag in _LEFT_OUT:
            self.editor.left_out.append(_LEFT_OUT[tag])
        elif tag == "input":
            own = node.attributes
            value = "" if own.get("type") in ("hidden", "password") else own.get("value") or ""
            self.add(f'<input value="{escape(self.editor.change(own.get("name") or own.get("type") or "", value))}">')
        else:
            is_known = tag in (*_INLINE, *_BLOCKS, *_CELLS)
            gap = "" if tag not in _BLOCKS else " " if in_cell and tag in ("p", "div") else "\n"
            self.add(
                f"<{tag}{self._attributes(node)}>" if is_known else "", gap * (tag in ("br", "table")), is_shown=False
            )
            for child in node.iter(include_text=True):
                is_in_cell = tag in _CELLS or (in_cell and tag != "table")
                self.element(child, keeps_spaces=keeps_spaces or tag in ("pre", "textarea"), in_cell=is_in_cell)
            if tag not in _EMPTY:
                has_next = tag in _CELLS and any(each.tag in _CELLS for each in _following(node))
                self.add(
                    f"</{tag}>" + "\n" * bool(gap and not keeps_spaces) if is_known else "",
                    "\t" if has_next else gap,
                    is_shown=False,
                )

    def _attributes(self, node: LexborNode) -> str:
        own = {name: value or "" for name, value in node.attributes.items()}
        kept = {name: value for name, value in own.items() if name in _LAYOUT and re.fullmatch(_SETTING, value, re.I)}
        kept |= {"hidden": ""} if "hidden" in own else {}
        if style := ";".join(filter(_DECLARATION.fullmatch, own.get("style", "").split(";"))):
            kept["style"] = style
        if "title" in own:
            kept["title"] = self.editor.change("", own["title"])
        if re.match(r"https?://", link := own.get("href", "")) and self.editor.change("", link) == link:
            kept["href"] = link
        return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())


def _following(node: LexborNode) -> list[LexborNode]:
    """The next two nodes, since white space may stand between cells."""
    return [each for each in (node.next, node.next and node.next.next) if each]
