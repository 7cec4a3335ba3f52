"""Small files of each kind, made on the spot."""

import io
import zipfile
from email.message import EmailMessage

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_OFFICE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SCAN = b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def drawn(*lines):
    """A page's content from (x, y, text), in the order of drawing."""
    return "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in lines).encode()


def pdf(*pages, trailer=b""):
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in pages:
        frame = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
        objects += [frame % (len(objects) + 2), b"<</Length %d>>stream\n%s\nendstream" % (len(page), page)]
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    end = b"trailer<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF" % (len(objects) + 1, trailer, len(data))
    return data + table + end


def paragraph(text):
    return f'<w:p><w:r><w:t xml:space="preserve">{text}</w:t></w:r></w:p>'


def docx(body, **parts):
    """`parts` has the XML inside a header, the footnotes and their like."""
    types = {"document": "document.main"} | {name: name for name in parts}

    def relations(targets):
        each = (
            f'<Relationship Id="r{n}" Type="{_RELATIONS}/{kind}" Target="{to}"/>'
            for n, (kind, to) in enumerate(targets)
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(each)}</Relationships>'

    overrides = (
        f'<Override PartName="/word/{name}.xml" ContentType="{_OFFICE}.{type}+xml"/>' for name, type in types.items()
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">{"".join(overrides)}</Types>',
        "_rels/.rels": relations([("officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": relations((name, f"{name}.xml") for name in parts),
    }
    for name, xml in ({"document": f"<w:body>{body}</w:body>"} | parts).items():
        files[f"word/{name}.xml"] = f'<w:{name} xmlns:w="{W}">{xml}</w:{name}>'
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, xml in files.items():
            archive.writestr(name, xml)
    return stream.getvalue()


def mail(
    body, *, sender="Anna Berg <anna@example.com>", subject="Hello", date="Fri, 14 Feb 2025 10:00:00 +0100", **content
):
    message = EmailMessage()
    message["From"], message["To"], message["Date"], message["Subject"] = sender, "help@shop.example", date, subject
    message.set_content(body, **content)
    return message
