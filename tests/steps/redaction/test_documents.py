"""Copies in their own format. Each is searched in all its decoded bytes."""

import io
import mailbox
import zipfile
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from matplotlib.figure import Figure
from openpyxl.comments import Comment

from bartner_hf.steps.redaction.documents import redact_file

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
PAGE = """<html><head><meta charset="latin-1"><meta name="author" content="Søren Quillby"><title>Søren Quillby</title>
<script>user = "Quillby"</script><style>.quillby {color: red}</style></head><body class="quillby"><!-- Quillby -->
<p title="Søren Quillby" data-by="Quillby" style="color: red; font-family: Quillby">Hi S&oslash;ren <b>Quill</b>by,
a &lt; b <a href="mailto:quillby@mail.example">write</a><img src="quillby.png"
alt="Quillby"><x-quillby>.</x-quillby></p>
<div hidden>Quillby</div><input type="hidden" value="Quillby">
<table><tr><th>Surname</th><th>Plan</th><th>Seats</th></tr><tr><td>Tamm</td><td>basic</td><td>2</td></tr></table>"""


@pytest.fixture
def copied(redaction):
    return lambda name, data: redact_file(redaction(("person", "Søren Quillby", 0.9)), name, data)


def everything_in(data):
    """The bytes, and those of every part and member, decoded."""
    found = [data]
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            found += [archive.read(name) + name.encode() for name in archive.namelist()]
    elif b"MIME-Version" in data:
        for part in message_from_bytes(data, policy=policy.default).walk():
            assert not part.defects and not any(getattr(value, "defects", ()) for value in part.values())
            found += [" ".join(part.values()).encode(), everything_in(part.get_payload(decode=True) or b"")]
    return b"\n".join(found).lower()


def assert_clean(data):
    assert [word for word in ("quill", "søren", "tamm", "mail.example") if word.encode() in everything_in(data)] == []


def saved(save, **options):
    save(stream := io.BytesIO(), **options)
    return stream.getvalue()


@pytest.fixture(scope="module")
def picture():
    return saved(Figure(figsize=(0.1, 0.1)).savefig, format="png", metadata={"Author": "Quillby"})


@pytest.fixture(scope="module")
def word_file(picture):
    document = docx.Document()
    document.core_properties.author = document.sections[0].header.paragraphs[0].text = "Søren Quillby"
    paragraph = document.add_paragraph("Signed by Søren Qui", document.styles.add_style("Quillby letter", 1))
    paragraph.add_run("llby today.").bold = True
    document.add_comment(paragraph.runs, "Ask Quillby", author="Søren Quillby", initials="Quill")
    link = document.part.relate_to("mailto:q@mail.example", docx.opc.constants.RELATIONSHIP_TYPE.HYPERLINK, True)
    for xml in (
        f'<w:del {W} w:id="1" w:author="Tamm"><w:r><w:delText>Tamm</w:delText></w:r></w:del>',
        f'<w:ins {W} w:id="2" w:author="Tamm"><w:r><w:t> New.</w:t></w:r></w:ins>',
        f'<w:bookmarkStart {W} w:id="3" w:name="Tamm"/>',
        f'<w:fldSimple {W} w:instr="AUTHOR Tamm"><w:r><w:t> Field.</w:t></w:r></w:fldSimple>',
        f'<w:r {W}><w:fldChar w:fldCharType="begin"/><w:instrText>HYPERLINK Tamm</w:instrText></w:r>',
        f'<w:r {W}><w:fldChar w:fldCharType="end"/></w:r>',
        f'<w:hyperlink {W} w:anchor="{link}" w:tooltip="Tamm"><w:r><w:t> Link.</w:t></w:r></w:hyperlink>',
        f"<w:r {W}><w:pict><w:txbxContent><w:p><w:r><w:t>Box of "
        f"Quillby</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>",
    ):
        paragraph._p.append(parse_xml(xml))
    document.settings.element.append(parse_xml(f'<w:docVars {W}><w:docVar w:name="a" w:val="Tamm"/></w:docVars>'))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Surname", "Tamm"), strict=True):
        cell.text = text
    document.add_picture(io.BytesIO(picture))
    return saved(document.save)


def test_a_page(copied):
    copy = copied("Søren Quillby.html", PAGE.encode("latin-1"))
    assert_clean(copy.data)
    assert b'<p style="color: red" title="[PERSON]">Hi [PERSON]<b></b>, a &lt; b <a>write</a>.</p>' in copy.data
    assert b"<td>[PERSON]</td><td>basic</td>" in copy.data
    assert (copy.name, set(copy.left_out)) == ("[PERSON].html", {"scripts", "style sheets", "comments", "images"})


