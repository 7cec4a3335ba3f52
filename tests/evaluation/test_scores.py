import json
import random
import time
from dataclasses import replace
from itertools import permutations

import pytest

from bartner_hf.evaluation import score_documents, strict_counts
from bartner_hf.evaluation.counts import Counts
from bartner_hf.model.entities import Document, Entity
from bartner_hf.model.errors import BartNerError, BartNerWarning
from tests.evaluation.builders import counts, sentence


def raw(text, *entities):
    return Document("a", text, tuple(Entity("X", spans) for spans in entities))


def test_counts_and_their_ratios():
    total = Counts(1, 1, 0) + Counts(2, 0, 3)
    assert (total.precision, total.recall, total.f1) == (0.75, 0.5, 0.6)
    assert (Counts().precision, Counts().recall, Counts().f1) == (0, 0, 0)


def test_strict_counts_ignore_scores_and_repeats():
    gold = [sentence("", ("A", [0]), ("A", [0]), ("B", [1]))]
    predicted = [sentence("", ("A", [0], 0.9), ("A", [0], 0.2), ("A", [1]))]
    assert strict_counts(gold, predicted) == Counts(1, 1, 1)
    with pytest.raises(BartNerError, match="1 gold documents but 0"):
        strict_counts(gold, [])


def test_discontinuous_entities_alone_and_their_sentences():
    gold = [sentence("1", ("X", [0, 1]), ("X", [0, 3])), sentence("2", ("X", [0])), sentence("3", ("X", [1, 3]))]
    predicted = [
        sentence("1", ("X", [0, 1]), ("X", [0, 1, 2, 3])),
        sentence("2", ("X", [0]), ("X", [2, 4])),
        sentence("3", ("X", [1, 3])),
    ]
    report = score_documents(gold, predicted[::-1])
    assert counts(report) == (3, 2, 1)
    assert counts(report["discontinuous_sentences"]) == (2, 1, 1)
    assert report["discontinuous_sentences"]["sentences"] == 2
    shapes = {shape: counts(row) for shape, row in report["shapes"].items()}
    assert shapes == {"flat": (1, 0, 0), "nested": (1, 1, 0), "discontinuous": (1, 1, 1)}
    assert json.loads(json.dumps(report, allow_nan=False)) == report


@pytest.mark.parametrize("halves", list(permutations([((0, 4),), ((5, 9),)])))
def test_overlap_matching_is_one_to_one(halves):
    two, one = raw("knee pain", *halves), raw("knee pain", ((0, 9),))
    report, reverse = score_documents([two], [one]), score_documents([one], [two])
    assert (counts(report), counts(report["overlap"])) == ((0, 1, 2), (1, 0, 1))
    assert (counts(reverse), counts(reverse["overlap"])) == ((0, 2, 1), (1, 1, 0))


def test_a_gap_neither_overlaps_nor_nests():
    report = score_documents([sentence("1", ("X", [0, 4]), ("X", [1]))], [sentence("1", ("X", [2]))])
    assert counts(report["overlap"]) == (0, 1, 2)
    assert counts(report["shapes"]["flat"]) == (0, 1, 1)


def test_a_right_entity_keeps_its_gold_shape():
    report = score_documents([sentence("1", ("A", [0, 1, 2]), ("B", [1]))], [sentence("1", ("B", [1]))])
    assert counts(report["shapes"]["nested"]) == (1, 0, 1)
    assert counts(report["shapes"]["flat"]) == (0, 0, 0)


@pytest.mark.parametrize(("newline_ends_sentence", "expected"), [(False, (1, 0, 1)), (True, (0, 0, 1))])
def test_raw_text_is_cut_into_sentences(newline_ends_sentence, expected):
    text = "Rash today. Arm and leg pain\nfever"
    gold, predicted = raw(text, ((0, 4),), ((12, 15), (24, 28)), ((29, 34),)), raw(text, ((0, 4),), ((29, 34),))
    report = score_documents([gold], [predicted], newline_ends_sentence=newline_ends_sentence)
    assert counts(report["discontinuous_sentences"]) == expected


def test_errors_confusion_and_macro():
    gold = sentence("1", ("A", [0]), ("A", [1]), ("A", [2, 3]), ("B", [4, 5]), ("B", [6]), length=9)
    predicted = sentence("1", ("A", [0]), ("B", [1]), ("A", [2]), ("A", [5]), ("missed", [8]), length=9)
    report = score_documents([gold], [predicted])
    assert report["errors"] == dict.fromkeys(
        ("label", "boundary", "label_and_boundary", "unmatched_gold", "unmatched_predicted"), 1
    )
    assert report["confusion"] == {
        "pairs": {"A": {"A": 1, "B": 1}, "B": {}, "missed": {}},
        "missed": {"A": 1, "B": 2, "missed": 0},
        "spurious": {"A": 2, "B": 0, "missed": 1},
    }
    assert counts(report["per_label"]["A"]) == (1, 2, 2)
    assert report["macro"]["f1"] == pytest.approx(1 / 9)
    assert counts(score_documents([gold], [predicted], labels=["A"])) == (1, 2, 2)


