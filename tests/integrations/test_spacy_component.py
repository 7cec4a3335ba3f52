import os
import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.tokens.underscore import Underscore

from bartner_hf import BartNerError


@pytest.fixture(scope="module")
def nlp(run):
    nlp = spacy.blank("en")
    nlp.add_pipe("bartner", config={"model": str(run), "labels": ["finding", "place", "city"]})
    return nlp


def described(doc):
    return [(span.label_, [each.text for each in span._.fragments], span._.score) for span in doc.spans["bartner"]]


def test_spans_have_every_entity_and_ents_those_that_fit(nlp, ner):
    texts = ["knee pain in Oslo", "left pain and swelling", ""]
    both, broken, empty = docs = list(nlp.pipe(texts))
    for doc, entities in zip(docs, ner(texts, labels=["finding", "place", "city"]), strict=True):
        wanted = [(each["entity_group"], each["word"], each["score"]) for each in entities]
        assert [(label, " ".join(parts), score) for label, parts, score in described(doc)] == wanted
    assert ["left", "swelling"] in [parts for _, parts, _ in described(broken)]
    assert [[span.text for span in doc.ents] for doc in (both, broken, empty)] == [
        ["knee pain", "Oslo"],
        ["left pain"],
        [],
    ]
    assert all(span._.score for span in both.ents)
    (stored,) = (
        DocBin(store_user_data=True)
        .from_bytes(DocBin(docs=[broken], store_user_data=True).to_bytes())
        .get_docs(nlp.vocab)
    )
    assert described(stored) == described(broken)


def test_an_entity_inside_a_token_is_widened(nlp):
    doc = nlp(Doc(nlp.vocab, words=["Off", "to Bern"], spaces=[True, False]))
    assert [span.text for span in doc.ents] == ["to Bern"]


def test_earlier_entities_stay(nlp):
    doc = nlp(Doc(nlp.vocab, words=["knee", "pain", "in", "Oslo"], ents=["B-PART", "O", "O", "O"]))
    assert [span.text for span in doc.ents] == ["knee", "Oslo"]


def test_a_saved_pipeline_carries_its_model(run, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("bartner", config={"model": str(shutil.copytree(run, tmp_path / "model"))})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "model")
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    assert [span.text for span in spacy.load(tmp_path / "saved")("Off to Bern").ents] == ["Bern"]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("place", ["models/bartner", "models/bartner/first", "models/bartner/model", "."])
def test_saving_around_or_inside_the_model_leaves_it_whole(run, tmp_path, place):
    model = shutil.copytree(run, tmp_path / "all" / place)
    before, nlp = files_in(model), spacy.blank("en")
    nlp.add_pipe("bartner", config={"model": str(model)})
    for _ in range(2):
        nlp.to_disk(tmp_path / "all/models")
    assert before.items() <= files_in(model).items()
    moved = shutil.move(tmp_path / "all/models", tmp_path / "moved")
    assert [span.text for span in spacy.load(moved)("Off to Bern").ents] == ["Bern"]


def test_saving_over_another_model_is_refused(run, tmp_path):
    before, nlp = files_in(shutil.copytree(run, tmp_path / "bartner")), spacy.blank("en")
    nlp.add_pipe("bartner")
    with pytest.raises(BartNerError, match="holds a model"):
        nlp.to_disk(tmp_path)
    assert files_in(tmp_path / "bartner") == before


