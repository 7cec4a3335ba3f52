import json
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace

import pytest
from transformers import TrainingArguments

from bartner_hf import (
    BartNerError,
    BartNerProcessor,
    BartNerTrainer,
    Document,
    Entity,
    PointerNerPipeline,
    load_pipeline,
)
from bartner_hf.corpora import write_documents
from bartner_hf.model.answering import drop_outdone
from bartner_hf.model.asking import joining
from bartner_hf.model.questions import NEIGHBOURS, out_of_reach, questions_of
from tests import tiny

TRIP, DENIAL = "In Oslo cramps, then pain in Bern", "knee pain but no swelling"


def facts(document):
    return [
        (entity, {name: value for name, value in entity.attributes.items() if value}, set(entity.relations))
        for entity in document.entities
    ]


def relations_in(results):
    return {(e["word"], each["label"], results[each["to"]]["word"]) for e in results for each in e["relations"]}


def test_a_model_gives_all_that_it_learned(ner, documents):
    assert list(map(facts, ner.tag(documents))) == list(map(facts, documents))
    pain, swelling = ner(DENIAL)
    assert (pain["attributes"], pain["relations"]) == ({"grade": False, "negated": False}, [])
    assert (swelling["word"], swelling["attributes"]["negated"]) == ("knee swelling", True)
    json.dumps(ner(TRIP), allow_nan=False)


def test_only_what_is_asked_for_is_given(ner):
    assert all(each.keys().isdisjoint({"attributes", "relations"}) for each in ner(TRIP, attributes=[], relations=[]))
    assert [each["attributes"] for each in ner(DENIAL, attributes=["Negated"])] == [
        {"Negated": False},
        {"Negated": True},
    ]
    assert relations_in(ner(TRIP, relations=["after"])) == {("pain", "after", "cramps")}
    felt = {("cramps", "felt in", "Oslo"), ("pain", "felt in", "Bern")}
    assert relations_in(ner(TRIP, relations={"felt in": ["finding", "place"]})) == felt
    assert not relations_in(ner(TRIP, relations={"felt in": ["Place", "Finding"]}))


def test_a_doubtful_relation_stays_only_where_both_its_entities_have_no_likelier_one():
    sure, alone = [(1, "dose", 0.9), (2, "dose", 0.6)], [(5, "dose", 0.3), (1, "route", 0.3)]
    relations = {0: [*sure, (3, "dose", 0.4)], 4: list(alone), 6: [(1, "dose", 0.45)]}
    drop_outdone(relations)
    assert relations == {0: sure, 4: alone, 6: []}


def test_a_relation_stays_right_when_entities_are_left_out(ner):
    assert relations_in(ner(TRIP, ignore_labels=["Place"])) == {("pain", "after", "cramps")}


def test_given_entities_get_the_same_answers(ner):
    found = ner([TRIP, DENIAL])
    bare = ner([TRIP, DENIAL], attributes=[], relations=[])
    assert ner([TRIP, DENIAL], entities=bare) == found
    assert list(ner(iter([TRIP, DENIAL]), entities=iter(bare))) == found
    assert relations_in(ner(TRIP, entities=bare[0][::-1])) == relations_in(found[0])


def test_given_entities_may_come_from_elsewhere(ner):
    given = [{"label": "problem", "spans": [[0, 4], [17, 25]], "attributes": {"old": True}, "source": "rules"}]
    (swelling,) = ner(DENIAL, entities=given, attributes=["negated"])
    assert (swelling["attributes"], swelling["source"]) == ({"old": True, "negated": True}, "rules")
    words = ner(DENIAL.split(), entities=[{"label": "problem", "spans": [[0, 1], [4, 5]]}], is_split_into_words=True)
    assert words[0]["spans"] == [[0, 1], [4, 5]] and words[0]["attributes"]["negated"]


@pytest.mark.parametrize(("text", "span"), [("kneepain", (1, 3)), ("\u200b", (0, 1)), ("a. B\n\n" * 200, (0, 1198))])
def test_no_given_entity_is_dropped(ner, text, span):
    (entity,) = ner(text, entities=[{"entity_group": "x", "start": span[0], "end": span[1]}])
    assert entity["spans"] == [list(span)] and entity["attributes"].keys() == {"grade", "negated"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"attributes": ["family"]}, "no attribute 'family', only grade, negated"),
        ({"attributes": "negated"}, "attributes: names must be a list"),
        ({"relations": ["dose"]}, "no relation 'dose', only after, felt in"),
        ({"relations": {"after": ["Finding"]}}, "needs the two labels"),
        ({"relations": {"after": ["Finding", "Drug"]}}, "'Drug', which is not among the labels"),
        ({"entities": [{"label": "x", "spans": [[0, 99]]}]}, "position 0: entity 1 ends at 99"),
        ({"entities": [{"spans": [[0, 2]]}]}, 'entity 1 needs "entity_group" or "label"'),
        ({"given": True}, "pass them as entities="),
    ],
)
def test_a_mistake_in_a_call_is_named(closed, options, cause):
    with pytest.raises(BartNerError, match=cause):
        closed(TRIP, **options)


@pytest.mark.parametrize("lists", [1, 3])
def test_each_text_needs_its_list_of_entities(closed, lists):
    with pytest.raises(BartNerError, match="one list for each text"):
        closed([TRIP, DENIAL], entities=[[]] * lists)


