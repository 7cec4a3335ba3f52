"""Draft and verify, over BART and over another encoder."""

import json
from copy import deepcopy
from itertools import combinations

import pytest
import torch

from bartner_hf import BartNerError, Document, load_pipeline
from bartner_hf.corpora import read_documents, write_documents
from bartner_hf.model import verifier
from bartner_hf.model.linearization import WordEntity
from bartner_hf.model.selection import overlap_of
from bartner_hf.model.tagging import tag_documents
from tests import tiny

TEXTS = [document.text for document in tiny.DOCUMENTS]
GOLD = [document.entities for document in tiny.DOCUMENTS]


@pytest.fixture(scope="module", params=["bart", "encoder"])
def saved(request, backbone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("verifier")
    if request.param == "bart":
        start = tiny.untrained(backbone, span_scorer=True, feed_encoder_state=True, monotonic_pointers=True)
    else:
        start = tiny.untrained_over(tiny.save_encoder(tmp_path_factory.mktemp("encoder")))
    for part in tiny.overfit(*start, until=0.01):
        part.save_pretrained(folder)
    return folder


def alike(results, tolerance=1e-5):
    return [[each | {"score": pytest.approx(each["score"], abs=tolerance)} for each in own] for own in results]


@pytest.mark.parametrize("options", [{}, {"decoding": "search"}, {"num_beams": 2}])
def test_a_saved_model_finds_every_shape(saved, options):
    ner = load_pipeline(saved)
    tagged = ner.tag(tiny.DOCUMENTS * 30, ner.options.but(**options))
    assert [each.entities for each in tagged] == GOLD * 30
    assert all(0.8 < entity.score <= 1 for each in tagged for entity in each.entities)


def test_it_is_the_default_and_takes_one_pass_of_the_decoder(saved):
    ner, passes = load_pipeline(saved), []
    ner.model.model.decoder.layernorm_embedding.register_forward_hook(lambda *_: passes.append(1))
    found = ner(TEXTS)
    assert len(passes) == 1 and found == ner(TEXTS, decoding="verify") != ner(TEXTS, decoding="search")
    assert ner(TEXTS, max_new_tokens=99) == ner(TEXTS, decoding="search")
    assert ner.processor.decode(ner.model.verify(**ner.processor(TEXTS)), TEXTS) == GOLD


def test_a_decoder_with_no_share_is_not_run(saved):
    ner, passes = load_pipeline(saved), []
    ner.model.config.verifier_share = 1e-9
    expected = alike(ner(TEXTS))
    ner.model.config.verifier_share = 0.0
    ner.model.model.decoder.layernorm_embedding.register_forward_hook(lambda *_: passes.append(1))
    assert ner(TEXTS) == expected and any(expected) and not passes


def test_plain_and_fast_and_alone_and_batched_agree(saved):
    texts = [*TEXTS, "", "Oslo and Bern " * 60, "knee, left pain and Lyon swelling"]
    ner = load_pipeline(saved)
    plain = alike(ner(texts, use_cache=False, batch_size=1))
    for fast in (ner(texts), list(map(ner, texts)), ner(texts[::-1], batch_size=3)[::-1]):
        assert fast == plain
    json.dumps(ner(texts), allow_nan=False)


def test_a_candidates_score_does_not_depend_on_the_others(saved):
    ner = load_pipeline(saved)
    batch = ner.processor(TEXTS[5])
    source = ner.model.encode(batch["input_ids"], batch["attention_mask"])
    candidates = [WordEntity(words, label) for words in [(0,), (0, 1), (0, 1, 4), (1, 2, 6)] for label in (0, 1)]
    with torch.no_grad():
        together, *alone = (
            verifier.verified(ner.model, source, batch["word_ids"], [own])[0]
            for own in (candidates, *([each] for each in candidates))
        )
    assert together == pytest.approx({each: score for own in alone for each, score in own.items()}, rel=1e-3)
    assert [each for each in candidates if together[each] > 0.5] == [((0, 1), 1), ((0, 1, 4), 0)]


@pytest.mark.parametrize("options", [{"dtype": torch.bfloat16}, {"dtype": torch.float16}, {"quantize": "int8"}])
def test_lower_precision(saved, options):
    exact, found = (load_pipeline(saved, **each)(TEXTS) for each in ({}, options))
    assert exact != found == alike(exact, 0.05)


def test_nested_false_leaves_no_shared_word_with_either_decoding(saved, checkpoint):
    for model, decoding in ((saved, "verify"), (saved, "search"), (checkpoint, None)):
        ner = load_pipeline(model)
        tagged = ner.tag(tiny.DOCUMENTS, ner.options.but(nested=False, decoding=decoding))
        assert [len(each.entities) for each in tagged] == [1, 0, 3, 1, 1, 1, 1, 1]
        assert ner(TEXTS[5], nested=False) == [max(ner(TEXTS[5]), key=lambda each: each["score"])]


def test_the_saved_overlaps_are_the_only_ones(saved, tmp_path):
    ner = load_pipeline(saved)
    ner.model.config.overlaps = [kind := ["same", "Finding", "contiguous", "Part", "contiguous"]]
    ner.save_pretrained(tmp_path)
    ner = load_pipeline(tmp_path)
    tagged = tag_documents(ner.model, ner.processor, tiny.DOCUMENTS)
    assert {overlap_of(*pair) for each in tagged for pair in combinations(each.entities, 2)} == {None, tuple(kind)}
    ner.model.set_labels(["Finding", "Place"])
    assert ner.model.config.overlaps == []


def test_labels_that_stay_keep_their_entities(saved):
    ner = load_pipeline(saved)
    model = deepcopy(ner.model)
    model.set_labels(["Place", "Finding"])
    tagged = tag_documents(model, model.make_processor(), tiny.DOCUMENTS)
    assert [each.entities for each in tagged] == [tuple(e for e in own if e.label != "Part") for own in GOLD]


def test_a_way_of_decoding_that_cannot_be_is_refused(saved, checkpoint, backbone):
    with pytest.raises(BartNerError, match="one of verify, search, not 'beam'"):
        load_pipeline(saved)("Oslo", decoding="beam")
    with pytest.raises(BartNerError, match="num_beams is an option of the search"):
        load_pipeline(saved)("Oslo", decoding="verify", num_beams=2)
    with pytest.raises(BartNerError, match="without a verifier"):
        load_pipeline(checkpoint)("Oslo", decoding="verify")
    with pytest.raises(BartNerError, match="verifier needs span_scorer"):
        tiny.untrained(backbone, verifier=True)


def test_a_batch_without_entities_trains_every_weight_or_none(backbone):
    model, processor = tiny.untrained(backbone, span_scorer=True)
    loss = model(**processor([Document("", "Nothing")])).loss
    loss.backward()
    assert loss.isfinite() and all(each.grad is not None for each in model.parameters())


def test_the_command_line(bartner, saved, tmp_path):
    gold, output = tmp_path / "gold.jsonl", tmp_path / "out.jsonl"
    write_documents(tiny.DOCUMENTS, gold)
    report = json.loads(bartner("evaluate", gold, "--model", saved, "--analyses", "--json").out)
    assert report["f1"] == 1 and report["draft_recall"] == {"flat": 1, "nested": 1, "discontinuous": 1}
    assert {row["scored_by"]: row["f1"] for row in report["verifying"]} == {"draft": 1, "decoder": 1, "both": 1}
    job = ["tag", "--model", saved, "--input", gold, "--output", output]
    assert bartner(*job, "--no-nested", "--decoding", "search").status == 0
    assert [len(each.entities) for each in read_documents(output)] == [1, 0, 3, 1, 1, 1, 1, 1]
    assert "not this job's output" in bartner(*job, "--decoding", "search").err
