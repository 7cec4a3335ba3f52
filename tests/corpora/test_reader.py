import gzip
import json
import shutil

import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.corpora import iter_documents, read_documents, read_splits
from bartner_hf.files.file import MAX_RECORD_CHARACTERS
from tests.corpora.views import read

CLEAN = {
    "conll": "Zürich B-LOC\nwon O\n",
    "csv": "word,tag\nZürich,B-LOC\nwon,O\n",
    "dai": "Zürich won\n0,0 LOC\n",
    "pubtator": "1|t|Zürich\n1|a|won\n1\t0\t6\tZürich\tLOC\n",
    "doccano": '{"text": "Zürich won", "label": [[0, 6, "LOC"]]}\n',
    "w2ner": '[\n{"sentence": ["Zürich", "won"], "ner": [{"index": [0], "type": "LOC"}]}\n]\n',
}
WON = [("Zürich won", ["LOC: Zürich"])]
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "padded": lambda text: "\n \n" + text.replace("\n", "  \n") + "\n\t\n",
    "no last newline": str.rstrip,
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("format", CLEAN)
def test_untidy_files_read_as_clean_ones(save, format, way):
    assert read(save(SAVED_AS[way](CLEAN[format]))) == WON


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_an_encoding_without_a_bom_must_be_named(save, encoding):
    path = save(CLEAN["dai"].replace("ü", "ü" if encoding == "cp1252" else "u").encode(encoding))
    with pytest.raises(BartNerError, match=f"my.txt: not utf-8 text.*--encoding {encoding}"):
        read(path)
    assert read(save(CLEAN["dai"].encode(encoding)), encoding=encoding) == WON


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: '{"text": "' + "x" * MAX_RECORD_CHARACTERS + '"}', "at most 10,000,000 characters"),
        (lambda: gzip.compress(b'[{"text": "' + b"x" * 3 * MAX_RECORD_CHARACTERS, 1), "at most 10,000,000 characters"),
        (lambda: ("x" * 10_000 + " O\n") * 1001, "at most 10,000,000 characters"),
        (lambda: '{"text": "a", "x": ' + "[" * 60 + "]" * 60 + "}", "at most 50 levels"),
        (lambda: '[{"x": ' + "[" * 100_000, "at most 50 levels"),
        (lambda: "a " + "|".join(["B-X"] * 60), "at most 50 levels"),
        (lambda: gzip.compress(b"Oslo B-LOC\n" * 99)[:-12], "damaged gzip data"),
        (lambda: b"PK\x03\x04...", "a zip archive or an Office file"),
        (lambda: '{"text": "\\ud83d"}', "half of a surrogate pair"),
    ],
)
def test_limits_and_broken_files_name_the_cause(save, content, cause):
    with pytest.raises(BartNerError, match=f"my.txt.*{cause}"):
        read(save(content()))


def test_an_array_longer_than_the_buffer(save, monkeypatch):
    monkeypatch.setattr("bartner_hf.files.json_records.MAX_RECORD_CHARACTERS", 40)
    texts = [str(number) for number in range(200)]
    assert [text for text, _ in read(save(json.dumps([{"text": text} for text in texts], indent=1)))] == texts


def test_documents_come_before_the_file_has_been_read(save):
    assert next(iter_documents(save('{"text": "a"}\nbroken'))).text == "a"


@pytest.mark.parametrize(
    "names",
    [
        ("eng.train", "eng.testa", "eng.testb"),
        ("train.txt", "valid.txt", "test.txt"),
        ("train/a.tsv", "devel/a.tsv", "test/a.tsv"),
        ("data/x_trainset.txt", "data/validation-0-of-1.txt", "data/test_set.txt"),
    ],
)
def test_a_folder_of_splits(save, tmp_path, names):
    save("Terms.", "corpus/LICENSE")
    for word, name in zip("abc", names, strict=True):
        save(f"{word} O\n", f"corpus/{name}")
    archive = shutil.make_archive(tmp_path / "packed", "gztar", tmp_path / "corpus")
    for source in (tmp_path / "corpus", archive):
        assert {name: d[0].text for name, d in read_splits(source).items()} == {"train": "a", "dev": "b", "test": "c"}
        with pytest.raises(BartNerError, match="holds the splits train, dev, test"):
            read(source)
        assert read(f"{source}/{names[1]}") == [("b", [])]


def test_files_beside_splits_are_told_of_and_rivals_are_refused(save, tmp_path):
    for name in ("train.txt", "test.txt", "more.txt"):
        save("a O\n", name)
    with pytest.warns(BartNerWarning, match="left out.*more.txt"):
        assert list(read_splits(tmp_path)) == ["train", "test"]
    (tmp_path / "more.txt").rename(tmp_path / "train_small.txt")
    with pytest.raises(BartNerError, match="train.txt, train_small.txt could each be the train split"):
        read_splits(tmp_path)


def test_positions_run_on_through_a_folder_of_files(save, tmp_path):
    for name in ("part10", "part2", "blood_test"):
        save(f"{name} O\n", name)
    documents = read_splits(tmp_path)["all"]
    assert [(d.id, d.text) for d in documents] == [("1", "blood_test"), ("2", "part2"), ("3", "part10")]


def test_repeated_ids_become_unique(save):
    with pytest.warns(BartNerWarning, match="repeated ids.*: 2 "):
        documents = read_documents(save([{"id": id, "text": "x"} for id in ("a", "a~2", "a", "a")]))
    assert [document.id for document in documents] == ["a", "a~2", "a~3", "a~4"]


def test_labels_filter_and_an_absent_one_lists_those_present(save, tmp_path):
    save("Oslo B-LOC\nAnn B-PER\n", "train.txt")
    save("Acme B-ORG\n", "test.txt")
    with pytest.warns(BartNerWarning, match="has no label per; its labels: LOC, ORG, PER") as notices:
        splits = read_splits(tmp_path, labels=["LOC", "per"])
    assert len(notices) == 1
    assert [[e.label for e in documents[0].entities] for documents in splits.values()] == [["LOC"], []]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"format": "xml"}, "can be read: jsonl"), ({"encoding": "ansi9"}, "unknown encoding"), ({"labels": "A"}, "list")],
)
def test_mistaken_options(save, options, message):
    with pytest.raises(BartNerError, match=message):
        read(save("a O\n"), **options)
