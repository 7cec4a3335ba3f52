import gzip
import io
import json
import os
import threading
from datetime import date
from decimal import Decimal
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.corpora import read_documents
from bartner_hf.inference.chunks import Position, read_chunks
from bartner_hf.inference.inputs import Input
from bartner_hf.inference.outputs import tagged_row
from bartner_hf.inference.tasks import Reject

pytestmark = pytest.mark.filterwarnings("error::bartner_hf.BartNerWarning")


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The rows, without their empty entities, and the rejects of a file with this content."""
    monkeypatch.chdir(tmp_path)

    def run(name, content=None, *, format=None, encoding=None, **settings):
        content = content.encode() if isinstance(content, str) else content
        if name == "-":
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
        elif content is not None:
            (tmp_path / name).write_bytes(content)
        items = list(Input(name, options={"format": format, "encoding": encoding}, **settings))
        rows = [tagged_row(item) for item in items if not isinstance(item, Reject)]
        assert all(row.pop("entities") == [] for row in rows)
        return rows, [str(item) for item in items if isinstance(item, Reject)]

    return run


def texts(result):
    return [row["text"] for row in result[0]]


def test_ids_and_other_fields_are_kept_as_they_are(read):
    rows = [{"id": 7, "text": "a", "meta": {"k": [1, None]}}, {"id": 7, "text": "b"}, {"text": ""}]
    with pytest.warns(BartNerWarning, match="repeated ids"):
        assert read("in.jsonl", "\n".join(map(json.dumps, rows))) == (
            [rows[0], {"id": "7~2", "text": "b"}, {"id": "3", "text": ""}],
            [],
        )


def test_fields_whose_names_the_output_needs_are_renamed(read):
    record = {"id": 1, "key": "k", "body": "a", "text": "title", "words": 120, "entities": "none"}
    with pytest.warns(BartNerWarning, match='is kept as "input_') as told:
        rows, _ = read("in.jsonl", json.dumps(record), text_column="body", id_column="key")
    kept = {"input_id": 1, "key": "k", "input_text": "title", "input_words": 120, "input_entities": "none"}
    assert rows == [{"id": "k", "text": "a"} | kept]
    assert len(told) == 4


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "secret', "not valid JSON at column 10: Unterminated string"),
        (b'"secret"', "a record must be an object"),
        (b"[1, 2]", "a record must be an object"),
        (b'{"text": null}', '"text" is missing'),
        (b'{"text": 5}', '"text" must be a string'),
        (b'{"body": "secret"}', 'no "text" among the fields body; name one with --text-column'),
        (b'{"text": "a", "id": [1]}', '"id" must be a string or a number'),
        (b'{"text": "a", "words": [[0, 9]]}', '"words" must be in order and inside the text'),
        (b'{"text": "a", "note": "\\ud83d"}', "it has half of a surrogate pair"),
        (b'{"text": "caf\xe9"}', "not utf-8 text; name its encoding, such as --encoding cp1252 for Windows-1252"),
        (b'{"text": "' + b"x" * 101 + b'"}', "the text has 101 characters and the limit is 100"),
        (b'{"text": "' + b"x" * 21_000_000 + b'"}', "a record may have at most 10,000,000 characters"),
        (b'{"text": "a", "x": ' + b"[" * 60 + b"]" * 60 + b"}", "a record may be nested at most 50 levels deep"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_bad_line_costs_only_itself(read, line, cause, first):
    lines = [b'{"text": "a"}', b'{"text": "b"}']
    lines.insert(0 if first else 1, line)
    rows, rejects = read("in.jsonl", b"\n".join(lines), max_characters=100)
    assert rows == [{"id": "2" if first else "1", "text": "a"}, {"id": "3", "text": "b"}]
    assert rejects == [f"in.jsonl:{1 if first else 2}: {cause}"]


@pytest.mark.parametrize("name", ["in.jsonl.gz", "in", "-"])
def test_json_lines_are_told_from_the_content_and_unpacked(read, name):
    content = '\ufeff{"text": "é"}\r\n\r\n{"text": "b\u2028c"}'
    assert texts(read(name, gzip.compress(content.encode("utf-16-le")))) == ["é", "b\u2028c"]


def test_an_array_of_records_is_read(read):
    assert texts(read("in.json", json.dumps([{"text": "a"}, {"text": "b"}], indent=2))) == ["a", "b"]


def test_a_file_that_breaks_off_keeps_what_came_before(read):
    content = gzip.compress("".join(f'{{"text": "{n}"}}\n' for n in range(50_000)).encode())
    rows, [reject] = read("in.jsonl.gz", content[: len(content) // 2])
    assert "damaged gzip data" in reject and reject.endswith(f"nothing after line {len(rows)} was read")


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_table_keeps_its_cells(read, delimiter):
    content = '\ufeffID, Text ,zip,zip,\r\n007,"a\r\n""b"" ",01,02,\r\n,,,,\r\n8,c,,,\r\n'.replace(",", delimiter)
    assert read("in.csv", content) == (
        [
            {"id": "007", "text": 'a\r\n"b" ', "ID": "007", "zip": "01", "zip_4": "02"},
            {"id": "8", "text": "c", "ID": "8", "zip": "", "zip_4": ""},
        ],
        [],
    )


def test_a_space_after_each_comma_is_layout_only_if_the_header_has_it(read):
    assert texts(read("in.csv", 'id, text\n1, "a, b"\n')) == ["a, b"]
    assert texts(read("in.csv", "id,text\n1, a\n")) == [" a"]


def test_lines_above_a_header_are_told_of(read):
    with pytest.warns(BartNerWarning, match="lines above the header"):
        assert texts(read("in.csv", "Notes of 2024\n\nid;text\n1;a, b\n")) == ["a, b"]


def test_an_unclosed_quote_does_not_swallow_later_rows(read):
    result = read("in.csv", 'id,text\n1,"a\n2,b\n3,"c\nd"\n4,e,f\n5\n6,"g\n7,h\n')
    assert texts(result) == ["b", "c\nd", "h"]
    assert [reject.split(": ")[0] for reject in result[1]] == ["in.csv:2", "in.csv:6", "in.csv:7", "in.csv:8"]
    assert result[1][1] == "in.csv:6: the row has 3 cell(s) and the header 2"


def test_tsv_may_leave_quotes_alone(read):
    assert texts(read("in.tsv", 'id\ttext\n1\t"No," she said\n2\tb\n')) == ['"No," she said', "b"]


def test_a_long_cell_and_a_named_encoding(read):
    assert texts(read("in.csv", f"text\n{'é' * 200_000}\n".encode("cp1252"), encoding="cp1252")) == ["é" * 200_000]


def test_a_text_column_makes_a_pipe_a_table(read):
    assert read("-", "n,body\n1,a\n", text_column="body") == ([{"id": "1", "text": "a", "n": "1"}], [])


def test_parquet_values_become_json_values(read):
    columns = {"text": ["a", None], "day": [date(2024, 2, 1)] * 2, "sum": [Decimal("1.10")] * 2}
    pq.write_table(pa.table(columns | {"raw": [b"\xff"] * 2, "x": [float("nan")] * 2}), "in.parquet")
    [chunk] = read_chunks(Input("in.parquet"), Position(), 8)
    other = {"day": "2024-02-01", "sum": "1.10", "raw": "/w==", "x": None}
    assert [task.row for task in chunk.tasks] == [{"id": "1", "text": "a", "entities": []} | other]
    assert chunk.rejects == [Reject("in.parquet", 2, '"text" is missing')]


def test_plain_text_is_one_document_or_one_a_line(read):
    content = "New\r\nYork\r\n\r\nOslo\r\n"
    assert read("note.txt", content) == ([{"id": "note", "text": content}], [])
    assert read("-", content) == ([{"id": "1", "text": content}], [])
    rows, _ = read("note.txt", format="lines")
    assert [(row["id"], row["text"]) for row in rows] == [("1", "New"), ("2", "York"), ("3", ""), ("4", "Oslo")]
    assert "say --from lines" in read("note.txt", max_characters=5)[1][0]


def test_a_folder_is_read_in_order_and_a_bad_file_is_a_reject(read, tmp_path):
    (tmp_path / "in" / "sub").mkdir(parents=True)
    files = {"a10.txt": b"ten", "a9.txt": b"nine", "b.pdf": b"%PDF-1", "c.csv": b"x\n1", "sub/d.txt": b""}
    for name, content in files.items():
        (tmp_path / "in" / name).write_bytes(content)
    (tmp_path / "in" / "e.txt").symlink_to("gone")
    rows, rejects = read("in")
    assert rows == [{"id": "a9", "text": "nine"}, {"id": "a10", "text": "ten"}, {"id": "sub/d", "text": ""}]
    assert [reject.split(":")[0] for reject in rejects] == ["in/b.pdf", "in/c.csv", "in/e.txt"]


def test_an_annotated_corpus_keeps_its_words(read):
    expected = [{"id": "1", "text": "to Bern.", "words": [[0, 2], [3, 8]]}]
    with pytest.warns(BartNerWarning, match="own entities are replaced"):
        assert read("a.conll", "to O\nBern. B-LOC\n")[0] == expected
        assert read("a.jsonl", '{"tokens": ["to", "Bern."], "ner_tags": ["O", "B-LOC"]}')[0] == expected
        assert read("-", "to O\nBern. B-LOC\n", format="conll")[0] == expected
    with pytest.warns(BartNerWarning, match="say --from text|own entities are replaced"):
        assert read("a.txt", "to O\nBern. B-LOC\n\nand O\n")[0][:1] == expected


def test_an_endless_pipe_is_read_as_it_comes(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    enough = threading.Event()

    def feed():
        with pipe.open("wb") as stream:
            stream.write(b'{"text": "%s"}\n' % (b"x" * 1000) * 2000)
            stream.flush()
            enough.wait(300)

    threading.Thread(target=feed, daemon=True).start()
    assert len(list(islice(Input(str(pipe)), 2000))) == 2000
    enough.set()


def test_wrong_settings_are_told_before_reading(read):
    with pytest.raises(BartNerError, match="no such file"):
        Input("gone.jsonl")
    with pytest.raises(BartNerError, match="cannot read 'xml'; these formats can be read: jsonl, csv"):
        read("a.txt", "a", format="xml")
    with pytest.raises(BartNerError, match="are for JSON Lines, CSV, Parquet and Excel"):
        read("a.txt", "a", format="lines", text_column="body")


SPEECH = 'id\ttext\n1\t"We will win.\n2\tIt is certain.\n3\tWe go to Bern."\n4\tOff to Bern\n'
SPOKEN = ['"We will win.', "It is certain.", 'We go to Bern."', "Off to Bern"]


@pytest.mark.parametrize(("name", "settings"), [("in.tsv", {}), ("in.csv", {}), ("-", {"text_column": "text"})])
def test_whole_rows_between_two_quotes_stay_rows(read, name, settings):
    with pytest.warns(BartNerWarning, match="read as rows; if they are one cell, say --quotes: 1 .*:2"):
        assert texts(read(name, SPEECH, **settings)) == SPOKEN


def test_an_option_settles_what_quotes_mean(read):
    assert texts(read("in.tsv", SPEECH + '5\t"Yes"\n', quotes=False)) == [*SPOKEN, '"Yes"']
    one_cell = "We will win.\n2\tIt is certain.\n3\tWe go to Bern."
    assert texts(read("in.tsv", quotes=True)) == [one_cell, "Off to Bern", "Yes"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", SPEECH.replace("\t", ",")),
        ("in.csv", 'text,id\n"We will win.,1\nSure, we will.,2\nIt is certain.,3\nGo.",4\nOff to Bern,5\n'),
        ("in.csv", 'speaker;text\nAnna;"We will win.\nPeter;We go to Bern."\nMaria;Off to Bern\n'),
        ("in.tsv", SPEECH.replace("2\t", "")),
        ("in.tsv", 'note\ttext\n\t"We will win.\n\tWe go to Bern."\n\tOff to Bern\n'),
        ("in.tsv", 'text\n"a\nb"\nc\n'),
    ],
)
def test_a_cell_that_could_be_rows_is_told_of(read, name, content):
    with pytest.warns(BartNerWarning, match="read as one cell; if each is a row, say --no-quotes: 1 .*:2"):
        assert len(texts(read(name, content))) == 2


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("letter", ["Hi\n\nThanks, Anna\n\tOslo", "Hi\nThanks, Anna", "Hi\nThanks,"])
def test_an_ordinary_cell_of_several_lines_raises_no_doubt(read, delimiter, letter):
    assert texts(read("in.csv", f'id{delimiter}text\n1{delimiter}"{letter}"\n')) == [letter]


def test_a_row_without_text_or_without_its_id_is_told_of(read):
    with pytest.warns(BartNerWarning, match="rows whose text is blank .*in.csv:3"):
        assert texts(read("in.csv", "id,text,n\n1,Oslo,4\nTotal,,4\n")) == ["Oslo", ""]
    with pytest.warns(BartNerWarning, match="an empty id is replaced by the record's position.*in.csv:3|repeated ids"):
        assert [row["id"] for row in read("in.csv", "id,text\n2,Oslo\n,Bern\n")[0]] == ["2", "2~2"]


def test_lines_that_each_open_a_quote_are_each_one_reject(read):
    rows, rejects = read("in.csv", "id,text\n" + 'b","a\n' * 20_000 + "1,c\n")
    assert (rows, len(rejects)) == ([{"id": "1", "text": "c"}], 20_000)


def test_any_text_of_a_folder_is_a_document_and_the_rest_is_named(read, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("notice.txt", "citation.txt", "README.md", "LICENSE"):
        (tmp_path / "in" / name).write_text("Some words.")
    with pytest.warns(BartNerWarning, match="in: passed over: LICENSE, README.md$"):
        assert [row["id"] for row in read("in")[0]] == ["citation", "notice"]


def test_each_file_of_a_folder_is_read_in_its_own_format(read, tmp_path):
    (tmp_path / "in").mkdir()
    files = {"a.txt": "Toll\n1,200 people", "b.conll": "to O\nus O\n", "c.csv": "text\nRow", "d": '{"text": "Line"}'}
    for name, content in files.items():
        (tmp_path / "in" / name).write_text(content)
    assert texts(read("in")) == ["Toll\n1,200 people", "to us", "Row", "Line"]


def test_the_key_of_the_id_may_be_in_any_case_for_tagging_and_in_a_corpus(read):
    record = {"ID": "a7", "Text": "Anna", "annotations": {"entities": [[0, 4, "PER"]]}}
    [row], _ = read("in.jsonl", json.dumps(record))
    assert row == {"id": "a7", "text": "Anna", "ID": "a7", "annotations": record["annotations"]}
    assert [(each.id, each.text) for each in read_documents("in.jsonl")] == [("a7", "Anna")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pairs.json", '[["Anna left", {"entities": [[0, 4, "PER"]]}]]'),
        ("gliner.json", '[{"tokenized_text": ["Anna", "left"], "ner": [[0, 0, "PER"]]}]'),
        (
            "inception.tsv",
            "#FORMAT=WebAnno TSV 3.3\n#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|value\n\n\n"
            "#Text=Anna left\n1-1\t0-4\tAnna\tPER\n1-2\t5-9\tleft\t_\n",
        ),
    ],
)
def test_the_texts_of_other_tools_exports_are_found(read, name, content):
    with pytest.warns(BartNerWarning, match="own entities are replaced"):
        assert texts(read(name, content)) == ["Anna left"]