def test_a_model_that_learned_none_says_so(tmp_path):
    ner = PointerNerPipeline(*tiny.untrained(tiny.save_backbone(tmp_path)))
    with pytest.raises(BartNerError, match="has learned no attributes"):
        ner(TRIP, attributes=["negated"])


def test_an_open_model_takes_any_name(opened):
    found = opened(DENIAL, attributes={"denied": "negated", "family": None}, relations=["works for"])
    assert [each["attributes"]["denied"] for each in found] == [False, True]


def test_answers_do_not_depend_on_the_batch_or_on_the_decoding(ner, documents):
    together = list(map(facts, ner.tag(documents)))
    assert [facts(ner.tag([each])[0]) for each in documents] == together
    given = ner.options.but(given=True, batch_size=2, decoding="search")
    assert list(map(facts, ner.tag(documents[::-1], given)))[::-1] == together


def test_the_same_questions_are_asked_wherever_a_text_is_cut(closed):
    processor = BartNerProcessor.for_model(closed.model, window_size=64, window_overlap=24, across_sentences=True)
    for words in range(80):
        start = 2 * words
        entities = [Entity("x", ((start + at, start + at + 1),)) for at in (0, 8, 20, 90)]
        (cut,) = processor.cut([Document("", "a " * (words + 100))])
        asked = questions_of(cut, entities, 24).values()
        assert sorted(pair for each in asked for pair in each.pairs) == [(0, 1), (0, 2), (1, 2)]
        assert sorted(entity for each in asked for entity in each.singles) == [0, 1, 2, 3]
        (window,) = (each.window for each in asked if 0 in each.singles)
        assert words - window.first_word >= min(words, 16)  # the words that could deny it


def test_pairs_are_bounded_in_a_table(closed):
    entities = [Entity(f"label {n}", ((2 * at, 2 * at + 1),)) for at in range(400) for n in range(3)]
    (cut,) = closed.processor.cut([Document("", "a " * 400)])
    pairs = sum(len(each.pairs) for each in questions_of(cut, entities, 64).values())
    assert len(entities) < pairs <= NEIGHBOURS * len(entities)


def test_relations_that_reach_too_far_are_counted(closed, documents):
    (cut,) = closed.processor.cut([trip := documents[4]])
    assert [out_of_reach(cut, trip.entities, reach) for reach in (64, 1)] == [0, 3]


def test_the_flag_names_relations_and_their_labels():
    names = ["dose=drug>dose", "works for", "dose = food > amount"]
    assert joining(names) == {"dose": [["drug", "dose"], ["food", "amount"]], "works for": []}
    for wrong in (["dose=drug"], ["drug>dose"], ["a", "a=x>y"], ["=x>y"]):
        with pytest.raises(BartNerError):
            joining(wrong)


def test_a_saved_model_answers_the_same(ner, tmp_path):
    ner.save_pretrained(tmp_path)
    assert load_pipeline(tmp_path, backend="torch")([TRIP, DENIAL]) == ner([TRIP, DENIAL])


@pytest.mark.slow
def test_a_checkpoint_answers_without_the_package(closed, tmp_path):
    closed.save_pretrained(tmp_path)
    program = f"""
import json, sys
sys.modules["bartner_hf"] = None
from transformers import pipeline
ner = pipeline("ner", model={str(tmp_path)!r}, trust_remote_code=True)
print(json.dumps(ner({TRIP!r}, entities=ner({TRIP!r}, relations=[]))))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert relations_in(json.loads(done.stdout)) == relations_in(closed(TRIP))


def test_going_on_with_other_names_keeps_those_that_were_learned(closed, documents, tmp_path):
    model = deepcopy(closed.model)
    other = [
        replace(each, entities=tuple(replace(e.bare(), attributes={"acute": True}) for e in each.entities))
        for each in documents
    ]
    BartNerTrainer(
        model, TrainingArguments(tmp_path, use_cpu=True), train_dataset=other, processing_class=closed.processor
    )
    again = PointerNerPipeline(model, closed.processor)
    assert again(DENIAL)[1]["attributes"].keys() == {"acute", "grade", "negated"}
    assert again([TRIP, DENIAL], attributes=["grade", "negated"]) == closed([TRIP, DENIAL])


@pytest.mark.slow
def test_training_learns_them_with_no_setting(bartner, documents, tmp_path):
    write_documents(documents, tmp_path / "train.jsonl")
    encoder = tiny.save_encoder(tmp_path / "encoder", hidden_dropout_prob=0.0)
    steps = "--max_steps 150 --learning_rate 3e-3 --save_strategy no --eval_strategy no --pointer_dropout 0"
    corpus = ["--train", tmp_path / "train.jsonl", "--dev", tmp_path / "train.jsonl"]
    assert bartner("train", "--model", encoder, *corpus, *steps.split(), "--output", tmp_path / "run").status == 0
    ner = load_pipeline(tmp_path / "run/adapter.safetensors", backend="torch")
    assert ner.config.relations == {"after": [["Finding", "Finding"]], "felt in": [["Finding", "Place"]]}
    bare = [replace(each, entities=tuple(map(Entity.bare, each.entities))) for each in documents]
    assert list(map(facts, ner.tag(bare, ner.options.but(given=True)))) == list(map(facts, documents))
