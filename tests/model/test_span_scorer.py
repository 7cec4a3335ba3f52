"""The span scorer, and its vote with the decoder."""

import json
import shutil

import pytest
import torch

from bartner_hf import BartNerError, BartNerWarning, Document, load_pipeline
from bartner_hf.model.linearization import WordEntity
from bartner_hf.model.settings import REPRESENTATIONS, PointerOptions
from tests import tiny

TEXTS = [document.text for document in tiny.DOCUMENTS]
VOTER = {"span_scorer": True, "verifier": False}
MOST_WORDS = PointerOptions.longest_run


@pytest.fixture(scope="module")
def voter(backbone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("voter")
    for part in tiny.overfit(*tiny.untrained(backbone, feed_encoder_state=True, **VOTER)):
        part.save_pretrained(folder)
    return folder


def span_scores(model, batch):
    source = model.encode(batch["input_ids"], batch["attention_mask"])
    return model.head.span_scorer(source.encoded, source.packing, batch["word_ids"])


def words_of(spans, run):
    window, first, last = spans.runs.place_of(run)
    return window, tuple(range(first, last + 1))


def bare(entities):
    return [(entity.label, entity.spans) for entity in entities]


def test_every_run_has_one_place(backbone):
    model, processor = tiny.untrained(backbone, **VOTER)
    lengths = [3, MOST_WORDS + 2, 1]
    spans = span_scores(model, processor([["Qx"] * length for length in lengths]))
    expected = [
        (window, tuple(range(first, stop)))
        for window, length in enumerate(lengths)
        for first in range(length)
        for stop in range(first + 1, min(length, first + MOST_WORDS) + 1)
    ]
    assert [words_of(spans, run) for run in range(len(spans.logits))] == expected
    assert [spans.cell(window, WordEntity(words, 2)) for window, words in expected] == [
        (run, 2, 0) for run in range(len(expected))
    ]
    assert spans.cell(0, WordEntity((0, 2), 1)) == (2, 1, 1)
    assert spans.cell(1, WordEntity((0, MOST_WORDS), 1)) is None


@pytest.mark.parametrize("representation", REPRESENTATIONS)
def test_the_loss_rewards_exactly_the_gold_runs(backbone, representation):
    model, processor = tiny.untrained(backbone, representation=representation, **VOTER)
    seen = []
    model.head.span_scorer.register_forward_hook(lambda _, __, spans: seen.append(spans) or spans.logits.retain_grad())
    model(**processor([tiny.DOCUMENTS[1], tiny.DOCUMENTS[5]])).loss.backward()
    rewarded = [(*words_of(seen[0], run), *rest) for run, *rest in (seen[0].logits.grad < 0).nonzero().tolist()]
    # left knee pain , swelling and stiffness
    assert rewarded == [(1, tuple(range(n)), *rest) for n, *rest in [(2, 1, 0), (3, 0, 0), (5, 0, 1), (7, 0, 1)]]


@pytest.mark.parametrize("options", [{}, {"num_beams": 3}, {"use_cache": False}, {"batch_size": 1}])
def test_a_saved_model_finds_every_shape(voter, options):
    ner = load_pipeline(voter)
    tagged = ner.tag(tiny.DOCUMENTS * 30, ner.options.but(**options))
    assert [bare(each.entities) for each in tagged] == [bare(each.entities) for each in tiny.DOCUMENTS] * 30
    assert all(0.8 < entity.score <= 1 for each in tagged for entity in each.entities)


def test_the_scorer_adds_contiguous_entities_that_the_decoder_missed(voter):
    ner = load_pipeline(voter)
    score = ner.model.score
    ner.model.score = lambda *arguments: score(*arguments).index_fill(2, torch.tensor([0]), 1e4)
    found = ner(TEXTS[5])
    assert [each["word"] for each in found] == ["left knee", "left knee pain"]
    assert all(each["score"] == pytest.approx(0.65, abs=0.05) for each in found)
    assert ner(TEXTS[5], constrained=False) == []


def test_the_votes_weights_are_saved_and_a_model_stored_without_them_keeps_its_own(voter, tmp_path):
    def scores(**changes):
        stored = json.loads((voter / "config.json").read_bytes())
        assert (stored.pop("decoder_share"), stored.pop("least_vote")) == (0.35, 0.35)
        (shutil.copytree(voter, tmp_path, dirs_exist_ok=True) / "config.json").write_text(json.dumps(stored | changes))
        return [each["score"] for each in load_pipeline(tmp_path)(TEXTS[2])]

    decoder_alone = [each["score"] for each in load_pipeline(voter)(TEXTS[2], constrained=False)]
    assert scores() == scores(decoder_share=0.35, least_vote=0.35) != decoder_alone
    assert scores(decoder_share=1.0) == pytest.approx(decoder_alone)
    assert scores(least_vote=1.0) == []


def test_the_scorer_vetoes_and_an_entity_too_long_for_it_keeps_the_decoders_score(voter):
    ner = load_pipeline(voter)
    alone = ner(TEXTS[5], constrained=False)
    with torch.no_grad():
        ner.model.head.span_scorer.outer.bias.fill_(-100)
    assert len(alone) == 4 and ner(TEXTS[5]) == []
    scorer = ner.model.head.span_scorer
    scorer.widths = torch.nn.Embedding.from_pretrained(scorer.widths.weight[:4])
    assert ner(TEXTS[5]) == [each for each in alone if len(each["spans"]) == 2]


def test_a_spent_budget_is_still_reported(voter):
    with pytest.warns(BartNerWarning, match="budget ran out"):
        found = load_pipeline(voter)(TEXTS[5], max_new_tokens=2)
    assert found and all(each["score"] >= 0.35 for each in found)


def test_labels_that_stay_keep_their_scores(voter):
    ner = load_pipeline(voter)
    batch = ner.processor(TEXTS)
    before = span_scores(ner.model, batch).logits
    ner.model.set_labels(["Place", "Other", "Finding"])
    assert torch.allclose(span_scores(ner.model, batch).logits[:, [2, 0]], before[:, [0, 2]], atol=1e-5)


def test_training_needs_word_ids_and_takes_a_batch_without_entities(backbone):
    model, processor = tiny.untrained(backbone, **VOTER)
    batch = dict(processor([Document("", "Nothing")]))
    assert model(**batch).loss.isfinite()
    with pytest.raises(BartNerError, match="word_ids"):
        model(**batch | {"word_ids": None})


@pytest.mark.parametrize("options", [{"dtype": torch.bfloat16}, {"dtype": torch.float16}, {"quantize": "int8"}])
def test_lower_precision(voter, options):
    assert [each["word"] for each in load_pipeline(voter, **options)(TEXTS[2])] == ["Oslo", "Bern", "Lyon"]
