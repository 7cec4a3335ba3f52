import pytest

from bartner_hf import BartNerError
from bartner_hf.corpora import read_documents
from tests.corpora.views import read, read_with_notices

DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"


def export(body, *layers):
    """Rows are written here with spaces. INCEpTION ends each with a tab."""
    lines = [line if line[:1] in ("", "#") else line.replace(" ", "\t") + "\t" for line in body.split("\n")]
    return "\n".join(["#FORMAT=WebAnno TSV 3.3", *(layers or ["#T_SP=webanno.custom.Span|value"]), "", "", *lines, ""])


ANNA = "#Text=Anna Berg left.\n1-1 0-4 Anna PER[1]|FIRST[2]\n1-2 5-9 Berg PER[1]\n1-3 10-14 left _\n1-4 14-15 . _"
READ = ("Anna Berg left.", ["FIRST: Anna", "PER: Anna Berg"])


def test_stacked_annotations_and_those_of_several_tokens(save):
    assert read_with_notices(save(export(ANNA))) == ([READ], "")
    assert read(save(export(ANNA).partition("\n\n")[2])) == [READ]
    assert read(save(export(ANNA) * 2), format="webanno")[1] == READ
    assert read_documents(save(export(ANNA), "note.tsv"))[0].id == "note"


def test_neighbours_without_a_number_are_two_entities(save):
    assert read(save(export("#Text=Oslo Bern\n1-1 0-4 Oslo LOC\n1-2 5-9 Bern LOC")))[0][1] == ["LOC: Oslo", "LOC: Bern"]


def test_a_number_that_comes_again_joins_no_distant_tokens(save):
    body = "#Text=Oslo or Bern\n1-1 0-4 Oslo LOC[1]\n1-2 5-7 or _\n1-3 8-12 Bern LOC[1]"
    documents, notices = read_with_notices(save(export(body)))
    assert documents[0][1] == ["LOC: Oslo", "LOC: Bern"]
    assert "came again after a gap" in notices


def test_parts_of_tokens(save):
    body = "#Text=proNew Yorkers\n1-1 0-6 proNew _\n1-1.1 3-6 New LOC[1]\n1-2 7-14 Yorkers X\n1-2.1 7-11 York LOC[1]"
    documents, notices = read_with_notices(save(export(body + "\n1-2.2 14-14  MARK")))
    assert documents[0][1] == ["LOC: New York", "X: Yorkers"]
    assert "cover no text, left out: 1 " in notices


@pytest.mark.parametrize("width", [2, 1])
def test_offsets_count_utf16_units_through_the_document(save, width):
    def at(start, end):
        return f"{start + width}-{end + width}"

    body = f"#Text=😀 Hi\n1-1 0-{width} 😀 _\n1-2 {at(1, 3)} Hi X[1]\n\n#Sentence.id=s2\n#Text=to\\r\n#Text=Oslo\n"
    body += f"2-1 {at(5, 7)} to X[1]\n2-2 {at(9, 13)} Oslo LOC"
    assert read_with_notices(save(export(body))) == ([("😀 Hi\n to\r\nOslo", ["X: Hi\n to", "LOC: Oslo"])], "")


def test_escapes(save):
    body = "#Text=a_b\\tC:\\\\n [1]\n1-1 0-3 a\\_b Job\\_title\n1-2 4-8 C:\\n a\\|b[1]|\\*[2]\n1-3 9-12 [1] ref\\[3\\]"
    labels = ["Job_title: a_b", "*: C:\\n", "a|b: C:\\n", "ref[3]: [1]"]
    assert read(save(export(body))) == [("a_b\tC:\\n [1]", labels)]


def test_every_layer_of_entities_is_read_and_the_others_are_named(save):
    layers = [
        f"#T_SP={DKPRO}.lexmorph.type.pos.POS|PosValue|coarseValue",
        f"#T_SP={DKPRO}.ner.type.NamedEntity|identifier|value",
        "#T_SP=webanno.custom.Drug|",
        "#T_SP=webanno.custom.Event|negated|ROLE_webanno.custom.Event:args_webanno.custom.Link|webanno.custom.Drug|sort",
        "#T_RL=webanno.custom.Takes|how|BT_webanno.custom.Drug",
    ]
    body = "#Text=Anna took aspirin\n1-1 0-4 Anna NNP * Q7 PER _ _ _ _ _ _ _\n"
    body += "1-2 5-9 took VBD * _ _ _ false what 1-3 INTAKE _ _\n1-3 10-17 aspirin NN * * * * _ _ _ _ oral 1-1"
    path = save(export(body, *layers))
    documents, notices = read_with_notices(path)
    assert documents[0][1] == ["PER: Anna", "INTAKE: took", "Drug: aspirin", "NamedEntity: aspirin"]
    assert all(word in notices for word in ("layer POS", "layer Takes", "without a label"))
    assert read_with_notices(path, columns=["Drug", "Event"]) == ([(documents[0][0], documents[0][1][1:3])], "")


def test_a_doubt_about_the_feature_is_told(save):
    path = save(export("#Text=Anna\n1-1 0-4 Anna sure PER", "#T_SP=webanno.custom.Name|certainty|sort"))
    assert "from Name.certainty but may be in Name.sort" in read_with_notices(path)[1]
    assert read_with_notices(path, columns=["Name.sort"]) == ([("Anna", ["PER: Anna"])], "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("10-14", "11-14", "the token is not what"),
        ("left _", "left", "expected 4 columns but found 3"),
        ("1-3 10-14", "1-3", "expected #Text="),
    ],
)
def test_a_damaged_row_names_its_line(save, old, new, cause):
    path = save(export(ANNA.replace(old, new)))
    with pytest.raises(BartNerError, match=f"my.txt:8: {cause}"):
        read(path)
    assert read_with_notices(path, skip_bad=True)[0] == [READ]


def test_a_huge_offset_is_refused_rather_than_padded(save):
    with pytest.raises(BartNerError, match="my.txt:6: a record may have at most"):
        read(save(export("#Text=a\n1-1 999999999999-1000000000000 a _")))
