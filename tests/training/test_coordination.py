"""Sentences with discontinuous entities that are made from a corpus's own."""

from bartner_hf import BartNerProcessor
from bartner_hf.training.features import WindowDataset
from tests import tiny
from tests.tiny import annotate

SHARED_FIRST = [
    annotate("pain in arms and legs", ("Finding", "pain in arms"), ("Finding", "pain in", "legs")),
    annotate("Cramp In feet at Oslo", ("Finding", "Cramp In feet"), ("Place", "Oslo")),
    annotate("an ache in the neck", ("Finding", "ache in the neck")),
    annotate("Off to a town in Wales", ("Place", "town in Wales")),
]
SHARED_LAST = [
    annotate("hip / knee pain", ("Finding", "hip", "pain"), ("Finding", "knee pain")),
    annotate("Oslo gave back pain.", ("Place", "Oslo"), ("Finding", "back pain")),
    annotate("jaw pain", ("Finding", "jaw pain")),
]


def made_from(documents, share=20, seed=0):
    processor = BartNerProcessor(tiny.tiny_tokenizer(), tiny.LABELS)
    made = WindowDataset(documents, processor).made_up_lists(share, processor, seed=seed)
    return [(each.text, *((e.label, e.text_in(each.text)) for e in each.entities)) for each in made]


def test_a_plain_entity_gets_another_item_of_its_label():
    assert set(made_from(SHARED_FIRST)) == {
        (
            "Cramp In feet and the neck at Oslo",
            ("Finding", "Cramp In feet"),
            ("Finding", "Cramp In the neck"),
            ("Place", "Oslo"),
        ),
        ("an ache in the neck and feet", ("Finding", "ache in the neck"), ("Finding", "ache in feet")),
    }


def test_the_shared_part_may_come_last():
    assert set(made_from(SHARED_LAST)) == {
        ("Oslo gave jaw / back pain .", ("Place", "Oslo"), ("Finding", "jaw pain"), ("Finding", "back pain")),
        ("back / jaw pain", ("Finding", "back pain"), ("Finding", "jaw pain")),
    }


def test_the_seed_decides_and_a_corpus_without_lists_gets_none():
    both = SHARED_FIRST + SHARED_LAST
    assert made_from(both, 2) == made_from(both, 2) != made_from(both, 2, seed=1)
    assert len(made_from(both, 2)) == 14
    assert made_from(tiny.DOCUMENTS[:5]) == made_from(SHARED_FIRST[:1]) == []
