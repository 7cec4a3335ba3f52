import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.corpora import read_documents
from bartner_hf.corpora.records import make_sentence
from bartner_hf.evaluation import score_documents

TAGS = ["DET", "ADJ", "NOUN", "ADP", "VERB"]
MATRIX = [[923, 0, 0, 0, 1], [2, 1255, 132, 1, 5], [0, 7, 4499, 1, 18], [0, 0, 0, 2332, 1], [0, 5, 132, 2, 3436]]


def read_word_tags(path, **options):
    return read_documents(path, format="conll", word_tags=True, **options)


def test_accuracy_precision_and_recall_of_a_known_matrix():
    pairs = [(TAGS[g], TAGS[p]) for g, row in enumerate(MATRIX) for p, count in enumerate(row) for _ in range(count)]
    gold, predicted = (
        [make_sentence("1", ["w"] * len(tags), [(tag, [(at, at + 1)]) for at, tag in enumerate(tags)])]
        for tags in zip(*pairs, strict=True)
    )
    report = score_documents(gold, predicted)
    noun = report["per_label"]["NOUN"]
    assert [round(100 * x, 2) for x in (report["recall"], noun["precision"], noun["recall"])] == [97.59, 94.46, 99.43]
    assert [[report["confusion"]["pairs"][row].get(column, 0) for column in TAGS] for row in TAGS] == MATRIX


@pytest.mark.parametrize(
    ("column", "tags"), [("2", [["#", "NN", "NN"], ["-"]]), ("3", [["O", "B-X", "I-X"], ["O"]])], ids=["bare", "bio"]
)
def test_cells_are_taken_as_they_are(tmp_path, column, tags):
    (path := tmp_path / "a.conll").write_text("-DOCSTART- -X- O\n\n# # O\nbus NN B-X\nstop NN I-X\n\n- - O\n")
    documents = read_word_tags(str(path), columns=["1", column])
    assert [each.text for each in documents] == ["# bus stop", "-"]
    assert [[entity.label for entity in each.entities] for each in documents] == tags


def test_a_short_row_is_named_or_skipped(tmp_path):
    (path := tmp_path / "a.conll").write_text("a DT\nbus NN\n\nthe DT\nstop\n")
    with pytest.raises(BartNerError, match=r"a\.conll:5: expected 2 columns but found 1"):
        read_word_tags(str(path), columns=["1", "2"])
    with pytest.warns(BartNerWarning, match="skipped: 1"):
        assert len(read_word_tags(str(path), columns=["1", "2"], skip_bad=True)) == 1
