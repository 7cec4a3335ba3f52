"""The marks, slots and names of the passages that `general` learns from."""

from importlib import import_module
from pathlib import Path

import pytest

RECIPES = Path(__file__).parents[1] / "recipes"


@pytest.fixture
def contrasts(monkeypatch):
    monkeypatch.syspath_prepend(RECIPES)
    return import_module("contrasts")


def made(contrasts, marked, *, seed=0, copy=0):
    return contrasts.variant(contrasts.Passage(Path("en/own-1.txt"), 7, marked), seed, contrasts.wordings(copy))


def test_marks_give_fragments_attributes_and_relations_under_every_label(contrasts):
    document = made(contrasts, "‹{Aspirin|drug@:a@reason:b} {5 mg|dose=a}›, no {hip|sym#1!n=b} or {leg {pain|#1}|sym}")
    found = {(each.label, each.text_in(document.text)): each for each in document.entities}
    assert document.text == "{Aspirin 5 mg}, no hip or leg pain"
    assert {key for key, each in found.items() if each.attributes == {"negated": True}} == {
        ("symptom", "hip pain"),
        ("medical problem", "hip pain"),
    }
    assert {(each.label, each.to) for each in found["drug", "Aspirin"].relations} == {
        ("dose", found["dose", "5 mg"]),
        ("treats", found["symptom", "hip pain"]),
        ("treats", found["medical problem", "hip pain"]),
    }


def test_a_numbered_slot_is_one_person_who_changes_with_the_seed(contrasts):
    texts = [made(contrasts, "$last1 / $name1;seller", seed=seed).text for seed in (0, 0, 1)]
    assert texts[0] == texts[1] != texts[2]
    assert all(text.split(" / ")[0] in text.split(" / ")[1] for text in texts)


def test_copies_differ_in_their_wordings(contrasts):
    assert [made(contrasts, "$fax", copy=copy).entities[0].label for copy in (0, 1)] == ["fax number", "fax"]


@pytest.mark.parametrize("marked", ["{a|drug", "{a|drug@dose:z}", "{a|!n}", "{a|nonesuch}", "{a|drug!nonesuch}", "$no"])
def test_a_faulty_mark_is_refused_with_its_place(contrasts, marked):
    with pytest.raises(SystemExit, match=r"own-1\.txt:7"):
        made(contrasts, marked)


@pytest.mark.slow
def test_every_passage_can_be_read(contrasts):
    paths = sorted(contrasts.FOLDER.glob("contrasts/*/*.txt"))
    passages = [contrasts.Passage(path, *each) for path in paths for each in contrasts.read_passages(path)]
    words = contrasts.wordings(0)
    assert sum(bool(contrasts.variant(each, 0, words).entities) for each in passages) > 0.95 * len(passages) > 0
