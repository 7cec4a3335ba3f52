import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin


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
