"""The tiny model knows only places. All other fields here are answered by their form and the layout."""

import csv
import json
import re
import shutil
from datetime import date, datetime
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook, load_workbook

from bartner_hf import BartNerError, Extractor
from tests.files.made_documents import drawn, mail, pdf

FIELDS = "order number,order date:date,total:money"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "mail").mkdir()
    (folder / "a.eml").write_bytes(bytes(mail("Order no.: 00417\nOrder date: Feb 9\nTotal: 279,00 EUR", cte="base64")))
    (folder / "b.pdf").write_bytes(pdf(drawn((72, 700, "Order date: 03/02/2025"), (72, 688, "Total: $1,445"))))
    return folder


@pytest.fixture
def extract(bartner, checkpoint, folder):
    return lambda output, *more: bartner(
        "extract", "--model", checkpoint, "--fields", FIELDS, "--input", folder, "--output", output, *more
    )


def test_a_workbook_has_typed_cells_with_their_sources_and_shades_doubt(extract, tmp_path):
    outcome = extract(tmp_path / "o.xlsx")
    sheet = load_workbook(tmp_path / "o.xlsx").active
    assert list(sheet.values) == [
        ("id", "order number", "order date", "total", "total currency"),
        ("a.eml", "00417", datetime(2025, 2, 9), 279, "EUR"),
        ("b.pdf", None, "03/02/2025", 1445, "$"),
    ]
    assert sheet["D3"].comment.text == "Total: $1,445 (page 1)"
    assert sheet["C3"].fill.fill_type and not sheet["C2"].fill.fill_type
    assert (
        outcome.status == 0 and "1 date(s) can be read in two ways" in outcome.err and "--date-order dmy" in outcome.err
    )


def test_the_other_outputs_have_the_same_answers(extract, tmp_path):
    for name in ("o.jsonl", "o.csv", "o.parquet"):
        assert "warning" not in extract(tmp_path / name, "--date-order", "dmy").err
    first = json.loads((tmp_path / "o.jsonl").read_text().splitlines()[0])
    [total] = first["fields"]["total"]
    assert (first["id"], total["text"], total["value"], total["part"]) == ("a.eml", "279,00 EUR", "279.00 EUR", "body")
    with (tmp_path / "o.csv").open(encoding="utf-8-sig") as stream:
        assert list(csv.reader(stream))[1:] == [
            ["a.eml", "00417", "2025-02-09", "279.00", "EUR"],
            ["b.pdf", "", "2025-02-03", "1445", "$"],
        ]
    columns = pq.read_table(tmp_path / "o.parquet").to_pydict()
    assert (columns["order date"], columns["total"]) == ([date(2025, 2, 9), date(2025, 2, 3)], [279, 1445])


def test_a_damaged_file_is_one_reject_and_a_finished_job_is_not_done_again(extract, folder, tmp_path):
    (folder / "c.docx").write_bytes(b"PK\x03\x04 cut")
    outcome = extract(tmp_path / "o.csv")
    assert outcome.status == 3 and "2 document(s) read" in outcome.err and "1 rejected" in outcome.err
    assert "already complete" in extract(tmp_path / "o.csv").err
    assert "--overwrite" in (refused := extract(tmp_path / "o.csv", "--date-order", "mdy")).err and refused.status == 1


