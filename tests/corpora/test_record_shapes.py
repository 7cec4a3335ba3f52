import pytest

from bartner_hf.corpora import read_documents
from tests.corpora.views import read_with_notices

TRIPLES = [[0, 4, "PER"]]


@pytest.mark.parametrize(
    "keys",
    [
        {"annotations": {"entities": TRIPLES}},
        {"annotations": {"spans": [{"start": 0, "end": 4, "label": "PER"}]}},
        {"annotations": '{"entities": [[0, 4, "PER"]]}'},
        {"label": '[[0,4,"PER"]]'},
        {"entities": "[(0, 4, 'PER')]"},
        {"entities": '[{"label": "PER", "spans": [[0, 4]]}]'},
        {"entities": None, "Label": TRIPLES},
        {"label": [], "entities": TRIPLES},
    ],
)
def test_entities_that_are_wrapped_or_spelled_out_are_read(save, keys):
    assert read_with_notices(save([{"text": "Anna"} | keys])) == ([("Anna", ["PER: Anna"])], "")


def test_a_table_of_texts_and_triples(save):
    path = save("ID,Text,label\n7,Anna,\"[[0, 4, 'PER']]\"\n8,Fine,[]\n9,Good,\n")
    assert read_with_notices(path) == ([("Anna", ["PER: Anna"]), ("Fine", []), ("Good", [])], "")


@pytest.mark.parametrize(
    ("keys", "unread"),
    [
        ({"entities": [], "label": TRIPLES}, "label"),
        ({"entities": [], "label": '[[0,4,"PER"]]'}, "label"),
        ({"spans": [], "label": TRIPLES}, "label"),
        ({"label": [], "gold": [{"begin": 0, "end": 4, "type": "PER"}]}, "gold"),
        ({"result": {"found": TRIPLES}}, "result"),
        ({"annotations": {"PER": ["Anna"]}}, "annotations"),
        ({"ner_tags": ["B-PER"]}, "ner_tags"),
        ({"labels": "B-PER O"}, "labels"),
    ],
)
def test_a_key_that_was_not_read_is_named(save, keys, unread):
    documents, notices = read_with_notices(save([{"text": "Anna"} | keys]))
    assert documents == [("Anna", [])]
    assert f'"{unread}"' in notices


def test_other_keys_give_no_notice(save):
    record = {"text": "Anna", "label": "urgent", "tags": ["a", "b"], "meta": {"start": 3}, "note": "[1, 2]"}
    assert read_with_notices(save([record]))[1] == ""


def test_the_id_may_be_in_capitals(save):
    documents = read_documents(
        save([{"ID": "a", "text": "x"}, {"Id": 7, "text": "y"}, {"id": "b", "ID": 1, "text": "z"}])
    )
    assert [(d.id, d.extra) for d in documents] == [("a", {}), ("7", {}), ("b", {"ID": 1})]
