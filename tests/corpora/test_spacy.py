import json
import sys
import zlib

import pytest

from bartner_hf import BartNerError
from tests.corpora.views import read, read_with_notices

PAIRS = [["Anna left.", {"entities": [[0, 4, "PER"]]}], ["Fine.", {"entities": []}]]


@pytest.mark.parametrize(
    "content",
    [
        PAIRS,
        json.dumps(PAIRS),
        json.dumps(PAIRS, indent=2),
        json.dumps({"classes": ["PER"], "annotations": [PAIRS[0], None, PAIRS[1]]}),
        json.dumps([[text, {"spans": {"sc": held["entities"]}}] for text, held in PAIRS]),
    ],
)
def test_pairs(save, content):
    expected = ([("Anna left.", ["PER: Anna"]), ("Fine.", [])], "")
    assert read_with_notices(save(content)) == read_with_notices(save(content), format="spacy") == expected


@pytest.fixture(scope="module")
def doc_bin():
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("xx")
    flat, nested = nlp("😀 Anna\r\n left."), nlp("Bank of Oslo")
    flat.ents = [flat.char_span(2, 6, "PER")]
    nested.spans["sc"] = [nested.char_span(0, 12, "ORG"), nested.char_span(8, 12, "LOC")]
    nested.spans["heads"] = [nested.char_span(0, 4, "HEAD")]
    return spacy.tokens.DocBin(docs=[flat, nested]).to_bytes()


def test_entities_and_span_groups_of_a_binary_file(save, doc_bin):
    path = save(doc_bin, "train.spacy")
    documents, notices = read_with_notices(path)
    assert documents == [("😀 Anna\r\n left.", ["PER: Anna"]), ("Bank of Oslo", ["ORG: Bank of Oslo", "LOC: Oslo"])]
    assert "spans in 'heads', left out" in notices
    assert read_with_notices(path, columns=["heads"])[0][1][1] == ["HEAD: Bank"]


def test_a_damaged_binary_file_is_named(save, doc_bin):
    for content in (doc_bin[:50], zlib.compress(b"something else")):
        with pytest.raises(BartNerError, match="a.spacy: damaged, or not a .spacy file"):
            read(save(content, "a.spacy"))


def test_a_binary_file_that_unpacks_to_too_much_is_refused(save, doc_bin, monkeypatch):
    monkeypatch.setattr("bartner_hf.corpora.formats.spacy_docs.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(BartNerError, match="holds over 100 bytes"):
        read(save(doc_bin))


def test_without_spacy_the_error_gives_the_pip_line(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy.tokens", None)
    with pytest.raises(BartNerError, match=r"needs spaCy: pip install .*\[spacy\]"):
        read(save(zlib.compress(b""), "a.spacy"))