def test_a_word_file(copied, word_file):
    copy = copied("a.docx", word_file)
    assert_clean(copy.data)
    document = docx.Document(io.BytesIO(copy.data))
    box, paragraph = document.paragraphs[:2]
    assert (box.text, paragraph.text) == ("Box of [PERSON]", "Signed by [PERSON] today. New. Field. Link.")
    assert paragraph.runs[1].bold and document.sections[0].header.paragraphs[0].text == "[PERSON]"
    assert [each.text for each in document.comments] == ["Ask [PERSON]"]
    assert set(copy.left_out) == {"images and drawings", "deleted text of tracked changes"}


def test_a_workbook(copied):
    book = openpyxl.Workbook()
    book.properties.creator = book.active.oddHeader.center.text = book.active.title = "Søren Quillby"
    for row in (["Orders"], ["Surname", "Born", "Total", "Note"], ["Tamm", datetime(1970, 1, 2), 12.5, '="Tamm"']):
        book.active.append(row)
    book.active["C3"].comment, book.active["C3"].number_format = Comment("Ask Quillby", "Tamm"), "0.00"
    book.active["A3"].hyperlink = "mailto:q@mail.example"
    book.active["E3"], book.active["E3"].number_format = 219099999, "000-00-0000"
    (hidden := book.create_sheet("Old")).sheet_state = "veryHidden"
    hidden["A1"], hidden["A1"].data_type = "=Quillby", "s"
    copy = copied("a.xlsx", saved(book.save))
    assert_clean(copy.data)
    sheet, hidden = openpyxl.load_workbook(io.BytesIO(copy.data)).worksheets
    assert [cell.value for cell in sheet[3]] == ["[PERSON]", "[DATE]", 12.5, None, "[US_SSN]"]
    assert (sheet.title, sheet["C3"].number_format, sheet["C3"].comment.text) == ("(PERSON)", "0.00", "Ask [PERSON]")
    assert (hidden.sheet_state, hidden["A1"].value, hidden["A1"].data_type) == ("veryHidden", "=[PERSON]", "s")
    assert set(copy.left_out) == {"formulas (their values stay)", "page headers"}


def letter():
    message = EmailMessage()
    message["From"], message["To"] = "Søren Quillby <q@mail.example>", '"Tamm, Ivo" <t@mail.example>, b@mail.example'
    message["Subject"], message["Date"] = "For Søren Quillby", "Tue, 04 Mar 2025 10:00:00 +0100"
    message["Received"] = message["X-Owner"] = "from quillby.mail.example"
    message.set_content("Hello,\nFrom now on ask Søren Quillby.\n", cte="base64")
    return message


def pdf():
    (figure := Figure()).text(0.1, 0.5, "Invoice for Dr. Tamm")
    return saved(figure.savefig, format="pdf")


def test_a_message_and_its_attachments(copied, word_file, picture):
    (message := letter()).add_alternative(PAGE, subtype="html", cte="quoted-printable")
    message.add_attachment(word_file, "application", "octet-stream", filename="Søren_Quillby.docx")
    message.add_attachment(pdf(), "application", "pdf", filename="bill.pdf")
    message.add_attachment(picture, "image", "png", filename="quillby.png")
    message.add_attachment(letter())
    copy = copied("a.eml", bytes(message))
    assert_clean(copy.data)
    new = message_from_bytes(copy.data, policy=policy.default)
    assert (new["From"], new["Subject"]) == ('"[PERSON]" <email_address@redacted.invalid>', "For [PERSON]")
    assert (len(new["To"].addresses), new["Date"].datetime.isoformat()[:10]) == (2, "2025-01-01")
    assert new.get_body(["plain"]).get_content() == "Hello,\nFrom now on ask [PERSON].\n"
    assert [each.get_filename() for each in new.iter_attachments()] == ["[PERSON].docx", "bill.pdf.txt", None]
    assert "attachment [PERSON].png: image/png cannot be redacted" in copy.left_out


def test_a_mailbox(copied, tmp_path):
    box = mailbox.mbox(tmp_path / "in.mbox")
    for _ in range(3):
        box.add(b"From q@mail.example Tue Mar  4 10:00:00 2025\n" + bytes(letter()))
    box.close()
    (tmp_path / "out.mbox").write_bytes(data := copied("in.mbox", (tmp_path / "in.mbox").read_bytes()).data)
    assert b"mail.example" not in data
    box = mailbox.mbox(tmp_path / "out.mbox")
    assert len(box) == 3
    for key in box.iterkeys():
        assert_clean(box.get_bytes(key))
    box.close()


def test_a_pdf_comes_out_as_text(copied):
    assert copied("bill.pdf", pdf())[:2] == ("bill.pdf.txt", b"Invoice for Dr. [PERSON]")
