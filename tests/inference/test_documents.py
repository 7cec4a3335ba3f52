"""`bartner tag` on PDF, Word, Excel, HTML and e-mail."""

import csv
import io
import json
import mailbox
import sys
import zipfile

import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook, load_workbook

from bartner_hf import BartNerError
from bartner_hf.corpora import read_documents
from bartner_hf.inference.job import Job
from bartner_hf.model.entities import PLACE_KEYS
from tests.files.made_documents import SCAN, docx, drawn, mail, paragraph, pdf
from tests.inference.bulk_inputs import read_lines

OSLO, NOTHING = "We met in Oslo.", "Nothing happened."
REPORT = pdf(drawn((50, 700, NOTHING)), drawn((50, 700, OSLO)), SCAN)


def workbook(path, **sheets):
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def places(row):
    """Those of Oslo. What the tiny model makes of a header is of no interest."""
    oslo = (each for each in row["entities"] if each["text"] == "Oslo")
    return [{key: each[key] for key in PLACE_KEYS if each.get(key)} for each in oslo]


@pytest.fixture
def tag(bartner, checkpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *more: bartner("tag", "--model", checkpoint, *more)


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.pdf").write_bytes(REPORT)
    (folder / "b.pdf").write_bytes(REPORT[:200])
    (folder / "c.DOCX").write_bytes(docx(paragraph(OSLO)))
    (folder / "d.html").write_text(f"<script>Off to Bern</script><p>{OSLO}")
    message = mail(NOTHING)
    message.add_attachment(REPORT, "application", "pdf", filename="report.pdf")
    (folder / "e").write_bytes(bytes(message))
    box = mailbox.mbox(folder / "f.mbox")
    for body in (NOTHING, OSLO):
        box.add(mail(body))
    box.close()
    workbook(folder / "g.xlsx", Trips=[[], [None, OSLO]])
    (folder / "h.txt").write_text(OSLO)
    return folder


def test_a_mixed_folder_gives_each_entity_its_place_and_one_reject(tag, folder, tmp_path):
    outcome = tag("--input", folder, "--output", "out.jsonl")
    rows = {row["id"]: row for row in read_lines(tmp_path / "out.jsonl")}
    assert {id: places(row) for id, row in rows.items()} == {
        "a.pdf": [{"page": 2}],
        "c.DOCX": [{"part": "body"}],
        "d.html": [{"part": "body"}],
        "e": [{"attachment": "report.pdf", "page": 2}],
        "f.mbox#1": [],
        "f.mbox#2": [{"part": "body"}],
        "g.xlsx": [{"sheet": "Trips", "cell": "B2"}],
        "h": [{}],
    }
    assert rows["d.html"]["text"] == OSLO and "page 3" in rows["a.pdf"]["unread"][0] and "page 3" in outcome.err
    [reject] = read_lines(tmp_path / "out.jsonl.rejects.jsonl")
    assert outcome.status == 3 and reject["file"].endswith("b.pdf") and "damaged" in reject["cause"]


def test_a_stopped_job_carries_on_inside_a_mailbox(tag, folder, tmp_path, monkeypatch):
    command, add = ("--input", folder, "--batch-size", 1, "--output"), Job.add
    tag(*command, "whole.jsonl")
    with monkeypatch.context() as patch:
        patch.setattr(Job, "add", lambda job, chunk: (add(job, chunk), job.progress.records > 4 and sys.exit(9)))
        assert tag(*command, "out.jsonl").status == 9
    assert "carrying on after" in tag(*command, "out.jsonl").err
    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_tables_have_the_places_too(tag, folder, tmp_path):
    for name in ("out.xlsx", "out.csv", "out.parquet"):
        assert tag("--input", folder / "a.pdf", "--output", name).status == 0
    cells = dict(zip(*load_workbook(tmp_path / "out.xlsx").active.values, strict=True))
    assert (cells["id"], cells["text"], cells["page"]) == ("a.pdf", "Oslo", 2) and "page 3" in cells["unread"]
    assert next(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))["page"] == "2"
    assert places(pq.read_table(tmp_path / "out.parquet").to_pylist()[0]) == [{"page": 2}]


def test_with_a_text_column_each_row_of_a_workbook_is_a_document(tag, tmp_path):
    trips = [["Trips of 2025"], ["No", "Note", "By"], ["007", OSLO, "train"], [], ["008", NOTHING]]
    workbook(tmp_path / "in.xlsx", Legend=[["nothing"]], Trips=trips)
    outcome = tag("--input", "in.xlsx", "--text-column", "note", "--id-column", "No")
    rows = list(map(json.loads, outcome.out.splitlines()))
    assert [(row["id"], row["By"], places(row)) for row in rows] == [
        ("007", "train", [{"sheet": "Trips", "cell": "B3"}]),
        ("008", "", []),
    ]
    assert "Legend" in outcome.err and "rows above the header" in outcome.err
    assert 'column "body"' in tag("--input", "in.xlsx", "--text-column", "body").err


def test_what_else_lies_in_a_folder_is_named_for_what_it_is(tag, tmp_path):
    (folder := tmp_path / "in").mkdir()
    files = {"a.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "b.png": b"\x89PNG\r\n", "~$c.docx": b"\x05Anna"}
    for name, data in (files | {"d.html": b"<img src=scan.png>", "f.rtf": rb"{\rtf1 Oslo}"}).items():
        (folder / name).write_bytes(data)
    with zipfile.ZipFile(folder / "e.zip", "w") as archive:
        archive.writestr("password/a.txt", OSLO)
    err = tag("--input", folder).err
    assert all(each in err for each in ("a.doc: a file of Office 2003", "b.png: a picture", "e.zip: a zip archive"))
    assert "documents with no text" in err and "f.rtf: RTF" in err and "c.docx" not in err


def test_a_piped_document_is_told_by_its_bytes(tag, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(REPORT)))
    assert places(json.loads(tag().out)) == [{"page": 2}]


def test_a_text_file_that_looks_like_a_page_stays_a_text(tag, tmp_path):
    (tmp_path / "a.txt").write_text(text := "<html><p>Off to Bern")
    assert json.loads(tag("--input", "a.txt").out)["text"] == text


def test_a_document_is_no_corpus(folder):
    with pytest.raises(BartNerError, match=r"a\.pdf: this PDF file is no annotated corpus"):
        read_documents(folder / "a.pdf")
