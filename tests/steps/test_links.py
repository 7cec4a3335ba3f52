import gzip
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from huggingface_hub import constants
from openpyxl import Workbook

from bartner_hf import BartNerError, Vocabulary
from bartner_hf.corpora import read_documents, write_documents
from bartner_hf.files.file import File
from bartner_hf.steps.abbreviations import abbreviations_in, spell_out
from bartner_hf.steps.links import vocabulary as module
from bartner_hf.steps.links.entries import read_entries
from tests import tiny

TABLE = """id,name
D1,Liver Failure
D1,"Insufficiency, Hepatic"
D2,Renal Failure
D3,Wilson's disease
D4,Type 1 diabetes
D5,Menière disease
D6,WD
D7,"Scleroderma, Limited"
D8,Scleroderma
C1,Siemens AG
C2,Bank of America Corporation
C3,"Delta Air Lines, Inc."
C4,Merck KGaA
C5,"Merck & Co., Inc."
C6,Walmart
C7,IBM
C8,Deutsche Bank
C9,Deutsche Telekom
L1,C
L2,C++
P1,Oslo
V1,H1N2 virus
X1,Computed tomography
X1,CT
X2,Methanol
X3,Hyperthyroidism
P2,Saint Kitts and Nevis
"""


@pytest.fixture
def path(tmp_path, tiny_meanings):
    (tmp_path / "names.csv").write_text(TABLE, encoding="utf-8")
    return tmp_path / "names.csv"


def ids(vocabulary, text, *mentions):
    [document] = vocabulary([tiny.annotate(text, *[("x", *each.split("|")) for each in mentions or [text]])])
    return [entity.link.id for entity in document.entities]


def test_case_accents_order_plurals_and_legal_forms_do_not_matter(path):
    vocabulary = Vocabulary(path)
    same = {"LIVER FAILURES": "D1", "failure of the liver": "D1", "hepatic insufficiencies": "D1", "Wal-Mart": "C6"}
    same |= {"Wilson disease": "D3", "diabetes type I": "D4", "Meniere’s Disease": "D5", "Siemens": "C1"}
    same |= {"Siemens Aktiengesellschaft": "C1", "Bank of America Corp.": "C2", "c++": "L2", "C": "L1"}
    same |= {"Merck & Co., Inc.": "C5", "Merck KGaA": "C4", "limited scleroderma": "D7", "scleroderma": "D8"}
    assert {mention: ids(vocabulary, mention)[0] for mention in same} == same


def test_a_slip_a_synonym_or_a_short_name_is_linked_and_a_look_alike_is_not(path):
    vocabulary = Vocabulary(path)
    wanted = {"Seimens": "C1", "kidney failure": "D2", "acute liver failure": "D1", "Delta": "C3"}
    wanted |= dict.fromkeys(
        ["Bank of Ireland", "type 2 diabetes", "Deutsche Bahn", "Deutsche", "aspirin", "?!", "東京"]
    )
    wanted |= dict.fromkeys(["H2N1 virus", "ethanol", "hypothyroidism"]) | {"hyperthyriodism": "X3"}
    wanted["St. Kitts & Nevis"] = "P2"
    assert {mention: ids(vocabulary, mention)[0] for mention in wanted} == wanted


def test_words_that_the_vocabulary_swaps_stand_for_each_other(tmp_path, tiny_meanings):
    shown = "".join(f"{n},{n} pump\n{n},{n} blower\n" for n in ("attic", "cellar", "garden", "marine", "solar", "well"))
    for rows, wanted in (shown, "7"), (shown.replace("blower", "pumps"), None):
        (tmp_path / "v.csv").write_text(f"id,name\n{rows}7,ceramic rotary pump\n8,leaf blower\n")
        assert ids(Vocabulary(tmp_path / "v.csv"), "ceramic rotary blower") == [wanted]


def test_an_entity_is_looked_up_by_all_its_fragments(path):
    assert ids(Vocabulary(path), "liver and renal failure", "liver|failure", "renal failure") == ["D1", "D2"]


def test_an_abbreviation_means_what_its_document_says(path):
    vocabulary = Vocabulary(path)
    assert ids(vocabulary, "WD is rare. Wilson disease (WD) is inherited.", "WD") == ["D3"]
    assert ids(vocabulary, "WD is rare.", "WD") == ["D6"]
    assert ids(vocabulary, "Copper toxicosis (CT) is rare.", "CT", "Copper toxicosis") == [None, None]
    assert (
        ids(vocabulary, "International Business Machines (IBM)", "International Business Machines", "IBM") == ["C7"] * 2
    )


