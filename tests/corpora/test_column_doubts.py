"""Files of columns that could be read in more than one way."""

import pytest

from bartner_hf import BartNerError
from tests.corpora.views import read, read_with_notices

HEAD_NURSE = [("Anna is head nurse", ["Person: Anna", "Job Title: head nurse"])]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "-DOCSTART- -X- O\nAnna -X- _ B-Person\nis -X- _ O\nhead -X- _ B-Job Title\nnurse -X- _ I-Job Title\n",
            HEAD_NURSE,
        ),
        ("Anna B-Person O\nis O O\nhead B-Job Title O\nnurse I-Job Title O\n", HEAD_NURSE),
        ("word tag\nAnna B-Person\nis O\nhead B-Job Title\nnurse I-Job Title\n", HEAD_NURSE),
        ("head -X- _ B-Job Title\nnurse -X- _ I-Job Title\n", [("head nurse", ["Job Title: head nurse"])]),
        ("in O\n1 B-Date of Birth\nMay I-Date of Birth\n", [("in 1 May", ["Date of Birth: 1 May"])]),
        ("has O\nHBV B-Hepatitis B\n", [("has HBV", ["Hepatitis B: HBV"])]),
    ],
)
def test_a_label_keeps_its_spaces(save, content, expected):
    documents, notices = read_with_notices(save(content))
    assert documents == expected
    assert "a space in the label" in notices


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Anna Berg _ O B-PER\nleft _ O O\nOslo _ O B-LOC\n", ("Anna Berg left Oslo", ["PER: Anna Berg", "LOC: Oslo"])),
        ("We PRP B-NP O\nNew York NNP B-NP B-LOC\nsaw VBD B-VP O\n", ("We New York saw", ["LOC: New York"])),
        ("took O\nvitamin B B-DRUG\n", ("took vitamin B", ["DRUG: vitamin B"])),
        ("1 owes O\n2 10 000 O\n3 Anna B-PER\n", ("owes 10 000 Anna", ["PER: Anna"])),
    ],
)
def test_a_word_keeps_its_spaces(save, content, expected):
    documents, notices = read_with_notices(save(content))
    assert documents == [expected]
    assert "a space in the word: 1 " in notices


@pytest.mark.parametrize("row", ["Anna\tB-PER\tsure", "Anna B-PER Berg I-PER"])
def test_other_long_rows_are_damaged(save, row):
    with pytest.raises(BartNerError, match="my.txt:3: expected 2 columns"):
        read(save(f"We\tO\nsaw\tO\n{row}\n"))


@pytest.mark.parametrize("ids", ["t1 t2 t3", "s1_w1 s1_w2 s1_w3", "0:3 4:7 8:11", "9f3a 07bc e5d1"])
def test_ids_are_not_taken_for_the_words(save, ids):
    path = save("{}\tthe\tO\n{}\tcat\tB-X\n{}\tthe\tO".format(*ids.split()))
    assert read_with_notices(path) == ([("the cat the", ["X: cat"])], "")


@pytest.mark.parametrize("content", ["a\tthe\tO\nb\tcat\tB-X\nc\tthe\tO", "that DT O\nthat IN O\ncat NN B-X"])
def test_a_doubt_about_the_word_column_is_told(save, content):
    assert "may be in column" in read_with_notices(save(content))[1]
    assert read_with_notices(save(content), columns=["1", "3"])[1] == ""


@pytest.mark.parametrize(
    "content",
    [
        'We\tO\n""""\tO\n","\tO\nAnna\tB-PER',
        '"We"\t"O"\n""""\t"O"\n","\t"O"\n"Anna"\t"B-PER"',
        'We,O\n"""",O\n",",O\nAnna,B-PER',
        'We;O\n"""";O\n,;O\nAnna;B-PER',
        'We, O\n"""", O\n",", O\nAnna, B-PER',
    ],
)
def test_a_spreadsheet_without_a_header(save, content):
    assert read_with_notices(save(content))[0] == [('We " , Anna', ["PER: Anna"])]


@pytest.mark.parametrize("words", [['"', '","'], ['"Hi"', "there"]])
def test_quotes_that_no_spreadsheet_wrote_stay(save, words):
    assert read_with_notices(save("".join(f"{word}\tO\n" for word in words))) == ([(" ".join(words), [])], "")


def test_tabs_mixed_with_spaces_are_told(save):
    assert "most words hold a space" in read_with_notices(save("Anna NNP\tB-PER\nleft VBD\tO\n"))[1]


@pytest.mark.parametrize(
    "tags",
    [
        ["PER-B", "PER-I", "O"],
        ["PER_B", "PER_E", "O"],
        ["b-PER", "i-PER", "o"],
        ["B-PER", "I-PER", "o"],
        ["B:PER", "I:PER", "O"],
        ["B-PER\xa0", "I-PER", "O\xa0"],
        ["B-PER\u200b", "I-PER", "O"],
    ],
)
def test_other_spellings_of_tags(save, tags):
    words, expected = ["Anna", "Berg", "left"], ([("Anna Berg left", ["PER: Anna Berg"])], "")
    assert read_with_notices(save("".join(map("{} {}\n".format, words, tags)))) == expected
    assert read_with_notices(save("".join(map("{}\t{}\n".format, words[:2], tags))))[0][0][1] == ["PER: Anna Berg"]
    assert read_with_notices(save([{"tokens": words, "ner_tags": tags}])) == expected
    assert read_with_notices(save("Anna 0\nBerg 1\nleft 2\n"), tag_names=tags) == expected


@pytest.mark.parametrize("tags", [["PER-BEGIN", "PER-IN"], ["BPER", "IPER"], ["e-mail", "Vitamin-E"]])
def test_tags_of_no_scheme_are_not_labels_in_silence(save, tags):
    record = {"tokens": ["a", "b", "c", "d"], "ner_tags": [*tags, "O", "O"]}
    for content in ([record], "".join(map("{} {}\n".format, *record.values()))):
        documents, notices = read_with_notices(save(content))
        assert documents == [("a b c d", [f"{tags[0]}: a", f"{tags[1]}: b"])]
        assert "tags of no scheme" in notices and repr(tags[0]) in notices


def test_a_comment_is_no_header(save):
    assert read(save("# text = a, word, b\na O\nOslo B-LOC\n")) == [("a Oslo", ["LOC: Oslo"])]


def test_labels_that_differ_only_in_case_are_told(save):
    documents, notices = read_with_notices(save("Anna B-Per\nBerg I-PER\n"))
    assert documents == [("Anna Berg", ["Per: Anna", "PER: Berg"])]
    assert "differ only in case or spacing, kept apart: 1 " in notices and "'Per' and 'PER'" in notices
