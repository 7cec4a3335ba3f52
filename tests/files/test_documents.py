import gzip
import io
import struct
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from bartner_hf import BartNerError, Entity
from bartner_hf.files.documents import kind_of, read_content, read_contents
from bartner_hf.files.documents.replies import reply_parts
from bartner_hf.files.file import File
from tests.files.made_documents import SCAN, docx, drawn, mail, paragraph, pdf

OSLO = drawn((72, 700, "We met in Oslo."))


def place_of(content, words):
    """The keys that an entity on these words has in a file, beyond its label and spans."""
    start = content.text.index(words)
    document = replace(content.document("1"), entities=(Entity("x", ((start, start + len(words)),)),))
    return {key: value for key, value in document.to_row()["entities"][0].items() if key not in ("label", "spans")}


def workbook():
    book = Workbook()
    orders = book.active
    orders.title = "Orders"
    for row in (
        ["Orders of March"],
        [],
        ["id", "customer", "day", "total"],
        ["007", "Anna Berg", date(2025, 3, 2), 12.5],
        [42, None, None, 0.25],
    ):
        orders.append(row)
    orders["A5"].number_format, orders["D4"].number_format, orders["D5"].number_format = "00000", '#,##0.00 "€"', "0%"
    book.create_sheet("Notes")["B2"] = "Call Oslo"
    book.create_sheet("Old").sheet_state = "hidden"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_a_message_gives_its_decoded_text_once_with_its_attachment(encoding):
    message = mail(
        "Grüße aus Köln", sender="Jürgen Möller <jm@example.de>", subject="Größe", cte=encoding, charset="latin-1"
    )
    message.add_alternative("<p>Grüße aus <b>Köln</b></p>", subtype="html")
    message.add_attachment(pdf(OSLO), "application", "octet-stream", filename="a.pdf")
    message.add_attachment(b"\xff\xd8", "image", "jpeg", filename="scan.jpg")
    content = read_content(bytes(message), "eml")
    assert content.text.endswith("Subject: Größe\n\nGrüße aus Köln\n\nWe met in Oslo.")
    assert [place_of(content, words) for words in ("Jürgen Möller", "Größe", "Köln", "Oslo")] == [
        {"part": "from"},
        {"part": "subject"},
        {"part": "body"},
        {"attachment": "a.pdf", "page": 1},
    ]
    assert content.document("1").extra == {"unread": ["attachment scan.jpg: image/jpeg is not read"]}


def test_the_html_form_is_read_where_the_plain_one_is_a_stub():
    message = mail("See HTML.")
    message.add_alternative(
        "<div>Anna Berg wants her money back.</div><blockquote>Hi, Tom here</blockquote>", subtype="html"
    )
    content = read_content(bytes(message), "eml")
    assert (place_of(content, "money"), place_of(content, "Tom")) == ({"part": "body"}, {"part": "quoted"})


