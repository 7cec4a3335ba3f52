import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.corpora import read_documents
from tests.corpora.views import read

WORDS = ["Ann", "Lee", "Ray", "saw", "Oslo"]
TAGGED = [("Ann Lee Ray saw Oslo", ["PER: Ann Lee Ray", "LOC: Oslo"])]


@pytest.mark.parametrize(
    "tags",
    [
        "I-PER I-PER I-PER O I-LOC",
        "B-PER I-PER I-PER O B-LOC",
        "B-PER I-PER E-PER O S-LOC",
        "B-PER I-PER L-PER O U-LOC",
        "B-PER M-PER E-PER O S-LOC",
    ],
)
def test_every_scheme_gives_the_same_entities(save, tags):
    assert read(save("\n".join(map(" ".join, zip(WORDS, tags.split(), strict=True))))) == TAGGED


def test_labels_without_a_prefix(save):
    path = save("We\tO\nsaw\tO\nNew\tplace-city\nYork\tplace-city\n")
    assert read(path) == [("We saw New York", ["place-city: New York"])]


@pytest.mark.parametrize(
    "content",
    [
        "-DOCSTART- -X- -X- O\n\nOslo N N I-LOC\nBern N N B-LOC\n# S S O",
        "-DOCSTART-\t-X-\t-X-\tO\n\nOslo\tN\tN\tI-LOC\nBern\tN\tN\tB-LOC\n#\tS\tS\tO",
        "-DOCSTART- O\n\nOslo I-LOC\nBern B-LOC\n# O",
        "-DOCSTART- -X- -X- O\n\t\nOslo N N I-LOC\nBern N N B-LOC\n# S S O",
    ],
)
def test_the_format_is_told_from_the_content(save, content):
    assert read(save(content)) == [("Oslo Bern #", ["LOC: Oslo", "LOC: Bern"])]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{tag} {word}"),
        ("", "{n}\t{word}\t{tag}"),
        ("", "NNP {word} {tag}"),
        ("", "doc7 {n} {tag} {word} NNP"),
        ("", "{word} NNP I-NP {tag}"),
        ("# sent_id = 1\n# text = Ann has type O\n", "{n}\t{word}\t{tag}\t_"),
        ("# global.columns = ID FORM NER\n", "{n}\t{word}\t{tag}"),
        ("token\tlabel\n", "{word}\t{tag}"),
        ("Tag;POS;Word\n", '{tag};NNP;"{word}"'),
        (",sentence_id,words,labels\n", "{n},0,{word},{tag}"),
    ],
)
def test_columns_in_any_order(save, header, row):
    tags = ["B-PER", "I-PER", "I-PER", "O", "B-LOC"]
    rows = [row.format(n=n + 1, word=WORDS[n], tag=tag) for n, tag in enumerate(tags)]
    assert read(save(header + "\n".join(rows))) == TAGGED


def test_a_table_may_name_a_sentence_on_its_first_row_only(save):
    path = save('Sentence #,Word,Tag\nSentence: 1,Oslo,B-geo\n,",",O\n,NA,O\nSentence: 2,"""",O\n,Bern,B-geo\n')
    assert read(path) == [("Oslo , NA", ["geo: Oslo"]), ('" Bern', ["geo: Bern"])]


@pytest.mark.parametrize(
    "content",
    [
        "Bank B-ORG O\nof I-ORG O\nOslo I-ORG B-LOC\nshut O O",
        "Bank B-ORG\nof I-ORG\nOslo L-ORG|U-LOC\nshut O",
        "Bank B-ORG\nof I-ORG\nOslo I-ORG B-LOC\nshut O",
        "d 0 0 Bank N (TOP(NP* - - - - (ORG* -\nd 0 1 of P * - - - - * -\n"
        "d 0 2 Oslo N *) - - - - (LOC)) -\nd 0 3 shut V *) - - - - * -\n#end document",
    ],
)
def test_nesting(save, content):
    assert read(save(content)) == [("Bank of Oslo shut", ["ORG: Bank of Oslo", "LOC: Oslo"])]


def test_joined_tags_may_cross(save):
    assert read(save("a B-X\nb L-X|B-Y\nc L-Y\nd O")) == [("a b c d", ["X: a b", "Y: b c"])]


def test_a_tag_column_that_is_empty_for_long_is_not_mistaken_for_the_chunks(save):
    documents = read(save("Fine JJ I-NP O\n\n" * 1500 + "Oslo NNP I-NP B-LOC\n"))
    assert documents == [("Fine", [])] * 1500 + [("Oslo", ["LOC: Oslo"])]


def test_a_column_of_predictions_is_noticed_and_can_be_chosen(save):
    path = save("Oslo B-LOC B-LOC\nwon O B-PER\n")
    with pytest.warns(BartNerWarning, match="tagged twice.*--columns"):
        read(path)
    assert read(path, columns=["1", "2"]) == [("Oslo won", ["LOC: Oslo"])]
    with pytest.raises(BartNerError, match="has no column 4"):
        read(path, columns=["1", "4"])


def test_integer_tags_ask_for_names(save):
    path = save("Oslo 1\nwon 0\n")
    with pytest.raises(BartNerError, match="--tag-names"):
        read(path, skip_bad=True)
    assert read(path, tag_names=["O", "B-LOC"]) == [("Oslo won", ["LOC: Oslo"])]


def test_marked_documents_are_named(save):
    documents = read_documents(save("-DOCSTART- O\n\na O\n\nb O\n\n-DOCSTART- O\n\nc O\n\n# newdoc id = x\nd O\n"))
    assert [(d.id, d.document) for d in documents] == [("1", "1"), ("2", "1"), ("3", "2"), ("4", "x")]


@pytest.mark.parametrize(
    ("line", "cause"), [("York", "expected 2 columns but found 1"), ("York X-LOC", "column 2 holds 'X-LOC', not a tag")]
)
def test_a_damaged_sentence_is_named_or_skipped_without_moving_the_others(save, line, cause):
    path = save(f"Oslo B-LOC\n\nNew B-LOC\n{line}\n\nBern B-LOC\n")
    with pytest.raises(BartNerError, match=f"my.txt:4: {cause}"):
        read(path)
    with pytest.warns(BartNerWarning, match="damaged records skipped: 1 "):
        assert [(d.id, d.text) for d in read_documents(path, skip_bad=True)] == [("1", "Oslo"), ("3", "Bern")]
