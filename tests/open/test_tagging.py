"""Labels that a call names, on an open model and on a closed one."""

import json
import shutil
from itertools import permutations

import pytest

from bartner_hf import BartNerError, load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.model.labels import describe_labels
from bartner_hf.model.selection import suits_any_labels
from tests import tiny

TEXT = "knee pain in Oslo"


def said(found):
    return [(each["entity_group"], each["word"]) for each in found]


def test_a_call_gets_the_labels_that_it_names_in_its_own_spelling(ner):
    assert said(ner(TEXT, labels=["Finding", "PLACE"])) == [("Finding", "knee pain"), ("PLACE", "Oslo")]
    assert said(ner(TEXT, labels={"ADR": "finding"})) == [("ADR", "knee pain")]
    assert said(ner(TEXT)) == [("Spot", "Oslo")] == said(ner(TEXT, labels=["Spot"]))
    assert ner("Off to Bern", labels=["city"]) == []
    assert ner.processor.labels == ner.model.config.labels == ["Spot"]


def test_the_case_of_a_label_changes_nothing(ner, checkpoint):
    assert describe_labels(["per", "Org"]) == {"per": "person", "Org": "organization"}
    assert describe_labels(["drug", "Drug"], {"drug": "a", "Drug": "b"}) == {"drug": "a", "Drug": "b"}
    spelled = describe_labels(["FullName", "full_name", "IPAddress", "mRNA", "IDs", "McCoy film"]).values()
    assert list(spelled) == ["Full Name", "full name", "IP Address", "mRNA", "IDs", "McCoy film"]
    assert said(ner(TEXT, labels=["SPOT"])) == [("SPOT", "Oslo")]
    assert said(load_pipeline(checkpoint)("Off to Bern", labels=["place"])) == [("Place", "Bern")]


@pytest.mark.parametrize("options", [{}, {"decoding": "search"}, {"num_beams": 2, "use_cache": False}])
def test_discontinuous_entities(ner, options):
    found = ner("left pain and swelling", labels=["finding"], **options)
    assert [each["spans"] for each in found] == [[[0, 9]], [[0, 4], [14, 22]]]


def test_the_narrowest_label_wins_in_any_order(ner):
    first, *others = (ner(TEXT, labels=each) for each in permutations(["place", "city", "finding"]))
    assert said(first) == [("finding", "knee pain"), ("city", "Oslo")]
    assert others == [first] * 5


def test_a_label_is_read_once(run):
    ner, calls = load_pipeline(run), []
    ner.model.label_reader.encoder.register_forward_hook(lambda *arguments: calls.append(len(arguments[2][0])))
    for labels in (["place", "finding"], ["finding", "place"], ["place", "city"]):
        ner(TEXT, labels=labels)
    assert calls == [2, 1]


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([], "one or more names"),
        ("place", "one or more names"),
        (["place", " "], "one or more names"),
        (["place", "place"], "is there twice"),
        (["place", "Place"], "read alike"),
        ({"a": 1}, "must be text"),
        ({"a": "x" * 501}, "1 to 500 characters"),
        ({"a": "x " * 200}, "more than 100 subwords"),
        ([str(number) for number in range(1001)], "1,001 labels are too many"),
    ],
)
def test_bad_labels(ner, labels, cause):
    with pytest.raises(BartNerError, match=cause):
        ner(TEXT, labels=labels)


def test_what_may_overlap():
    assert suits_any_labels(("inside", "city", "contiguous", "bank", "contiguous"))
    assert suits_any_labels(("crossing", "a", "contiguous", "a", "discontinuous"))
    assert not suits_any_labels(("inside", "a", "discontinuous", "a", "contiguous"))
    assert not suits_any_labels(("crossing", "a", "contiguous", "b", "contiguous"))
    assert not suits_any_labels(("same", "a", "contiguous", "b", "contiguous"))


def test_a_closed_model_keeps_its_own_and_refuses_others(checkpoint):
    ner, text = load_pipeline(checkpoint), tiny.DOCUMENTS[5].text
    assert said(ner(text, labels=["Part"])) == [("Part", "left knee")] == said(ner(text, labels=["Part"], nested=False))
    with pytest.raises(BartNerError, match="no label 'date', only Finding, Part, Place. The starter `general`"):
        ner(text, labels=["Part", "date"])


def test_the_adapter_a_published_folder_and_int8(bartner, ner, run, tmp_path):
    labels = ["finding", "city"]
    assert bartner("publish", run / "adapter.safetensors", "--output", tmp_path / "hub").status == 0
    assert "any that a call names; by default Spot" in (tmp_path / "hub/README.md").read_text()
    assert str(run.parent) not in (tmp_path / "hub/config.json").read_text()
    for other in (load_pipeline(run / "adapter.safetensors"), load_pipeline(tmp_path / "hub", quantize="int8")):
        assert said(other(TEXT, labels=labels)) == said(ner(TEXT, labels=labels)) != []


def test_a_checkpoint_without_its_label_tokenizer(run, tmp_path):
    shutil.copytree(run, tmp_path / "copy", ignore=shutil.ignore_patterns("label_tokenizer.json"))
    with pytest.raises(BartNerError, match="has no label_tokenizer.json"):
        load_pipeline(tmp_path / "copy")


def test_tag_and_a_job_whose_labels_change(bartner, run, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": TEXT}) + "\n")
    job = ["tag", "--model", run, "--input", tmp_path / "in.jsonl", "--output", tmp_path / "out.jsonl", "--labels"]
    assert "is there twice" in bartner(*job, "a=city,a=place").err and not (tmp_path / "out.jsonl").exists()
    assert bartner(*job, "ADR = finding, city").status == 0
    assert [each["label"] for each in json.loads((tmp_path / "out.jsonl").read_text())["entities"]] == ["ADR", "city"]
    assert "already complete" in bartner(*job, "city,ADR=finding").err
    assert bartner(*job, "city").status == 1


def test_evaluate_asks_for_the_labels_of_the_gold(bartner, run, tmp_path):
    write_documents([tiny.annotate(TEXT, ("ADR", "knee pain"), ("city", "Oslo"))], gold := tmp_path / "gold.jsonl")
    scored = ["evaluate", gold, "--model", run, "--json"]
    assert json.loads(bartner(*scored).out)["per_label"]["city"]["f1"] == 1
    report = json.loads(bartner(*scored, "--labels", "ADR=finding", "--analyses").out)
    assert (report["right"], report["f1"], report["verifying"][2]["f1"]) == (1, 1, 1)