@pytest.mark.parametrize(
    ("text", "mentions", "found"),
    [
        ("with familial Mediterranean fever (FMF; MIM 249100)", [], {"FMF": "familial Mediterranean fever"}),
        ("He has CKD (chronic kidney disease).", [], {"CKD": "chronic kidney disease"}),
        ("Myotonic dystrophy (DM) is", ["Myotonic dystrophy"], {"DM": "Myotonic dystrophy"}),
        (
            "The World Health Organization met. WHO said",
            ["World Health Organization", "WHO"],
            {"WHO": "World Health Organization"},
        ),
        ("Siemens (Germany) and Toyota (TM) rose (see below) in 2020 (Q3).", ["Siemens"], {}),
    ],
)
def test_definitions_are_found(text, mentions, found):
    assert abbreviations_in(text, tiny.annotate(text, *[("x", each) for each in mentions]).entities) == found


def test_a_short_form_is_spelled_out_within_a_name():
    known = {"WD": "Wilson disease"}
    assert spell_out("late WD-like signs", known) == "late Wilson disease-like signs"
    assert spell_out("Wilson disease (WD)", known) == "Wilson disease ()"


def test_the_pipelines_results_keep_their_order_and_keys(path):
    text = "Oslo and Rome"
    rome = {"entity_group": "Place", "start": 9, "end": 13, "relations": [{"label": "near", "to": 1}]}
    oslo = {"label": "place", "spans": [[0, 4]], "score": 0.5}
    other = {"entity_group": "Word", "start": 0, "end": 4}
    found = Vocabulary(path, labels=["PLACE"]).link(text, [rome, oslo, other])
    assert found == [rome | {"link": None}, oslo | {"link": {"id": "P1", "name": "Oslo", "score": 1.0}}, other]
    assert Vocabulary(path).link(["in", "Oslo"], [{"label": "x", "spans": [[1, 2]]}])[0]["link"]["id"] == "P1"
    with pytest.raises(BartNerError, match="ends at 99"):
        Vocabulary(path).link(text, [{"label": "x", "spans": [[0, 99]]}])


def test_the_index_is_built_once_for_a_content(path, monkeypatch, tmp_path):
    first = Vocabulary(path)
    with monkeypatch.context() as patch:
        patch.setattr(module, "build_index", None)
        assert Vocabulary(path.rename(tmp_path / "moved.csv")).settings == first.settings
    path.write_text(TABLE + "P3,Rome\n", encoding="utf-8")
    assert ids(changed := Vocabulary(path), "Rome") == ["P3"] and changed.settings != first.settings


def test_threads_and_other_processes_get_the_same_links(path):
    vocabulary, mentions = Vocabulary(path), ["Seimens", "kidney failure", "aspirin", "Delta"] * 4
    copy = pickle.loads(pickle.dumps(vocabulary))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda each: ids(vocabulary, each), mentions)) == [ids(copy, each) for each in mentions]