def test_rows_are_the_entities_and_a_document_without_any_has_an_empty_one(bartner, checkpoint, tmp_path):
    (tmp_path / "in.csv").write_text(
        'id,text,shop\n1,"Trains link Oslo, Bern (and Lyon).",=A1\n2,Nothing happened.,b\n'
    )
    bartner(
        "extract",
        "--model",
        checkpoint,
        "--rows",
        "place",
        "--input",
        tmp_path / "in.csv",
        "--output",
        tmp_path / "o.csv",
    )
    lines = (tmp_path / "o.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["id,place,shop", "1,Oslo,'=A1", "1,Bern,'=A1", "1,Lyon,'=A1", "2,,b"]


@pytest.mark.parametrize(
    ("flags", "cause"), [((), "name the fields"), (("--fields", "colour"), "no label for the field 'colour'")]
)
def test_a_mistake_is_one_message(bartner, checkpoint, flags, cause):
    outcome = bartner("extract", "--model", checkpoint, *flags, "Oslo")
    assert outcome.status == 1 and cause in outcome.err


def test_python_gives_a_dict_for_each_text_or_file(checkpoint, folder):
    extract = Extractor(["place:list", "total:money"], model=checkpoint)
    first, second = extract(["We met in Oslo.", folder / "b.pdf"])
    assert [each["text"] for each in first["place"]] == ["Oslo"] and first["total"] == []
    assert second["total"][0]["value"] == "1445" and extract("We met in Oslo.") == first
    with pytest.raises(BartNerError, match="position 1"):
        extract(["Oslo", None])


def slip(number):
    days = f"Packed {12 + number}/03/2025\nSealed {20 + number}/03/2025"
    return f"Slot 00{number}41\nBatch 77{number}9\n{days}\nNet {number}.50\nGross 1{number}.00"


@pytest.fixture
def slips(tmp_path):
    (folder := tmp_path / "slips").mkdir()
    for number in range(1, 8):
        (folder / f"0{number}.txt").write_text(slip(number))
    return folder


def corrected(path):
    """Sorted backwards, under a title, with a column gone, and with zeros lost as a spreadsheet loses them."""
    rows = [[number, int(f"{number}41"), date(2025, 3, 20 + number), 10 + number] for number in range(6, 0, -1)]
    rows = [["Checked by Jo"], [], ["id", "code", "day", "price"], *rows, [7, 999, None, 17], [99, 1, None, 1]]
    if path.suffix == ".csv":
        path.write_text("\n".join(";".join("" if cell is None else str(cell) for cell in row) for row in rows))
    else:
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    return path


@pytest.mark.parametrize("name", ["t.xlsx", "t.csv"])
def test_a_corrected_table_teaches_a_model_that_remembers_its_fields(bartner, checkpoint, slips, tmp_path, name):
    base = shutil.copytree(checkpoint, tmp_path / "base")
    train = (
        "train",
        "--model",
        base,
        "--train",
        corrected(tmp_path / name),
        "--texts",
        slips,
        "--output",
        tmp_path / "run",
    )
    outcome = bartner(*train)
    assert "learned code, day:date, price:money from 7 document(s)" in outcome.out
    assert f"{name}:10: code '999' is not in 7" in outcome.err and "no document for 99 (row 11)" in outcome.err
    assert "holds an earlier run" in bartner(*train).err
    shutil.rmtree(base)
    fields = json.loads(bartner("extract", "--model", tmp_path / "run", slip(9)).out)["fields"]
    assert {name: each.get("value", each["text"]) for name, [each] in fields.items()} == {
        "code": "00941",
        "day": "2025-03-29",
        "price": "19.00",
    }


@pytest.mark.slow
def test_a_setting_of_training_trains_the_network_too(bartner, checkpoint, slips, tmp_path):
    table, run = corrected(tmp_path / "t.csv"), tmp_path / "run"
    assert not bartner(
        "train", "--model", checkpoint, "--train", table, "--texts", slips, "--output", run, "--max_steps", 2
    ).status
    extract = Extractor(model=run)
    assert list(extract(slip(9))) == ["code", "day", "price"]
    assert "price" in json.loads((run / "metrics.json").read_text())["dev"]["per_label"]


def test_a_workbook_remembers_what_was_asked_and_a_mended_date_settles_the_order(bartner, checkpoint, tmp_path):
    (folder := tmp_path / "trips").mkdir()
    for number in range(1, 4):
        (folder / f"{number}.txt").write_text(f"Trains link Oslo, Bern (and Lyon).\nOrder date: 0{number}/11/2025")
    table, run = tmp_path / "t.xlsx", tmp_path / "run"
    asked = ("--model", checkpoint, "--rows", "place", "--fields", "od=order date:date")
    bartner("extract", *asked, "--input", folder, "--output", table)
    book = load_workbook(table)
    assert book.active["C2"].value == "01/11/2025"
    book.active["C2"] = date(2025, 11, 1)
    book.save(table)
    outcome = bartner("train", "--model", checkpoint, "--train", table, "--texts", folder, "--output", run)
    assert (
        "learned place, od=order date:date from 3 document(s); dates such as 03/02/2025 are read as dmy" in outcome.out
    )
    row = Extractor(model=run)("We met in Oslo.\nOrder date: 05/06/2025")[0]
    assert (row["place"][0]["text"], row["od"][0]["value"]) == ("Oslo", "2025-06-05")


@pytest.mark.usefixtures("tiny_meanings")
def test_a_vocabulary_links_the_answers_and_its_columns_teach_nothing(bartner, checkpoint, tmp_path):
    (tmp_path / "places.csv").write_text("id,name\nP1,Oslo\nP2,Bern\n")
    (tmp_path / "in.csv").write_text("id,text\na,We met in Oslo.\n")
    extract = ("extract", "--model", checkpoint, "--fields", "place", "--input", tmp_path / "in.csv")
    extract += ("--vocabulary", tmp_path / "places.csv", "--output", table := tmp_path / "o.csv")
    assert "'town' is to be linked" in bartner(*extract, "--link-labels", "town").err
    bartner(*extract)
    assert table.read_text("utf-8-sig").splitlines() == ["id,place,place link id,place link name", "a,Oslo,P1,Oslo"]
    train = ("train", "--model", checkpoint, "--train", table, "--texts", tmp_path / "in.csv")
    assert "learned place from" in bartner(*train, "--output", tmp_path / "run").out


def test_a_terminal_shows_a_table(bartner, checkpoint, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    shown = bartner(
        "extract", "--model", checkpoint, "--fields", "code,total:money", "Code: [b]7731\nTotal: 5.50 EUR"
    ).out
    assert shown.split()[-4:] == ["1", "7731", "5.50", "EUR"] and "total currency" in shown


@pytest.mark.network
def test_the_demo_makes_the_table_that_the_manual_shows(bartner):
    root = Path(__file__).parents[2]
    fields = re.search(r"FIELDS := (.*)", (root / "Makefile").read_text())[1]
    made = bartner("extract", "--fields", fields, "--input", root / "examples/mail", "--to", "csv").out
    lines = [" ".join(f"| {' | '.join(row)} |".split()) for row in csv.reader(made.lstrip("\ufeff").splitlines())]
    for page, shown in (("README.md", lines[:2]), ("docs/extraction.md", lines)):
        assert set(shown) <= set((root / page).read_text(encoding="utf-8").splitlines())
