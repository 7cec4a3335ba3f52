"""Offsets from tools that do not count code points."""

import json

import pytest

from bartner_hf import Document, Entity
from bartner_hf.corpora import read_documents, write_documents
from tests.corpora.views import read_with_notices

BOTH = "😀😀 Hi\r\nall\r\nand\r\nAnna left"  # Anna is at 17 in code points, and at 16 for doccano


@pytest.mark.parametrize(
    ("text", "label", "entities", "counting"),
    [
        (
            "Memo\r\nDate: today\r\nWe hired Anna Berg in Oslo today.",
            [[26, 35, "PER"], [39, 43, "LOC"]],
            ["PER: Anna Berg", "LOC: Oslo"],
            "CRLF as one character",
        ),
        (
            "😀😀 I saw Anna in Paris today",
            [[11, 15, "PER"], [19, 24, "LOC"]],
            ["PER: Anna", "LOC: Paris"],
            "UTF-16 units",
        ),
        ("😀 in Oslo", [[6, 10, "LOC"]], ["LOC: Oslo"], "UTF-16 units"),
        (BOTH, [[16, 20, "PER"]], ["PER: Anna"], "CRLF as one character and UTF-16 units"),
    ],
)
def test_doccano_offsets_are_repaired_by_the_words(save, text, label, entities, counting):
    with_ids = [{"start_offset": start, "end_offset": end, "label": name} for start, end, name in label]
    for record in ({"text": text, "label": label}, {"text": text, "entities": with_ids}):
        documents, notices = read_with_notices(save([record]))
        assert documents == [(text, entities)]
        assert f"repaired, as they counted {counting}: {len(label)} " in notices


@pytest.mark.parametrize(("text", "start", "end"), [(BOTH, 17, 21), ("😀 Anna left", 2, 7), ("Annas 😀", 0, 4)])
def test_offsets_that_fit_stay_without_a_notice(save, text, start, end):
    assert read_with_notices(save([{"text": text, "label": [[start, end, "PER"]]}])) == ([(text, ["PER: Anna"])], "")


@pytest.mark.parametrize(("text", "start", "end"), [("😀明日は京都から", 4, 6), ("😀 so unhappily", 8, 11)])
def test_where_the_words_cannot_tell_the_doubt_is_told(save, text, start, end):
    documents, notices = read_with_notices(save([{"text": text, "label": [[start, end, "X"]]}]))
    assert documents == [(text, [f"X: {text[start:end]}"])]
    assert "do not show how offsets were counted" in notices


def test_what_is_written_for_doccano_counts_as_doccano_does(tmp_path):
    documents = [
        Document("a", BOTH, (Entity("PER", ((17, 21),)),)),
        Document("b", "😀明日は京都", (Entity("X", ((4, 5),)),)),
    ]
    write_documents(documents, tmp_path / "out", format="doccano")
    records = map(json.loads, (tmp_path / "out").read_text().splitlines())
    assert [record["label"] for record in records] == [[[16, 20, "PER"]], [[5, 6, "X"]]]
    assert [d.to_row() for d in read_documents(tmp_path / "out")] == [d.to_row() for d in documents]


def test_a_quote_settles_both_countings_at_once(save):
    documents, notices = read_with_notices(
        save([{"text": BOTH, "label": [{"start": 16, "end": 20, "text": "Anna", "labels": ["PER"]}]}])
    )
    assert documents == [(BOTH, ["PER: Anna"])]
    assert "CRLF as one character and UTF-16 units" in notices


@pytest.mark.parametrize("entity", [[4, 7, "PER"], {"start": 4, "end": 7, "text": "Zoë", "labels": ["PER"]}])
def test_a_text_that_was_decomposed_after_it_was_annotated(save, entity):
    documents, notices = read_with_notices(save([{"text": "Ole\u0301 Zoe\u0308 left", "label": [entity]}]))
    assert documents[0][1] == ["PER: Zoe\u0308"]
    assert "a letter and its accent as one" in notices


def test_the_own_format_is_never_repaired_but_a_better_fit_is_told(save):
    documents, notices = read_with_notices(save([{"text": BOTH, "entities": [{"label": "X", "spans": [[16, 20]]}]}]))
    assert documents[0][1] == ["X: Ann"]
    assert "fit the words better counting CRLF as one character and UTF-16 units" in notices


def test_a_part_of_a_word_after_an_accent_comes_back_from_doccano(tmp_path):
    documents = [Document("a", "e\u0301 (cats", (Entity("X", ((3, 7),)),))]
    write_documents(documents, tmp_path / "out", format="doccano")
    assert read_documents(tmp_path / "out") == documents
