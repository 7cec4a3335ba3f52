"""A Word file, as it reads with its tracked changes accepted."""

from typing import Any

from docx.opc.package import OpcPackage
from docx.oxml import parse_xml

from ...model.errors import BartNerError
from .content import LINE, PARAGRAPH, Content, office_file, settled, table_row

# By the end of a content type, in the order of the text.
_PARTS = {"header": "header", "main": "body", "footnotes": "footnote", "endnotes": "endnote"}
_PARTS |= {"comments": "comment", "footer": "footer"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box is stored twice, the second time as a fallback. Paragraph properties have tabs that are no text.
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr")


def read(data: bytes, content: Content) -> None:
    found: dict[str, list[Any]] = {name: [] for name in _PARTS}
    for part in OpcPackage.open(office_file(data)).iter_parts():
        name = part.content_type.removesuffix("+xml").rpartition(".")[2]
        if name in found and "word" in part.content_type and "/glossary/" not in part.partname:
            found[name].append(parse_xml(part.blob))
    if not found["main"]:
        raise BartNerError("it is no Word document")
    for name, roots in found.items():
        for text in dict.fromkeys(settled(_text(root)) for root in roots):  # sections often repeat a header
            content.add(text, part=_PARTS[name])
    body = found["main"][0]
    if body.find(".//{*}altChunk") is not None:
        content.unread.append("it embeds another document; save it again in Word to merge them")
    if body.find(".//{*}blip") is not None and not any(part.part == "body" for part in content.parts):
        content.unread.append("its body has pictures but no text; if it is a scan, run OCR on it first")


def _text(element: Any) -> str:
    tag = str(element.tag).rpartition("}")[2]
    if tag == "t":
        return element.text or ""
    if tag in _UNSEEN or (tag == "r" and _is_hidden(element)):
        return ""
    if tag == "tr":
        cells = []
        for cell in (each for child in element for each in (child, *child.findall("{*}sdtContent/*"))):
            if str(cell.tag).endswith("}tc"):
                cells += [_text(cell), *[""] * (min(int(_setting(cell, "{*}tcPr/{*}gridSpan") or 1), 64) - 1)]
        return table_row(cells) if cells else LINE + "".join(map(_text, element)) + LINE
    edge = LINE if tag == "p" else PARAGRAPH if tag in ("tbl", "txbxContent", "footnote", "endnote", "comment") else ""
    text = _CHARACTERS.get(tag) or "".join(map(_text, element))
    # The lines of an address are paragraphs too, so only a heading or a full sentence is set apart.
    if tag == "p" and (not text or text.endswith((".", "!", "?")) or element.find("{*}pPr/{*}outlineLvl") is not None):
        return edge + text + PARAGRAPH
    return edge + text + edge


def _setting(element: Any, path: str) -> str | None:
    """A property's value, which is "1" if it is only named, and None if it is not."""
    found = element.find(path)
    return None if found is None else next(iter(found.attrib.values()), "1")


def _is_hidden(run: Any) -> bool:
    return _setting(run, "{*}rPr/{*}vanish") in ("1", "true", "on")
