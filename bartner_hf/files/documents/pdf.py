"""A PDF's text, page by page, in the order of reading."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from threading import Lock

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ...model.errors import BartNerError
from .content import Content
from .page_layout import Run, in_reading_order, rows_of

MAX_PAGES = 5_000
MAX_PAGE_CHARACTERS = 200_000

_PDFIUM = Lock()  # it must not be called from two threads at once
_MARGIN = 0.12  # of a page's height
_STAMP = 200  # characters: a scan may have a page number or a stamp on it
_BROKEN_WORD = re.compile(r"(?<![\w@./-])([^\W\d_]{2,})[-\xad\u2010]\n([^\W\d_]{2,})(?![\w@/-])")


def read(data: bytes, content: Content) -> None:
    pages, scans = _pages(data, content.most)
    running = _running_lines(pages)
    put_off: dict[str, tuple[int, str]] = {}
    for number, (runs, top, bottom) in enumerate(pages, 1):
        body = []
        for row in rows_of(runs):
            text = "\t".join(run.text for run in row)
            if _in_margin(row[0], top, bottom) and _pattern(text) in running:
                part = "header" if row[0].top < (top + bottom) / 2 else "footer"
                if (number, part) == (1, "header"):
                    content.add(text, "\n", page=1, part=part)
                put_off.setdefault(text, (number, part))
            else:
                body += row
        if number in scans or not body:
            content.unread.append(f"page {number} has no text, or next to none; if it is a scan, run OCR on it first")
        # A sentence may go on over the page, so the headers and footers between wait until the end.
        goes_on = number > 1 and content.size and content.last_character not in ".!?"
        content.add(_BROKEN_WORD.sub(_mended, in_reading_order(body)), "\n" if goes_on else "\n\n", page=number)
    for text, (number, part) in put_off.items():
        if (number, part) != (1, "header"):
            content.add(text, page=number, part=part)
    if not content.size:
        raise BartNerError("no page has any text; if it is a scan, run OCR on it first")


def _mended(word: re.Match[str]) -> str:
    return word[1] + ("" if word[2][0].islower() else "-") + word[2]


Page = tuple[list[Run], float, float]  # its runs, its top and its bottom


def _pages(data: bytes, most: int) -> tuple[list[Page], set[int]]:
    """The pages, and the numbers of those that are little but a picture."""
    pages, scans, size = [], set(), 0
    with _PDFIUM, closing(_open(data)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise BartNerError(f"it has {len(pdf):,} pages; the limit is {MAX_PAGES:,}")
        pdf.init_forms()  # which draws their values; these builds of PDFium have no JavaScript
        for index in range(len(pdf)):
            with closing(pdf[index]) as page:
                if raw.FPDFPage_GetAnnotCount(page):  # what was typed into a form becomes part of the page
                    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
                size += (count := text.count_chars())
                if size > most or count > MAX_PAGE_CHARACTERS:
                    raise BartNerError(
                        f"the text is over the limit of {most:,} characters, or {MAX_PAGE_CHARACTERS:,} a page"
                    )
                if count < _STAMP and _is_picture(page):
                    scans.add(index + 1)
                _, bottom, _, top = page.get_bbox()
                pages.append((list(_runs(text)), -top, -bottom))
    return pages, scans


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        cause = "encrypted; save a copy with no password" if is_locked else "damaged, cut short, or no PDF file"
        raise BartNerError(cause) from error


def _is_picture(page: pdfium.PdfPage) -> bool:
    boxes = (each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > math.prod(page.get_size()) / 3


def _runs(text: pdfium.PdfTextPage) -> Iterator[Run]:
    """Words that were drawn one after another and stand close together. Turned text is set upright."""
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    characters = "".join(chr(code) if code <= 0x10FFFF else " " for code in codes)
    run, count = None, 0
    for match in re.finditer("[^\\s\x02\ufffe]+[\x02\ufffe]?", characters):  # these two are a hyphen that ends a line
        first, last = (text.get_charbox(index, loose=True) for index in (match.start(), match.end() - 1))
        xs, ys = first[::2] + last[::2], [-y for y in first[1::2] + last[1::2]]
        turns = round(raw.FPDFText_GetCharAngle(text, match.start()) / (math.pi / 2)) % 4
        for _ in range(turns):
            xs, ys = ys, [-x for x in xs]
        letters = re.sub("[\x02\ufffe]", "-", _with_mark_apart(text, match))
        letters = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        word = Run(letters, min(xs), max(xs), min(ys), max(ys), turns, count := count + 1)
        if run and run.is_beside(word):
            run = run.joined(word)
        else:
            yield from [run] if run else ()
            run = word
    yield from [run] if run else ()


def _with_mark_apart(text: pdfium.PdfTextPage, word: re.Match[str]) -> str:
    """A footnote's small number must not become the last digit of an amount."""
    cut, small = word.end(), 0.8 * raw.FPDFText_GetFontSize(text, word.start())
    while word.string[cut - 1].isdigit() and raw.FPDFText_GetFontSize(text, cut - 1) < small:
        cut -= 1
    raised = word.string[cut : word.end()].translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return word.string[word.start() : cut] + raised


def _in_margin(run: Run, top: float, bottom: float) -> bool:
    return not run.turns and min(run.top - top, bottom - run.bottom) < _MARGIN * (bottom - top)


def _pattern(text: str) -> str:
    return re.sub(r"(?<![\d.,])\d{1,3}(?![\d.,])", "0", text)


def _running_lines(pages: list[Page]) -> set[str]:
    """The lines that many pages have at their top or bottom, but for a page number."""
    counts = Counter[str]()
    for runs, top, bottom in pages:
        rows = rows_of(runs)
        outer = (row for row in rows[:2] + rows[-2:] if _in_margin(row[0], top, bottom))
        counts.update({_pattern("\t".join(run.text for run in row)) for row in outer})
    return {line for line, count in counts.items() if count >= max(2, len(pages) / 3)}