def test_a_damaged_attachment_costs_only_itself_and_attached_messages_are_read():
    message = mail("Hello")
    message.add_attachment(b"%PDF-1.4 cut", "application", "pdf", filename="a.pdf")
    message.add_attachment(mail("Off to Bern"), filename="b.eml")
    content = read_content(bytes(message), "eml")
    assert place_of(content, "Bern") == {"attachment": "b.eml", "part": "body"}
    assert content.unread == ["attachment a.pdf: damaged, cut short, or no PDF file"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_mailbox_gives_a_document_for_each_message(pack):
    messages = [bytes(mail(f"Number {number}\n>From here on")) for number in range(25)]
    messages[3] = b"no headers\n"
    box = b"".join(b"From a@example.com Fri Feb 14 10:00:00 2025\n%s\n" % each for each in messages)
    read = list(read_contents(File("box", pack(box)), "mbox"))
    assert [place.record for place, _ in read] == list(range(1, 26))
    assert isinstance(read[3][1], BartNerError) and read[24][1].text.endswith("Number 24\nFrom here on")


@pytest.mark.parametrize(
    ("below", "name"),
    [
        ("On Fri, 3 Jan 2025 at 09:12, Tom <t@example.com>\nwrote:\n\n> old", "quoted"),
        ("Am 03.01.2025 um 09:12 schrieb Tom:\nold", "quoted"),
        ("-----Original Message-----\nFrom: Tom\nSent: Friday\nTo: Anna\n\nold", "quoted"),
        ("---------- Forwarded message ---------\nFrom: Tom\nDate: Friday\nTo: Anna\n\nold", "forwarded"),
        ("Sent from my Samsung Galaxy", "footer"),
        ("-- \nAnna Berg", "signature"),
    ],
)
def test_new_text_is_told_from_what_stands_below_it(below, name):
    assert [(kind, text.strip()) for kind, text in reply_parts(f"new\n\n{below}")] == [("body", "new"), (name, below)]


def test_an_answer_between_quotations_is_new_text():
    assert [name for name, _ in reply_parts("> Which one?\nThe red.\n> When?\nToday.")] == ["quoted", "body"] * 2


def test_html_is_what_a_reader_sees():
    page = """<meta charset="windows-1251"><title>Счёт</title><style>p {color: red}</style>
    <script>load("Google Analytics")</script><p>Johnson &amp;
    John<b>son</b><br>Oslo<span style="display: none">secret</span><!-- note -->
    <table><tr><th>name<th>city<th>age<tr><td colspan=2><p>Anna</p><td>7</table><ul><li>one<li>two</ul>"""
    text = read_content(page.encode("cp1251"), "html").text
    assert text == "Счёт\n\nJohnson & Johnson\nOslo\n\nname\tcity\tage\nAnna\t\t7\n\none\ntwo"


@pytest.mark.parametrize("across", [False, True], ids=["column by column", "line by line"])
def test_columns_are_read_in_turn_without_the_running_lines(across):
    left = ["The delegation flew from Copen-", "hagen to Oslo and then went on", "by train to the old town of"]
    right = ["Bergen, where it met with the", "board and signed a contract", "with the managers of Deutsche"]
    lines = [(x, 700 - 12 * row, text) for x, column in ((72, left), (320, right)) for row, text in enumerate(column)]
    pages = [sorted(lines, key=lambda line: -line[1]) if across else lines, [(72, 700, "Bank on Monday.")]]
    data = pdf(*(drawn((72, 800, "Annual report"), *page, (290, 30, f"Page {n}")) for n, page in enumerate(pages, 1)))
    content = read_content(data, "pdf")
    body = " ".join([*left, *right, "Bank on Monday."]).replace("- ", "")
    assert " ".join(content.text.split()) == f"Annual report {body} Page 1 Page 2"
    assert [place_of(content, words) for words in ("Bergen", "Monday", "Page 2")] == [
        {"page": 1},
        {"page": 2},
        {"part": "footer", "page": 2},
    ]


def test_a_form_is_read_row_by_row_whatever_was_drawn_first():
    page = drawn(
        (72, 700, "Order number:"), (72, 688, "Total amount:"), (200, 700, "4471-0092-18"), (200, 688, "1,445.00 EUR")
    )
    assert read_content(pdf(page), "pdf").text == "Order number:\t4471-0092-18\nTotal amount:\t1,445.00 EUR"


def test_a_scanned_page_is_reported_even_if_it_has_a_stamp():
    content = read_content(pdf(OSLO, SCAN, SCAN + b"\n" + drawn((72, 400, "Copy"))), "pdf")
    assert [note[:18] for note in content.unread] == ["page 2 has no text", "page 3 has no text"]


LOCKED = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/ID[(a)(a)]" % (b"o" * 32, b"u" * 32)


@pytest.mark.parametrize(
    ("data", "kind", "cause"),
    [
        (pdf(SCAN), "pdf", "no page has any text"),
        (pdf(OSLO, trailer=LOCKED), "pdf", "encrypted"),
        (pdf(OSLO)[:200], "pdf", "cut short"),
        (docx(paragraph("Oslo"))[:300], "docx", "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "xlsx", "encrypted"),
        (b"<div>" * 5_000, "html", "nested too deeply"),
        (b"<p>" + b"word " * 1_000, "html", "over the limit of 2,000 characters"),
        (b"Just a note.", "eml", "no e-mail"),
        (b"", "pdf", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_one_error_with_its_cause(data, kind, cause):
    [(_, error)] = read_contents(File("file", data), kind, 2_000)
    assert isinstance(error, BartNerError) and cause in str(error)


def test_word_gives_all_that_a_reader_sees_with_changes_accepted():
    changed = "<w:p><w:r><w:t>Off to </w:t></w:r><w:del><w:r><w:delText>Rome</w:delText></w:r></w:del>"
    changed += "<w:ins><w:r><w:t>Bern</w:t></w:r></w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r></w:p>"
    row = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Anna", "", "Oslo"))
    parts = {"header": paragraph("Acme"), "footnotes": f"<w:footnote>{paragraph('See Lyon')}</w:footnote>"}
    parts["comments"] = f"<w:comment>{paragraph('Ask Tom')}</w:comment>"
    content = read_content(docx(f"{changed}<w:tbl><w:tr>{row}</w:tr></w:tbl>", **parts), "docx")
    assert content.text == "Acme\n\nOff to Bern\n\nAnna\t\tOslo\n\nSee Lyon\n\nAsk Tom"
    assert [place_of(content, words)["part"] for words in ("Acme", "Oslo", "Lyon", "Tom")] == [
        "header",
        "body",
        "footnote",
        "comment",
    ]


def test_a_workbook_gives_each_cell_as_it_is_shown():
    content = read_content(workbook(), "xlsx")
    table = "id\tcustomer\tday\ttotal\n007\tAnna Berg\t2025-03-02\t12.50 €\n00042\t\t\t25%"
    assert content.text == f"Orders of March\n{table}\n\n\tCall Oslo"
    assert [place_of(content, words) for words in ("Berg", "Oslo")] == [
        {"sheet": "Orders", "cell": "B4"},
        {"sheet": "Notes", "cell": "B2"},
    ]
    assert content.unread == ["the sheet Old is hidden"]


@pytest.mark.parametrize("kind", ["docx", "xlsx"])
def test_a_zip_that_says_it_is_huge_is_refused_unopened(kind):
    data = bytearray(workbook() if kind == "xlsx" else docx(paragraph("Oslo")))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 4_000_000_000)
    with pytest.raises(BartNerError, match="unpacks to 4,000,0"):
        read_content(bytes(data), kind)


def test_a_kind_is_told_by_the_name_or_else_by_the_first_bytes():
    files = {
        "pdf": pdf(OSLO),
        "docx": docx(""),
        "xlsx": workbook(),
        "html": b"<!DOCTYPE html>",
        "eml": bytes(mail("Hi")),
    }
    files["mbox"] = b"From a@example.com Fri Feb 14 10:00:00 2025\n" + files["eml"]
    assert [kind_of("file", data) for data in files.values()] == list(files)
    assert kind_of("A.HTM") == "html" and kind_of("note", b"From: Anna\nSubject: lunch\n\nAt noon?") is None


FILES = {
    "pdf": pdf(OSLO),
    "docx": docx(paragraph("Oslo")),
    "eml": bytes(mail("Oslo", cte="base64")),
    "html": b"<p>Oslo",
}


@given(st.sampled_from(list(FILES)), st.integers(0, 1_500), st.binary(max_size=8))
def test_damage_gives_an_error_or_parts_that_fit_the_text(kind, at, noise):
    with suppress(BartNerError):
        content = read_content(FILES[kind][:at] + noise + FILES[kind][at + 4 :], kind)
        edges = [edge for part in content.parts for edge in (part.start, part.end)]
        assert edges == sorted(edges) and edges[-1:] in ([], [len(content.text)])
