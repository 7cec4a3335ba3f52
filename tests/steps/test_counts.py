import csv
import json
import tracemalloc
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from bartner_hf.corpora import write_documents
from bartner_hf.model.entities import Link, Relation
from bartner_hf.steps.counts.tally import Tally
from tests.tiny import annotate


def report_of(*documents):
    tally = Tally()
    tally.add(documents)
    return tally.report()


def things(*documents):
    return sorted(sorted(row["spellings"]) for row in report_of(*documents)["entities"])


def each_alone(label, names):
    return [annotate(name, (label, name)) for name in names]


def changed(document, *changes):
    return replace(
        document, entities=tuple(replace(e, **own) for e, own in zip(document.entities, changes, strict=True))
    )


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("ORG", ["Siemens AG", "Siemens", "SIEMENS", "siemens ag", "Siemens's", "Siemens Aktiengesellschaft"]),
        ("ORG", ["Nestlé S.A.", "Nestle", "Nestlé SA"]),
        ("party", ["The Coca-Cola Company", "Coca Cola Co.", "CocaCola"]),
        ("company", ["Roche Holding AG", "Roche", "Roche Group"]),
        ("company", ["Procter & Gamble", "Procter and Gamble Co"]),
        ("company", ["3M", "3M Company"]),
        ("PER", ["Edith Crane", "CRANE, EDITH", "Dr. Edith Crane"]),
        ("problem", ["Rashes", "rash"]),
        ("problem", ["COVID-19", "covid 19"]),
        ("place", ["U.S.", "US", "the US"]),
    ],
)
def test_plain_variants_are_joined(label, names):
    assert things(*each_alone(label, names)) == [sorted(names)]


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("ORG", ["Siemens", "Siemens Energy", "Seimens", "Deutsche Bank", "Deutsche Bahn"]),
        ("ORG", ["Merck KGaA", "Merck & Co.", "Merck"]),
        ("PER", ["William", "Williams", "Michael Jordan", "Jordan Michael", "Li Na", "Lina", "Mr Berg", "Mrs Berg"]),
        ("place", ["Austria", "Australia", "Niger", "Nigeria"]),
        ("problem", ["type 1 diabetes", "type 2 diabetes", "blood group", "blood", "A-", "A"]),
        ("amount", ["$5", "€5", "5%", "-5", "1.5", "15", "1,5"]),
        ("email", ["ann.lee@x.org", "annlee@x.org"]),
        ("skill", ["C", "C++", "C#"]),
    ],
)
def test_look_alikes_stay_apart(label, names):
    assert things(*each_alone(label, names)) == sorted([name] for name in names)


@pytest.mark.parametrize(
    ("label", "names", "wanted"),
    [
        ("person", ["Angela Merkel", "Merkel", "A. Merkel", "Ms Merkel"], 1),
        ("person", ["Ursula von der Leyen", "von der Leyen"], 1),
        ("person", ["Bill Clinton", "Hillary Clinton", "Clinton"], 3),
        ("person", ["Ivo Brandt", "Mrs Brandt"], 2),
        ("person", ["Ivo Brandt", "K. Brandt"], 2),
        ("place", ["New York", "York"], 2),
    ],
)
def test_a_surname_joins_the_one_full_name_of_its_document(label, names, wanted):
    text = " | ".join(names)
    document = annotate(text, *[(label, name) for name in names])
    starts = [sum(len(each) + 3 for each in names[:number]) for number in range(len(names))]
    entities = (replace(document.entities[0], spans=((at, at + len(n)),)) for at, n in zip(starts, names, strict=True))
    assert len(things(replace(document, entities=tuple(entities)))) == wanted


def test_a_document_is_its_sentences_and_no_more():
    full, short = each_alone("PER", ["Angela Merkel", "Merkel"])
    assert len(things(full, short)) == 2
    [row] = report_of(replace(full, document="d"), replace(short, document="d"))["entities"]
    assert (row["name"], row["mentions"], row["documents"]) == ("Angela Merkel", 2, 1)


