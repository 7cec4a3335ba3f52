import csv
import json
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import load_workbook

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.files.file import File
from bartner_hf.files.json_records import read_json
from bartner_hf.files.records import Cell, table_format, write_records


def test_a_table_has_late_keys_and_no_formula(tmp_path):
    records = [{"a": "=HYPERLINK(1)", "b": "-5.5"}, {"a": "-1+cmd", "=c": [1, "é"], "b": -2}]
    write_records(iter(records), tmp_path / "o.tsv", "tsv", columns=["b"])
    rows = list(csv.reader((tmp_path / "o.tsv").read_text("utf-8-sig").splitlines(), delimiter="\t"))
    assert rows == [["b", "a", "'=c"], ["-5.5", "'=HYPERLINK(1)", ""], ["-2", "'-1+cmd", '[1, "é"]']]


def test_a_json_number_keeps_its_digits(capsys):
    line = '{"sum": 12345678901234567890.12, "price": 1.10, "share": 0.25}\n'
    write_records((record for _, record in read_json(File("in", line.encode()), "utf-8", exact=True)), "-", "jsonl")
    assert capsys.readouterr().out == line


def test_parquet_has_room_for_late_and_mixed_values(tmp_path, monkeypatch):
    monkeypatch.setattr("bartner_hf.files.records._GROUP_ROWS", 1)
    records = [{"n": 1, "mixed": "a", "meta": {}}, {"n": 0.5, "mixed": [1], "late": [{"on": date(2024, 2, 1)}]}]
    write_records(iter(records), tmp_path / "o.parquet", "parquet")
    written = pq.read_table(tmp_path / "o.parquet").to_pydict()
    assert list(map(json.loads, written.pop("mixed"))) == ["a", [1]]
    assert written == {"n": [1, 0.5], "meta": ["{}", None], "late": [None, [{"on": date(2024, 2, 1)}]]}


@pytest.mark.parametrize("records", [[], [{"note": "a", "ward": 3}]])
def test_parquet_keeps_a_stated_schema(tmp_path, records):
    schema = pa.schema({"note": pa.string_view(), "ward": pa.int8()})
    write_records(records, tmp_path / "o.parquet", "parquet", schema=schema)
    assert pq.read_table(tmp_path / "o.parquet").equals(pa.Table.from_pylist(records, schema))


def test_the_name_says_the_format():
    assert list(map(table_format, ["-", "o.CSV.gz", "o.json", "o.parquet"])) == ["jsonl", "csv", "json", "parquet"]
    for name in ("o.parquet.gz", "o.docx", "o.conll", "o.html"):
        with pytest.raises(BartNerError, match=name):
            table_format(name)


def test_a_workbook_has_typed_values_and_text_that_stays_text(tmp_path):
    row = {"id": "007", "sum": Decimal("279.00"), "on": date(2025, 1, 24), "=a": "=1+1", "code": "#N/A", "yes": True}
    row |= {"long": 12345678901234567890, "old": date(1850, 1, 2), "odd": "a\x1bb", "list": ["é"]}
    write_records([row, {"sum": Cell(5, doubtful=True, note="It cost 5.")}], tmp_path / "o.xlsx", "xlsx")
    header, first, second = load_workbook(tmp_path / "o.xlsx").active
    assert [cell.value for cell in header] == list(row)
    assert [cell.value for cell in first] == [
        *("007", 279, datetime(2025, 1, 24), "=1+1", "#N/A", True),
        *("12345678901234567890", "1850-01-02", "a_x001B_b", '["é"]'),
    ]
    assert "".join(cell.data_type for cell in (header[3], *first)) == "ssndssbssss"
    assert (first[1].number_format, second[0].number_format) == ("0.00", "@")
    assert (first[1].fill.fill_type, second[1].fill.fill_type, second[1].comment.text) == (None, "solid", "It cost 5.")


def test_notes_too_many_for_comments_are_listed_on_a_second_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr("bartner_hf.files.workbook._MOST_NOTES", 1)
    write_records(({"id": n, "to": Cell("Oslo", note=f"To Oslo {n}")} for n in (1, 2)), tmp_path / "o.xlsx", "xlsx")
    table, sources = load_workbook(tmp_path / "o.xlsx")
    assert [bool(cell.comment) for cell in table["B"]] == [False, True, False]
    assert list(sources.values)[1:] == [(1, "to", "Oslo", "To Oslo 1"), (2, "to", "Oslo", "To Oslo 2")]


def test_what_is_past_excels_limits_is_told_of(tmp_path, monkeypatch):
    with pytest.warns(BartNerWarning, match="cut at Excel's limit of 32,767 characters: 1"):
        write_records([{"text": "x" * 40_000}], tmp_path / "o.xlsx", "xlsx")
    monkeypatch.setattr("bartner_hf.files.workbook.MAX_ROWS", 1)
    with pytest.raises(BartNerError, match="write CSV or Parquet"):
        write_records([{"n": 1}] * 2, tmp_path / "big.xlsx", "xlsx")
    assert not (tmp_path / "big.xlsx").exists()
