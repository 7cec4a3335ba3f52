import csv
import json
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bartner_hf import BartNerError
from bartner_hf.files.file import File
from bartner_hf.files.json_records import read_json
from bartner_hf.files.records import table_format, write_records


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