ENTRIES = [("007", "Acme, Inc."), ("007", "Acme"), ("007", "ACME Tools"), ("8", "Nestlé")]
OBO = """format-version: 1.2

[Term]
id: 007
name: Acme, Inc.
synonym: "Acme" EXACT []
synonym: "ACME Tools" RELATED [x:1]
synonym: "toolmaker" BROAD []
is_a: 9 ! a term of another file

[Term]
id: 8
name: Nestlé

[Term]
id: 10
name: gone
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""


@pytest.mark.parametrize(
    "content",
    [
        'id,name\n007,"Acme, Inc."\n007,Acme\n007,ACME Tools\n8,Nestlé\n'.encode(),
        "\ufeffOur firms\r\n\r\nCountry;Company Name;CompanyID;Aliases\r\n"
        "US;Acme, Inc.;007;Acme|ACME Tools\r\nCH;Nestlé;8;\r\n".encode(),
        "code\tcompany\tsynonyms\n007\tAcme, Inc.\tAcme, Inc., ACME Tools\n8\tNestlé\t\n".encode("utf-16"),
        gzip.compress(OBO.encode()),
    ],
    ids=["a name a row", "synonyms in a column", "tabs", "obo"],
)
@pytest.mark.filterwarnings("ignore:.*above the header")
def test_each_form_gives_the_same_entries(content):
    entries = list(read_entries(File("v", content)))
    assert sorted(entries) == sorted(ENTRIES) and entries[0] == ENTRIES[0]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ('conceptUri,preferredLabel,altLabels\n1,cook,"chef\nbaker"', ["cook", "chef", "baker"]),
        ("staff no,last name,first name,phone number\n1,Berg,Anna,555", ["Anna Berg"]),
        ('id,generic name,brand names\n1,ibuprofen,"Advil, Nurofen"', ["ibuprofen", "Advil", "Nurofen"]),
        ('id,name,synonyms\n1,EDC,"1,2-dichloroethane,DCE"', ["EDC", "1,2-dichloroethane", "DCE"]),
        ('id,name,synonym\n1,flu,"Influenza, Human"', ["flu", "Influenza, Human"]),
    ],
)
def test_tables_of_other_trades(content, names):
    assert list(read_entries(File("v", content.encode()))) == [("1", name) for name in names]


def test_a_column_of_names_that_is_not_read_is_told():
    with pytest.warns(UserWarning, match="the column country name is not read"):
        assert list(read_entries(File("v", b"id,country name,name\n1,Norway,Oslo"))) == [("1", "Oslo")]


def test_a_workbook_with_a_title_and_two_sheets(tmp_path):
    book = Workbook()
    for row in (["Our firms"], [], ["ID", "Name", "Synonyms"], ["007", "Acme, Inc.", "Acme\nACME Tools"]):
        book.active.append(row)
    more = book.create_sheet()
    for row in (["name", "id"], ["Nestlé", 8]):
        more.append(row)
    book.save(path := tmp_path / "v.xlsx")
    assert list(read_entries(File("v", path))) == ENTRIES


@pytest.mark.parametrize("content", ["A Title, Inc.\n\nName Shop\n", 'Names\r\n"A Title, Inc."\r\nName Shop'])
def test_in_a_list_a_name_is_its_own_id(content):
    assert list(read_entries(File("v", content.encode()))) == [(name, name) for name in ("A Title, Inc.", "Name Shop")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no names"),
        (b"id,name\n", "has no names"),
        (b"id,name\n1,Acme\n,Oslo\n", "v.csv:3: the column id is empty"),
        (b"id,name\n1,Acme, Inc.\n", "v.csv:2: the row has 3 cell"),
        (b"1,Acme\n2,Oslo\n", "v.csv:1: a table of names needs a header"),
        (b"id,name\n1,Nestl\xe9\n", "v.csv:2: not a line of UTF-8"),
        (b'{"1": "Acme"}', "a table .*, a list of names or OBO"),
        (b"x" * 1001, "v.csv:1: a name may have at most 1,000"),
        (b"[Term]\nno colon\n", "not valid OBO"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, tiny_meanings, content, message):
    (tmp_path / "v.csv").write_bytes(content)
    with pytest.raises(BartNerError, match=message):
        Vocabulary(tmp_path / "v.csv")


def test_tag_links_what_it_finds_and_brat_and_score_take_the_links(bartner, checkpoint, path, tmp_path):
    write_documents([tiny.annotate("Trains link Oslo, Bern (and Lyon).", id="a")], source := tmp_path / "in.jsonl")
    command = ("tag", "--model", checkpoint, "--input", source, "--vocabulary", path)
    links = [each["link"] for each in json.loads(bartner(*command).out)["entities"]]
    assert links == [{"id": "P1", "name": "Oslo", "score": 1.0}, None, None]
    assert not bartner(*command, "--to", "brat", "--output", tmp_path / "brat").status
    assert "N1\tReference T1 " in (tmp_path / "brat/a.ann").read_text()
    assert read_documents(tmp_path / "brat")[0].entities[0].link.id == "P1"
    done = bartner("evaluate", tmp_path / "brat", "--model", checkpoint, "--given", "--vocabulary", path, "--json")
    assert json.loads(done.out)["links"]["accuracy"] == 1


def test_flags_that_could_link_nothing_or_cost_the_file_are_refused(bartner, checkpoint, path):
    command = ("tag", "--model", checkpoint, "We met in Oslo.")
    assert "needs --vocabulary" in bartner(*command, "--link-labels", "Place").err
    assert "is not among the labels" in bartner(*command, "--vocabulary", path, "--link-labels", "Plaice").err
    assert bartner(*command, "--vocabulary", path, "--output", path, "--overwrite").status == 1
    assert path.read_text(encoding="utf-8") == TABLE


def test_a_mistyped_label_is_refused_with_given_entities_and_in_evaluate(
    bartner, checkpoint, path, tmp_path, monkeypatch
):
    gold, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    gold.write_text('{"text": "We met in Oslo.", "entities": [{"label": "City", "start": 10, "end": 14}]}\n')
    flags = ("--model", checkpoint, "--vocabulary", path, "--link-labels")
    tag = ("tag", "--given", "--output", output, *flags)
    # The model knows Place and the file City: each is wrong where the entities come from the other.
    assert "'City' is to be linked" in bartner("evaluate", gold, *flags, "City").err
    assert "'Place' is to be linked" in bartner("evaluate", gold, "--given", *flags, "Place").err
    assert "'Place' is to be linked" in bartner(*tag, "Place", "--input", gold).err
    assert not output.exists()
    assert bartner(*tag, "city", "--input", gold).status == 0
    assert read_documents(output)[0].entities[0].link.id == "P1"
    with gold.open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        piped = bartner("tag", "--given", *flags, "Place")
    assert piped.status == 1 and "'Place' is to be linked" in piped.err


@pytest.mark.network
def test_the_real_encoder_knows_synonyms(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path))
    (tmp_path / "v.txt").write_text(
        "renal failure\nhepatic failure\nbreast neoplasms\nmyocardial infarction\nheadache\n"
    )
    wanted = {"kidney failure": "renal failure", "heart failure": None, "aspirin": None}
    wanted |= {"head pain": "headache"}
    vocabulary = Vocabulary(tmp_path / "v.txt")
    assert {mention: ids(vocabulary, mention)[0] for mention in wanted} == wanted