def test_a_document_with_two_variants_counts_once():
    both = annotate("SIEMENS, or Siemens AG", ("ORG", "SIEMENS"), ("ORG", "Siemens AG"))
    defined = annotate("World Health Organization (WHO)", ("ORG", "World Health Organization"), ("ORG", "WHO"))
    rows = report_of(both, defined, *each_alone("ORG", ["Siemens"]))["entities"]
    assert [(row["name"], row["mentions"], row["documents"]) for row in rows] == [
        ("Siemens AG", 3, 2),
        ("World Health Organization", 2, 1),
    ]


def test_links_decide_where_there_are_any():
    links = [Link("D1", "Liver Failure"), Link("D1", "Liver Failure"), Link("D2"), Link(None), Link(None)]
    documents = each_alone("x", ["liver failure", "hepatic failure", "liver failure", "rash", "itch"])
    rows = report_of(*(changed(each, {"link": link}) for each, link in zip(documents, links, strict=True)))["entities"]
    assert [(row["id"], row["name"], row["mentions"]) for row in rows] == [
        ("D1", "Liver Failure", 2),
        (None, "itch", 1),
        ("D2", "liver failure", 1),
        (None, "rash", 1),
    ]


def takes(text, drug, *, negated=False):
    document = annotate(text, ("drug", drug), ("problem", "pain"))
    relations = (Relation("treats", document.entities[1]),)
    return changed(document, {"attributes": {"negated": negated}, "relations": relations}, {})


NOTES = [takes("Aspirin for pain", "Aspirin"), takes("aspirin, pain", "aspirin")]
NOTES.append(takes("no aspirin for pain", "aspirin", negated=True))


def test_denied_entities_and_their_relations_are_counted_apart():
    report = report_of(*NOTES)
    counts = {"mentions": 2, "documents": 2, "denied": 1}
    assert report["entities"][0] == {
        "label": "drug",
        "name": "aspirin",
        "id": None,
        **counts,
        "spellings": {"aspirin": 2, "Aspirin": 1},
    }
    assert report["relations"] == [
        {"label": "treats", "name": "aspirin", "id": None, "to": "pain", "to_id": None, **counts}
    ]


def test_memory_does_not_grow_with_the_documents():
    def held(times):
        tracemalloc.start()
        (tally := Tally()).add(each for _ in range(times) for each in NOTES)
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert tally.report()["documents"] == 3 * times
        return size

    held(100)
    assert held(300) < held(100) + 20_000


def test_the_command_prints_bars_and_writes_each_format(bartner, tmp_path):
    write_documents([*NOTES, *each_alone("drug", ["=1+1 [red]\x1b"])], path := tmp_path / "tagged.jsonl")
    out = bartner("count", path).out
    assert ["aspirin", "█" * 16, "2", "2", "1", "Aspirin"] in [line.split() for line in out.splitlines()]
    assert "aspirin → pain" in out and "[red]␛" in out and "and 1 more" in bartner("count", path, "--top", 1).out
    for name in ("o.csv", "o.xlsx", "o.json"):
        assert not bartner("count", path, "--output", tmp_path / name).status
    rows = list(csv.DictReader((tmp_path / "o.csv").open(encoding="utf-8-sig")))
    assert (rows[0]["spellings"], rows[1]["name"][:2], rows[-1]["to"]) == ("aspirin (2); Aspirin (1)", "'=", "pain")
    assert list(load_workbook(tmp_path / "o.xlsx").active.values)[1][:5] == ("drug", "aspirin", None, 2, 2)
    assert json.loads((tmp_path / "o.json").read_text(encoding="utf-8")) == json.loads(
        bartner("count", path, "--json").out
    )
    assert bartner("count", path, "--output", path).status == 1


def test_the_command_links_first_if_asked(bartner, tmp_path, tiny_meanings):
    (tmp_path / "v.csv").write_text("id,name,synonyms\nB01,acetylsalicylic acid,aspirin\n")
    write_documents(NOTES, path := tmp_path / "tagged.jsonl")
    report = json.loads(bartner("count", path, path, "--vocabulary", tmp_path / "v.csv", "--json").out)
    assert [(row["id"], row["name"], row["mentions"]) for row in report["entities"]] == [
        ("B01", "acetylsalicylic acid", 4),
        (None, "pain", 6),
    ]
    assert (
        "no entity has this label"
        in bartner("count", path, "--vocabulary", tmp_path / "v.csv", "--link-labels", "drg").err
    )
