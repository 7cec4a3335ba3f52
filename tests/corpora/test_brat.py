import pytest

from bartner_hf import BartNerError, BartNerWarning, Document, Entity
from bartner_hf.corpora import read_documents, write_documents

RASH = "Rash on both arms."
CRLF = "No fever.\r\nReports chest\r\n  pain today.\r\n"


@pytest.fixture
def brat(save):
    def write(text, annotations):
        save(text, "brat/a.txt")
        return save(annotations, "brat/a.ann").parent

    return write


def spans(folder, **options):
    return [entity.spans for document in read_documents(folder, **options) for entity in document.entities]


def test_fragments_among_other_lines(brat, tmp_path):
    others = "R1\tOf Arg1:T2 Arg2:T2\nA1\tNeg T2\nE1\tX:T2\nN1\tRef T2 db:1\tx\n*\tOR T2 T2\n#1\tAnnotatorNotes T2\tx\n"
    folder = brat("Left knee pain and swelling.", "T2\tFinding 0 9;19 27\tLeft knee swelling\n" + others)
    with pytest.warns(BartNerWarning, match="no attribute, relation .*: 1 "):
        documents = read_documents(folder)
    assert documents[0].entities == (Entity("Finding", ((0, 9), (19, 27))),)
    write_documents(documents, tmp_path / "out", format="brat")
    assert (tmp_path / "out/a.ann").read_text() == (
        "T1\tFinding 0 9;19 27\tLeft knee swelling\nA1\tNeg T1\nR2\tOf Arg1:T1 Arg2:T1\nN3\tReference T1 db:1\tx\n"
        "#4\tAnnotatorNotes T1\tx\n"
    )


def test_an_event_stands_for_its_trigger(brat):
    lines = (
        "A1\tPOLARITY E1 NEG\nM1 Old T2\nR1\tMODIFY Arg1:T2 Arg2:E1\t\nE1\tSign:T1 Site2:T2\nR2\tOf Arg1:T1 Arg2:T9\n"
    )
    with pytest.warns(BartNerWarning, match="of which an end is no entity, left out: 1 "):
        [document] = read_documents(brat(RASH, f"{lines}T1\tSign 0 4\tRash\nT2\tPart 13 17\tarms\n"))
    assert [(row["attributes"], row["relations"]) for row in document.to_row()["entities"]] == [
        ({"POLARITY": "NEG"}, [{"label": "Site", "to": 1}]),
        ({"Old": True}, [{"label": "MODIFY", "to": 0}]),
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_offsets_count_the_carriage_return(brat, tmp_path, bom):
    documents = read_documents(brat(bom + CRLF, bom + "T1\tFinding 19 24;28 32\tchest pain\r\n"))
    assert documents == [Document("a", CRLF, (Entity("Finding", ((19, 32),)),))]
    write_documents(documents, tmp_path / "out", format="brat")
    assert (tmp_path / "out/a.txt").read_bytes() == CRLF.encode()
    assert (tmp_path / "out/a.ann").read_text() == "T1\tFinding 19 24;28 32\tchest pain\n"


@pytest.mark.parametrize(
    ("text", "offsets", "repaired", "notice"),
    [
        (CRLF, "18 23;26 30", (19, 32), "CRLF as one character"),
        (CRLF.replace("\r", ""), "19 24;28 32", (18, 30), "LF as CRLF"),
        ("\ufeff" + CRLF, "20 25;29 33", (19, 32), "a BOM"),
        ("\U0001f9ea\U0001f9ea chest pain today", "5 15", (3, 13), "UTF-16 units"),
    ],
)
def test_offsets_counted_otherwise_are_repaired_with_a_notice(brat, text, offsets, repaired, notice):
    with pytest.warns(BartNerWarning, match=f"repaired, as they counted {notice}"):
        assert spans(brat(text, f"T1\tFinding {offsets}\tchest pain\n")) == [(repaired,)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("13 17;0 4\tarms Rash", ((0, 4), (13, 17))),
        ("13 17;0 4\tRash arms", ((0, 4), (13, 17))),
        ("0 7;5 12\tRash on on both", ((0, 12),)),
        ("0 7;5 12\tRash on both", ((0, 12),)),
    ],
)
def test_fragments_are_sorted_and_merged(brat, line, expected):
    assert spans(brat(RASH, f"T1\tFinding {line}\n")) == [expected]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("17 13\tarms", "ends at 13, before its start at 17"),
        ("0 3\tRash", "quotes other text than the text has at 0 3"),
        ("0 99\tRash", "ends at 99 but the text has 18 characters"),
        ("zero four\tRash", "is not of the form"),
    ],
)
def test_a_bad_entity_is_named_or_skipped(brat, line, cause):
    folder = brat(RASH, f"T1\tPart 13 17\tarms\nT7\tFinding {line}\n")
    with pytest.raises(BartNerError, match=f"brat/a.ann:2: T7 {cause}"):
        spans(folder)
    with pytest.warns(BartNerWarning, match="damaged records skipped: 1 "):
        assert spans(folder, skip_bad=True) == [((13, 17),)]


def test_one_wrong_quote_among_right_ones_is_kept_with_a_notice(brat):
    folder = brat(RASH, "T1\tA 0 4\tRash\nT2\tA 5 7\ton\nT3\tA 8 12\tboth\nT4\tA 13 17\tlegs\n")
    with pytest.warns(BartNerWarning, match="kept by their offsets.*a.ann:4: T4"):
        assert len(spans(folder)) == 4


def test_an_empty_ann_is_a_negative(brat):
    assert read_documents(brat(RASH, "")) == [Document("a", RASH)]


def test_either_file_names_the_pair(brat):
    folder = brat(RASH, "T1\tFinding 0 4\tRash\n")
    assert spans(folder / "a.txt") == spans(folder / "a.ann") == [((0, 4),)]


def test_a_missing_partner_is_told_of(brat, save):
    folder = brat(RASH, "")
    save("More.", "brat/b.txt")
    with pytest.warns(BartNerWarning, match="without an .ann file"):
        assert [document.id for document in read_documents(folder)] == ["a", "b"]
    save("", "brat/c.ann")
    with pytest.raises(BartNerError, match="c.ann: its text, c.txt, is missing"):
        read_documents(folder)


def test_ids_stay_inside_the_folder_and_come_back(tmp_path):
    ids = ["../up", "a/b", "..", ".hidden", "C:\\x", "50%", "%2F", "train", "test", "README", "v1.2"]
    write_documents([Document(id, RASH) for id in ids], tmp_path / "out", format="brat")
    assert {path.parent for path in tmp_path.rglob("*.*")} == {tmp_path / "out"}
    assert sorted(document.id for document in read_documents(tmp_path / "out")) == sorted(ids)


def test_ids_that_name_a_device_on_windows_are_escaped(tmp_path):
    ids = ["CON", "aux", "Nul.1", "com1", "console"]
    write_documents([Document(id, "Fine") for id in ids], tmp_path, format="brat")
    assert {path.stem for path in tmp_path.iterdir()} == {"%43ON", "%61ux", "%4Eul.1", "%63om1", "console"}
    assert {document.id for document in read_documents(tmp_path)} == set(ids)
