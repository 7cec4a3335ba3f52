"""A workbook's cells as they are shown, but with dates in ISO form and numbers unrounded."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from ...model.errors import BartNerError
from ..file import File
from .content import MAX_FILE_BYTES, Content, library_faults, office_file

MAX_CELLS = 20_000_000  # with the empty ones before the last of each row

_CURRENCY = re.compile(r'\[\$([^]-]+)[^]]*\]|"\s*([A-Z]{3})\s*"|(?<!\[)([$€£¥₹])')


def read(data: bytes, content: Content) -> None:
    last_sheet = None
    for sheet, number, cells in _rows(data, content.unread):
        gap, last_sheet = "\n" if sheet == last_sheet else "\n\n", sheet
        for column, text in enumerate(cells, 1):
            if text.strip():
                content.add(text, gap, sheet=sheet, cell=f"{get_column_letter(column)}{number}")
                gap = ""
            gap += "\t"


def sheet_rows(file: File) -> Iterator[tuple[str, int, list[str]]]:
    """Each row that is not empty: its sheet, its number and its cells' texts."""
    with file.open_bytes() as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    try:
        if len(data) > MAX_FILE_BYTES:
            raise BartNerError(f"a workbook may have at most {MAX_FILE_BYTES:,} bytes")
        with library_faults("xlsx"):
            yield from _rows(data, [])
    except BartNerError as error:
        raise BartNerError(f"{file.name}: {error}") from error


def _rows(data: bytes, unread: list[str]) -> Iterator[tuple[str, int, list[str]]]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which hold no text
    workbook = load_workbook(office_file(data), read_only=True, data_only=True, keep_links=False)
    count = 0
    with closing(workbook):
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                unread.append(f"the sheet {sheet.title} is hidden")
                continue
            sheet.reset_dimensions()  # some programs state them wrongly
            for number, row in enumerate(sheet.iter_rows(), 1):
                if (count := count + 1 + len(row)) > MAX_CELLS:
                    raise BartNerError(f"a workbook may have at most {MAX_CELLS:,} cells")
                cells = ["" if cell.value is None else shown(cell.value, cell.number_format or "") for cell in row]
                if any(cells):
                    yield sheet.title, number, cells


def shown(value: Any, format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    if not isinstance(value, int | float):
        return re.sub(r"(?:_x000D_|\r)\n?", "\n", str(value))
    format = format.partition(";")[0]
    if "%" in format:
        return f"{value * 100:.15g}%"
    if value == int(value) >= 0 and re.fullmatch(r"0[0 ()-]*0", pattern := format.replace("\\", "")):  # an id: 000-0000
        digits = str(int(value)).zfill(places := pattern.count("0"))
        return digits if len(digits) > places else pattern.replace("0", "{}").format(*digits)
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    if ".00" in format and value == round(value, 2):
        text = f"{value:.2f}"
    elif re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):  # 1.234 could be read as a thousand and more
        text += "0"
    currency = _CURRENCY.search(format)
    return f"{text} {currency[currency.lastindex or 0]}" if currency else text
