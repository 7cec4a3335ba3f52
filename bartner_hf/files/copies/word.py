"""A Word file with its text and formatting. Tracked changes are accepted."""

import io
import re
from typing import Any

from docx.opc.package import OpcPackage
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from lxml import etree

from ...model.errors import BartNerError
from ..documents.content import office_file
from . import Editor

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_COPIED = (
    "officeDocument",
    "header",
    "footer",
    "footnotes",
    "endnotes",
    "comments",
    "styles",
    "numbering",
    "settings",
    "theme",
)
_SETTINGS = ("compat", "defaultTabStop", "evenAndOddHeaders", "mirrorMargins", "footnotePr", "endnotePr")
_LEFT_OUT = dict.fromkeys(("drawing", "pict", "AlternateContent", "background"), "images and drawings")
_LEFT_OUT |= dict.fromkeys(("object", "altChunk", "subDoc", "control"), "embedded files")
_LEFT_OUT |= dict.fromkeys(("del", "moveFrom"), "deleted text of tracked changes")
_NEEDLESS = re.compile(
    r"\w+Change|(bookmark|perm|move(From|To)Range|customXml\w+Range)(Start|End)|cell(Ins|Del|Merge)|del(Instr)?Text|sdt(End)?Pr"
    r"|ffData|fldData|(smartTag|customXml)Pr|tbl(Caption|Description)|aliases|printerSettings|numPicBullet|lvlPicBulletId|extLst"
    r"|blipFill|custClrLst|extraClrSchemeLst"
)
_WRAPPERS = ("ins", "moveTo", "sdt", "sdtContent", "hyperlink", "smartTag", "customXml")
_STYLE_LINKS = ("pStyle", "rStyle", "tblStyle", "basedOn", "next", "link", "styleLink", "numStyleLink")
_PLAIN_FIELD = re.compile(r"\s*(PAGE|NUMPAGES|SECTIONPAGES)(\s+\\\* \w+)*\s*")
_GAPS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PARSER = etree.XMLParser(remove_comments=True, remove_pis=True, resolve_entities=False)


def copy(data: bytes, editor: Editor) -> bytes:
    old = OpcPackage.open(office_file(data))
    new: Any = OpcPackage()
    main = next((each for each in old.rels.values() if each.reltype.endswith("/officeDocument")), None)
    if main is None or "word" not in main.target_part.content_type:
        raise BartNerError("it is no Word document")
    links = [each for each in main.target_part.rels.values() if not each.is_external and _role(each) in _COPIED[1:]]
    roots = {each: etree.fromstring(each.target_part.blob, _PARSER) for each in (main, *links)}
    styles = _own_styles([root for each, root in roots.items() if _role(each) == "styles"], editor)
    parts = {}
    for number, (link, root) in enumerate(roots.items()):
        if _role(link) == "settings":
            root[:] = [child for child in root if _tag(child) in _SETTINGS]
        _clean(root, styles, editor)
        runs = _runs(root)
        for (element, _), text in zip(runs, editor.change_runs([text for _, text in runs]), strict=True):
            if element is not None:
                element.text = text
                element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        name = (
            "document"
            if link is main
            else f"{_role(link)}{number}"
            if _role(link) in ("header", "footer")
            else _role(link)
        )
        type = f"{_WORD}.document.main+xml" if link is main else link.target_part.content_type
        blob = etree.tostring(root, encoding="UTF-8", standalone=True)
        parts[link] = Part(PackURI(f"/word/{name}.xml"), type, blob, new)
    new.load_rel(main.reltype, parts[main], "rId1")
    for link in links:
        parts[main].load_rel(link.reltype, parts[link], link.rId)
    new.save(stream := io.BytesIO())
    return stream.getvalue()


def _role(link: Any) -> str:
    return link.reltype.rpartition("/")[2]


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _key(element: Any, name: str) -> str:
    """An attribute in the element's own namespace."""
    return element.tag.removesuffix(_tag(element)) + name


def _own_styles(roots: list[Any], editor: Editor) -> dict[str, str]:
    """New ids for the styles that the author named."""
    ids: dict[str, str] = {}
    for style in (each for root in roots for each in root.iter("{*}style")):
        for name in style.findall("{*}name") if style.get(_key(style, "customStyle")) in ("1", "true") else ():
            if editor.change("", old := name.get(_key(name, "val"), "")) != old:
                ids[style.get(_key(style, "styleId"))] = new = f"Redacted{len(ids) + 1}"
                style.set(_key(style, "styleId"), new)
                name.set(_key(name, "val"), new)
    return ids


def _clean(root: Any, styles: dict[str, str], editor: Editor) -> None:
    # A text box is part of a drawing, so its paragraphs move out. It is stored a second time as a fallback.
    for box in reversed(list(root.iter("{*}txbxContent"))):
        if (anchor := next(box.iterancestors("{*}p"), None)) is not None and not list(
            box.iterancestors("{*}Fallback", "{*}del")
        ):
            for block in list(box):
                anchor.addprevious(block)
    for element in list(root.iter()):
        tag, parent = _tag(element), element.getparent()
        if tag in _LEFT_OUT or _NEEDLESS.fullmatch(tag) or not isinstance(element.tag, str):
            editor.left_out += [_LEFT_OUT[tag]] if tag in _LEFT_OUT and len(element) else []
            parent.remove(element)
            continue
        element.tail = None
        if tag != "t" and not (tag == "instrText" and _PLAIN_FIELD.fullmatch(element.text or "")):
            element.text = None
        for name, value in element.items():
            if (own := name.rpartition("}")[2]) in ("date", "dateUtc", "initials") or own.startswith("rsid"):
                del element.attrib[name]
            elif own in ("author", "name") and tag != "compatSetting" and tag != "lsdException":
                element.set(name, "")
            elif tag in _STYLE_LINKS:
                element.set(name, styles.get(value, value))
            elif tag == "lvlText" and own == "val":
                element.set(name, editor.change("", value))
        if tag == "fldSimple" and not _PLAIN_FIELD.fullmatch(element.get(_key(element, "instr"), "")):
            element.tag = _key(element, "smartTag")
    etree.strip_tags(root, *(f"{{*}}{tag}" for tag in _WRAPPERS))
    _unlink_fields(root)
    etree.cleanup_namespaces(root, keep_ns_prefixes=[prefix for prefix in root.nsmap if prefix])


def _unlink_fields(root: Any) -> None:
    """A field whose instruction is gone becomes the text that it showed."""
    open_fields: list[list[Any]] = []
    for element in list(root.iter("{*}fldChar", "{*}instrText")):
        stage = element.get(_key(element, "fldCharType"))
        open_fields += [[]] if stage == "begin" or not open_fields else []
        open_fields[-1].append(element)
        marks = open_fields.pop() if stage == "end" else []
        for mark in () if any(each.text for each in marks) else marks:
            mark.getparent().remove(mark)


def _runs(element: Any, *, in_cell: bool = False) -> list[tuple[Any, str]]:
    """Each element that holds text, and between them, with None, what keeps lines and cells apart."""
    if (tag := _tag(element)) == "t":
        return [(element, element.text or "")]
    if tag in _GAPS or tag == "pPr":
        return [(None, _GAPS.get(tag, ""))]
    runs = [run for child in element for run in _runs(child, in_cell=in_cell or tag == "tc")]
    is_last = element.getnext() is None
    gap = {"p": "" if in_cell and is_last else "\n", "tc": "" if is_last else "\t", "tr": "\n", "tbl": "\n"}.get(tag)
    return [*runs, (None, gap)] if gap else runs