def test_a_starter_saved_over_a_copy_does_not_load_that_copy(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    (other := spacy.blank("en")).add_pipe("bartner")
    other.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("bartner").model == "conll03-auto"


def test_any_label_survives_saving(tmp_path):
    labels = {"ICD:code": "a: b", "ICD:name": None, "#tag": "US$ 5", "a=b": "c", "[x]": "d", "e.g. ": "é"}
    (nlp := spacy.blank("en")).add_pipe("bartner", config={"labels": labels})
    for _ in range(2):
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
        assert nlp.get_pipe("bartner").options["labels"] == labels


def test_joined_docs_and_a_pickled_pipeline_lose_nothing(nlp):
    docs = list(nlp.pipe(["knee pain in Oslo", "left pain and swelling"]))
    joined = Doc.from_docs(docs)
    assert described(joined) == described(docs[0]) + described(docs[1])
    assert [span._.score for span in joined.ents] == [span._.score for doc in docs for span in doc.ents]
    assert described(pickle.loads(pickle.dumps(nlp))(docs[0].text)) == described(nlp(docs[0].text))


@pytest.fixture(scope="module")
def answering(closed, tmp_path_factory):
    closed.save_pretrained(folder := tmp_path_factory.mktemp("answering"))
    return str(folder)


def test_attributes_and_relations_stay_with_their_spans(answering):
    (nlp := spacy.blank("en")).add_pipe("bartner", config={"model": answering, "relations": ["felt in"]})
    docs = nlp.pipe(["knee pain but no swelling", "In Oslo cramps, then pain in Bern"])
    doc = Doc(nlp.vocab).from_bytes(Doc.from_docs(list(docs)).to_bytes())
    spans = list(doc.spans["bartner"])
    assert [span._.attributes["negated"] for span in spans[:2]] == [False, True]
    related = [(span.text, each["label"], each["to"]) for span in spans for each in span._.relations]
    assert related == [("cramps", "felt in", spans[2]), ("pain", "felt in", spans[5])]
    assert related[0][2]._.score == spans[2]._.score


@pytest.mark.parametrize("given", [True, "mine"])
def test_another_components_entities_get_attributes(answering, given):
    (nlp := spacy.blank("en")).add_pipe("bartner", config={"model": answering, "given": given})
    doc = nlp.make_doc("bad cramps")
    doc.spans["mine"] = doc.ents = [Span(doc, 1, 2, "Finding", kb_id="Q1")]
    for span in (*nlp(doc).ents, *doc.spans["mine"], *doc.spans["bartner"]):
        assert (span.text, span.kb_id_, span._.attributes) == ("cramps", "Q1", {"grade": "high", "negated": False})


def test_a_link_is_a_kb_id_and_the_vocabulary_is_saved_with_the_pipeline(answering, tiny_meanings, tmp_path):
    (names := tmp_path / "places.csv").write_text("id,name\nQ70,Bern\n")
    config = {"model": answering, "vocabulary": str(names), "link_labels": ["Place"]}
    (nlp := spacy.blank("en")).add_pipe("bartner", config=config)
    nlp.to_disk(tmp_path / "pipeline")
    names.unlink()
    doc = spacy.load(tmp_path / "pipeline")("In Oslo cramps, then pain in Bern")
    assert [span.kb_id_ for span in doc.ents] == [span.kb_id_ for span in doc.spans["bartner"]] == ["", "", "", "Q70"]
    assert doc.ents[-1]._.link["name"] == "Bern" and doc.ents[0]._.link is None


def test_a_users_own_extension_stays(run, monkeypatch):
    monkeypatch.setattr(Underscore, "span_extensions", {})
    Span.set_extension("score", default="mine")
    (nlp := spacy.blank("en")).add_pipe("bartner", config={"model": str(run)})
    (span,) = nlp("Off to Bern").ents
    assert (span._.score, span._.bartner_score > 0) == ("mine", True)


PROCESSES = """
import multiprocessing, pickle, sys, spacy
from spacy.tokens import Span
from spacy.tokens.underscore import Underscore

if __name__ == "__main__":
    Span.set_extension("score", default=7)
    assert spacy.blank("en")("a")[:1]._.score == 7 and list(Underscore.span_extensions) == ["score"]
    multiprocessing.set_start_method("fork")
    for backend in ("torch", "onnx"):
        nlp = spacy.blank("en")
        nlp.add_pipe("bartner", config={"model": sys.argv[1], "options": {"backend": backend}})
        wanted = str(nlp(text := "Off to Bern\\n\\n" * 200).ents)
        assert [str(doc.ents) for doc in nlp.pipe([text] * 2, n_process=2, batch_size=1)] == [wanted] * 2
    pickle.dumps(Underscore.get_state())  # as spaCy does for a process that is spawned
"""


@pytest.mark.slow
def test_being_installed_changes_nothing_and_a_fork_after_use_does_not_hang(run, tmp_path):
    (script := tmp_path / "script.py").write_text(PROCESSES)
    threads = {"OMP_NUM_THREADS": "2", "HF_ASSETS_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, script, run], check=True, timeout=300, env=os.environ | threads)
