"""The documents of extraction.py with their right answers, and how answers are scored."""

import gzip
import json
import re
from collections import Counter
from datetime import datetime, time
from decimal import Decimal
from email.message import EmailMessage
from email.utils import format_datetime
from io import BytesIO
from pathlib import Path

import yaml
from matplotlib import rc_context
from matplotlib.figure import Figure

from bartner_hf import Document
from bartner_hf.files.documents import read_content

FIELDS = {
    "receipts": "company,date:date,address,total:money",
    "contracts": "effective date:date,jurisdiction,party:list",
    "e-mails": "customer,order number,product,order date:date,amount:money",
}
_FILES = {"receipts": "sroie", "contracts": "nda"}

Cells = dict[str, list[str]]


def load(name: str, part: str, corpora: Path) -> list[tuple[Document, Cells]]:
    """The public sets have only dev. Its odd records are `tune`, and its even ones `report`."""
    names = [each.partition(":")[0] for each in FIELDS[name].split(",")]
    if name == "e-mails":
        mails = yaml.load(Path(__file__).with_name("support_mail.yaml").read_bytes(), yaml.BaseLoader)[part]
        return [
            (
                read_content(message(mail, number), "eml").document(f"{part}-{number}"),
                {name: [] if cell == "null" else [cell] for name, cell in zip(names, mail["want"], strict=True)},
            )
            for number, mail in enumerate(mails)
        ]
    with gzip.open(corpora / "records" / _FILES[name] / "dev.jsonl.gz") as stream:
        rows = list(map(json.loads, stream))[part == "report" :: 2]
    return [
        (Document(row["id"], row["text"]), {name: row["fields"].get(name.replace(" ", "_"), []) for name in names})
        for row in rows
    ]


def message(mail: dict[str, str], number: int) -> bytes:
    """As a mail program would send it. The encodings take turns."""
    made, encoding = EmailMessage(), ("quoted-printable", "base64", "8bit")[number % 3]
    made["From"], made["To"], made["Subject"] = mail["from"], "Northway Support <support@shop.example>", mail["subject"]
    made["Date"] = format_datetime(datetime.combine(datetime.fromisoformat(mail["date"]), time(10, 24)))
    made.set_content(mail.get("body") or mail["html"], "plain" if "body" in mail else "html", cte=encoding)
    if "pdf" in mail:
        figure, stream = Figure((8.3, 11.7)), BytesIO()
        for row, line in enumerate(mail["pdf"].splitlines()):
            for column, cell in enumerate(line.split("\t")):
                figure.text(0.1 + 0.3 * column, 0.85 - 0.018 * row, cell, parse_math=False, weight="medium")
        with rc_context({"pdf.use14corefonts": True}):
            figure.savefig(stream, format="pdf")
        made.add_attachment(stream.getvalue(), "application", "pdf", filename="invoice.pdf")
    return bytes(made)


def plain(value: str) -> str:
    """Case, spaces, punctuation, a currency's sign and "State of" do not count."""
    value = re.sub(r"^(the )?state of |^(rm|\$) ?(?=[\d.])", "", " ".join(value.lower().split()))
    return "".join(filter(str.isalnum, value))


def f1(answers: list[Cells], gold: list[Cells]) -> dict[str, float]:
    """Over (field, value), in all and for each field."""
    right, both = Counter[str](), Counter[str]()
    for found, wanted in zip(answers, gold, strict=True):
        for name in wanted:
            ours, theirs = set(map(plain, found[name])), set(map(plain, wanted[name]))
            for key in ("all", name):
                right[key] += len(ours & theirs)
                both[key] += len(ours) + len(theirs)
    return {key: round(200 * right[key] / both[key], 1) for key in both}


def is_right(name: str, found: list[str], wanted: list[str]) -> bool:
    """A product is right with or without the last word or two that say what it is: "Ninja Foodi (air fryer)"."""
    if not found or not wanted:
        return found == wanted
    if name == "amount":
        return bool(re.fullmatch(r"[\d.]+( \w+)?", found[0])) and Decimal(found[0].split()[0]) == Decimal(wanted[0])
    bare = re.sub(r"^(\S*[A-Z].*?)( [a-z]+){1,2}$", r"\1", wanted[0]) if name == "product" else wanted[0]
    return plain(found[0]) in (plain(wanted[0]), plain(bare))


def cells_right(answers: list[Cells], gold: list[Cells]) -> dict[str, float]:
    marks = [
        {name: is_right(name, found[name], row[name]) for name in row} for found, row in zip(answers, gold, strict=True)
    ]
    shares = {
        "all": [each for row in marks for each in row.values()],
        "whole rows": [all(row.values()) for row in marks],
    }
    shares |= {name: [row[name] for row in marks] for name in gold[0]}
    return {name: round(100 * sum(each) / len(each), 1) for name, each in shares.items()}