def test_best_threshold_keeps_or_drops_equal_scores_together():
    gold = [sentence("1", ("X", [0]), ("X", [1]), ("X", [2]))]
    scored = [("X", [0], 0.9), ("X", [1], 0.6), ("X", [3], 0.6), ("X", [2], 0.3)]
    scored += [("X", [index], 0.3) for index in (4, 5, 6)]
    best = score_documents(gold, [sentence("1", *scored)])["best_threshold"]
    assert (best["threshold"], counts(best)) == (0.6, (2, 1, 1))
    for unusable in (("X", [7]), ("X", [7], float("nan"))):
        assert score_documents(gold, [sentence("1", *scored, unusable)])["best_threshold"] is None


def test_bootstrap_draws_source_documents_whole():
    def interval(document_of, **options):
        gold = [sentence(str(n), ("X", [0]), document=document_of(n)) for n in range(100)]
        predicted = [sentence(str(n), ("X", [n // 50])) for n in range(100)]
        return score_documents(gold, predicted, **options)["interval"]

    by_record = interval(lambda n: None)
    # Half are right, so the standard error is sqrt(0.25 / 100) = 0.05.
    assert by_record["f1"] == pytest.approx([0.402, 0.598], abs=0.015)
    assert interval(lambda n: None) == by_record
    assert interval(lambda n: None, resamples=20)["f1"] != interval(lambda n: None, resamples=20, seed=1)["f1"]
    by_document = interval(lambda n: str(n // 50))
    assert (by_document["f1"], by_document["units"]) == ([0, 1], 2)
    assert interval(lambda n: "only") is None
    assert interval(lambda n: None, resamples=0) is None


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ([sentence("a")], "gold without a prediction: 'b'"),
        ([sentence(id) for id in "abcdefg"], "not in the gold: 'c', 'd', 'e' and 2 more"),
        ([sentence(id) for id in "aba"], "two predicted documents have the id 'a'"),
        ([sentence("a"), replace(sentence("b"), text="w0 secret")], "differ in 1 of 2 .* 'b', from character 3"),
    ],
)
def test_documents_that_do_not_match_are_refused(predicted, message):
    with pytest.raises(BartNerError, match=message) as refusal:
        score_documents([sentence("a"), sentence("b")], predicted)
    assert "secret" not in str(refusal.value)


def test_scores_that_mean_nothing_are_not_given_silently():
    gold = [sentence("1", ("LOC", [0]))]
    with pytest.raises(BartNerError, match="no documents"):
        score_documents([], [])
    with pytest.warns(BartNerWarning, match="share no label"):
        score_documents(gold, [sentence("1", ("location", [0]))])
    with pytest.warns(BartNerWarning, match=r"label in \['loc'\]; the gold has LOC"):
        score_documents(gold, gold, labels=["loc"])
    with pytest.warns(BartNerWarning, match="gold has no entities"):
        assert score_documents([sentence("1")], [sentence("1")])["macro"]["f1"] == 0


def test_flat_data_scores_as_in_seqeval():
    from seqeval.metrics import classification_report

    generator = random.Random(0)
    tags = ["O", "O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-ORG"]
    gold = [generator.choices(tags, k=8) for _ in range(200)]
    predicted = [[generator.choice([*tags, "B-NEW"]) if generator.random() < 0.2 else t for t in row] for row in gold]

    def document(number, row):
        entities = []
        for index, tag in enumerate(row):
            if tag[0] == "I" and index and row[index - 1][2:] == tag[2:]:
                entities[-1][1].append(index)
            elif tag != "O":
                entities.append((tag[2:], [index]))
        return sentence(str(number), *entities)

    report = score_documents(*([document(*item) for item in enumerate(rows)] for rows in (gold, predicted)))
    ours = {"micro avg": report, "macro avg": report["macro"], **report["per_label"]}
    theirs = classification_report(gold, predicted, output_dict=True, zero_division=0)
    assert set(ours) == set(theirs) - {"weighted avg"}
    for name, row in ours.items():
        expected = [theirs[name][key] for key in ("precision", "recall", "f1-score")]
        assert [row["precision"], row["recall"], row["f1"]] == pytest.approx(expected)


def test_one_huge_document_is_not_quadratic():
    # Each prediction overlaps two gold entities, so all of them form one chain: 10^8 steps if compared in pairs.
    size = 10_000
    text = "ab " * (size + 1)
    gold = raw(text, *(((3 * n, 3 * n + 2),) for n in range(size)))
    predicted = raw(text, *(((3 * n + 1, 3 * n + 4),) for n in range(size)))
    started = time.process_time()
    assert counts(score_documents([gold], [predicted])["overlap"]) == (size, 0, 0)
    assert time.process_time() - started < 8
