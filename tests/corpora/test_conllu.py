import pytest

from bartner_hf import BartNerError
from bartner_hf.corpora import read_documents
from tests.corpora.views import read, read_with_notices

ROWS = ["1 Banco", "2-3 del", "2 de", "3 el", "3.1 elided", "4 Sur", "5 abre"]
BANK = [("Banco de el Sur abre", ["ORG: Banco de el Sur"])]


def sentence(misc, comments="# newdoc id = news\n# sent_id = s1\n# text = Banco del Sur abre\n"):
    rows = ("\t".join([*row.split(), *"_______", cell]) for row, cell in zip(ROWS, misc.split(), strict=True))
    return comments + "\n".join(rows) + "\n\n"


TAGGED = "SpaceAfter=No|name=B-ORG _ name=I-ORG name=I-ORG _ name=I-ORG|SpaceAfter=No name=O"


@pytest.mark.parametrize(
    "misc",
    [
        TAGGED,
        "NE=B-ORG _ NE=I-ORG NE=I-ORG CopyOf=1 NE=L-ORG _",
        "ner=B-ORG ner=I-ORG _ _ _ ner=E-ORG ner=O",
        "Mention=B-ORG|Chunk=B-NP _ Mention=I-ORG Mention=I-ORG _ Mention=I-ORG Chunk=B-VP",
        "B-ORG|SpaceAfter=No _ I-ORG I-ORG _ SpaceAfter=No|I-ORG O",
        "B-ORG _ I-ORG I-ORG _ I-ORG O",
    ],
)
def test_ranges_and_empty_nodes_are_no_words(save, misc):
    path = save(sentence(misc))
    assert read_with_notices(path) == read_with_notices(path, format="conllu") == (BANK, "")


def test_tags_in_a_column_of_their_own_skip_ranges_too(save):
    tags = ["B-ORG", "_", "I-ORG", "I-ORG", "_", "I-ORG", "O"]
    path = save("# global.columns = ID FORM NER\n" + "".join(map("{} {}\n".format, ROWS, tags)).replace(" ", "\t"))
    assert read_with_notices(path) == (BANK, "")


def test_sentences_and_documents_keep_their_ids(save):
    documents = read_documents(save(sentence(TAGGED) + sentence(TAGGED, "") + sentence(TAGGED, "# newdoc\n")))
    assert [(d.id, d.document) for d in documents] == [("s1", "news"), ("2", "news"), ("3", "1")]


def test_a_treebank_without_tags_is_not_gold_without_entities(save):
    path = save(sentence("Entity=(1-org _ _ _ _ Entity=1) SpaceAfter=No"))
    with pytest.raises(BartNerError, match="no tags .* MISC column; it has the attributes Entity, SpaceAfter"):
        read(path)
    assert read(path, keep_unannotated=True) == [(BANK[0][0], [])]


def test_two_attributes_of_tags_ask_for_a_choice(save):
    path = save(sentence(TAGGED.replace("name=O", "Guess=B-PER")))
    with pytest.raises(BartNerError, match="could be in name, Guess; choose with --columns FORM,name"):
        read(path)
    assert read(path, columns=["FORM", "name"]) == BANK


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\t_\tname=O", "", "expected 10 columns but found 8"),
        ("name=O", "name=X", "name is 'X'"),
        ("5\t", "x\t", "the ID"),
    ],
)
def test_a_damaged_row_names_its_line(save, old, new, cause):
    path = save(sentence(TAGGED).replace(old, new) + sentence(TAGGED))
    with pytest.raises(BartNerError, match=f"my.txt:10: {cause}"):
        read(path)
    assert read_with_notices(path, skip_bad=True)[0] == BANK
