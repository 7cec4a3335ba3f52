"""Dai inline, Lu and Roth, PubTator and plain text."""

import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.corpora import read_documents
from tests.corpora.views import read


def test_dai_ends_are_inclusive(save):
    path = save("Fine .\n\n\nknee pain and swelling\n0,1 ADR|0,0,3,3 Side effect\n")
    assert read(path) == [
        ("Fine .", []),
        ("knee pain and swelling", ["ADR: knee pain", "Side effect: knee + swelling"]),
    ]


@pytest.mark.parametrize("pos", ["", "DT NN NN VBZ\n"])
def test_lu_and_roth_ends_are_exclusive(save, pos):
    path = save(f"The p53 gene works\n{pos}1,3 G#DNA|1,2 G#protein\n\n")
    assert read(path) == [("The p53 gene works", ["G#protein: p53", "G#DNA: p53 gene"])]


def test_lu_and_roth_heads_are_not_fragments(save):
    with pytest.warns(BartNerWarning, match="heads of entities"):
        assert read(save("the old man left\nDT JJ NN VBD\n0,3,2,3 PER\n"))[0][1] == ["PER: the old man"]


def test_a_file_that_could_be_either_names_the_choices(save):
    path = save("knee pain came back\n0,1 ADR\n")
    with pytest.raises(BartNerError, match="--from dai.*--from lu-roth"):
        read(path)
    assert read(path, format="dai")[0][1] == ["ADR: knee pain"]
    assert read(path, format="lu-roth")[0][1] == ["ADR: knee"]


def test_a_number_in_columns_is_not_an_inline_entity(save):
    assert read(save("Oslo B-LOC\n1,000 O\n")) == [("Oslo 1,000", ["LOC: Oslo"])]


def test_an_inline_entity_outside_the_sentence_names_its_line(save):
    with pytest.raises(BartNerError, match=r"my.txt:5: an entity includes word 7 \(from 0\) but the sentence has 2"):
        read(save("Rash .\n0,0 ADR\n\nRash .\n7,7 ADR\n"))


@pytest.mark.parametrize(("padding", "start"), [("", 13), ("  ", 13), ("  ", 15)])
def test_pubtator_title_and_abstract_share_offsets(save, padding, start):
    path = save(f"9|t|Rash.{padding}\n9|a|It was gout.\n9\t{start}\t{start + 4}\tgout\tDisease\tD1\n9\tCID\tD1\tD2\n")
    with pytest.warns(BartNerWarning, match="relations, left out: 1 "):
        [document] = read_documents(path)
    assert (document.id, document.entities[0].spans) == ("9", ((start, start + 4),))


@pytest.mark.parametrize("text", ["Blood type O", "The B-cell count fell.\r\nSeen on day 3\r\n", "[sic] fine", ""])
def test_prose_is_one_text_where_text_is_accepted(save, text):
    assert [(d.id, d.text) for d in read_documents(save(text, "note.txt"), accept_text=True)] == [("note", text)]


def test_prose_is_otherwise_refused_with_the_choices(save):
    path = save("The B-cell count fell.\n\nSo it goes on.\n")
    with pytest.raises(BartNerError, match="cannot tell the format.*--from: jsonl.*brat, conll"):
        read(path)
    assert [d.text for d in read_documents(path, format="lines")] == ["The B-cell count fell.", "", "So it goes on."]


def test_parts_of_speech_that_do_not_match_the_words_are_counted(tmp_path):
    (path := tmp_path / "genia.txt").write_text("T\xa0cells grow\nNN NNS VBP\n0,2 G#cell_type\n", encoding="utf-8")
    with pytest.raises(BartNerError, match="genia.txt:3: the sentence has 2 words but 3 parts of speech"):
        read_documents(path, format="lu-roth")
