"""A new workbook with the sheets, values, comments and looks of the old one. Formulas become their values."""

import copy as copying
import io
import re
import warnings
import zipfile
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment

from ...model.errors import BartNerError
from ..documents.content import office_file
from ..documents.excel import shown
from . import Editor

MAX_CELLS = 2_000_000  # from A1 to the last row and column, in all the sheets

_LEFT_OUT = {"media": "images", "charts": "charts", "pivotTables": "pivot tables", "embeddings": "embedded files"}
_LEFT_OUT |= {"externalLinks": "links to other files", "vbaProject.bin": "macros"}
_LEFT_OUT_OF_XML = {
    rb"<(\w+:)?f[ >]": "formulas (their values stay)",
    rb"<(\w+:)?(odd|even|first)(Head|Foot)er>": "page headers",
}
_LEFT_OUT_OF_XML |= {rb"<xdr:txBody": "text boxes"}
_LOOKS = ("font", "fill", "border", "alignment")


def copy(data: bytes, editor: Editor) -> bytes:
    with zipfile.ZipFile(office_file(data)) as archive:
        for name in archive.namelist():
            editor.left_out += [_LEFT_OUT[part] for part in name.split("/") if part in _LEFT_OUT]
            xml = archive.read(name) if re.search(r"/(worksheets|drawings)/[^/]+\.xml", name) else b""
            editor.left_out += [what for sign, what in _LEFT_OUT_OF_XML.items() if re.search(sign, xml)]
    with warnings.catch_warnings(action="ignore"):  # about extensions, which are left out anyway
        old = load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    if sum(sheet.max_row * sheet.max_column for sheet in old.worksheets) > MAX_CELLS:
        raise BartNerError(f"a workbook to redact may span at most {MAX_CELLS:,} cells")
    new = Workbook()
    new.epoch, new.properties.creator = old.epoch, None
    new.remove(new.active)
    for sheet in old.worksheets:
        title = editor.change("", sheet.title).translate(str.maketrans("[]", "()"))
        _copy_sheet(sheet, new.create_sheet(title[: 31 if title == sheet.title else 28]), editor)
    new.active = next((sheet for sheet in new.worksheets if sheet.sheet_state == "visible"), 0)
    new.save(stream := io.BytesIO())
    return stream.getvalue()


def _copy_sheet(old: Any, new: Any, editor: Editor) -> None:
    new.sheet_state, new.freeze_panes = old.sheet_state, old.freeze_panes
    for letter, column in old.column_dimensions.items():
        own = new.column_dimensions[letter]
        own.min, own.max, own.width, own.hidden = column.min, column.max, column.width, column.hidden
    for number, row in old.row_dimensions.items():
        new.row_dimensions[number].height, new.row_dimensions[number].hidden = row.height, row.hidden
    headers: dict[int, str] = {}
    looks: dict[int, Any] = {}
    for row in old.iter_rows():
        left = ""
        for cell in (each for each in row if each.value is not None or each.has_style or each.comment):
            own = new.cell(cell.row, cell.column)
            _copy_looks(cell, own, looks, editor)
            _copy_value(cell.value, own, left if left.endswith(":") else headers.get(cell.column, ""), editor)
            if cell.comment:
                own.comment = Comment(editor.change("", cell.comment.text), "")
            left = cell.value.strip() if isinstance(cell.value, str) else ""
        # The header is the first row of words that is wider than the title above it.
        filled = {cell.column: cell.value for cell in row if cell.value is not None}
        is_words = all(isinstance(value, str) and not value.strip().endswith(":") for value in filled.values())
        headers = filled if is_words and len(filled) > 1.5 * len(headers) else headers
    for cells in old.merged_cells.ranges:
        new.merge_cells(cells.coord)


def _copy_looks(old: Any, new: Any, looks: dict[int, Any], editor: Editor) -> None:
    """Styles are slow to copy, so each is copied once."""
    if old.style_id not in looks:
        for name in _LOOKS:
            setattr(new, name, copying.copy(getattr(old, name)))
        words = " ".join(re.findall(r'"([^"]*)"', old.number_format))
        new.number_format = old.number_format if editor.change("", words) == words else "General"
        looks[old.style_id] = new._style
    new._style = copying.copy(looks[old.style_id])


def _copy_value(value: Any, new: Any, header: str, editor: Editor) -> None:
    if value is not None and not isinstance(value, bool):
        text = shown(value, new.number_format)
        value = value if (changed := editor.change(header.rstrip(": "), text)) == text else changed
    new.value = value
    if isinstance(value, str):
        new.data_type = "s"  # or text that begins with = would become a formula
