"""The trainer fits a cut-off for each shape on dev, and one threshold then serves them all."""

import json

import pytest
from transformers import TrainingArguments

from bartner_hf import BartNerTrainer, load_pipeline
from bartner_hf.model.joining import Opinions, Weighing, join
from bartner_hf.model.linearization import WordEntity
from bartner_hf.training import cut_offs
from bartner_hf.training.adapters import add_lora
from tests import tiny

NOTE = tiny.annotate("a b c d e", ("Finding", "a", "c"), ("Place", "e"))
BROKEN, PLACE, WRONG = WordEntity((0, 2), 0), WordEntity((4,), 2), WordEntity((3,), 2)


def opinions(scores):
    return {entity: Opinions(score, score) for entity, score in scores.items()}


def test_each_shapes_cut_off_is_brought_to_the_flat_one():
    inner, weighing = WordEntity((3, 4), 1), Weighing(0.5, 0.05, 1, {"flat": 0.4, "nested": 0.7, "discontinuous": 0.1})
    scores = join(opinions({inner: 0.7, BROKEN: 0.1, PLACE: 0.9}), weighing).entities
    assert scores == pytest.approx({PLACE: 0.9, inner: 0.4, BROKEN: 0.4})


@pytest.fixture
def fitted(backbone, monkeypatch):
    """In each text, the model gives a wrong place 0.5, the right one 0.9, and the discontinuous finding 0.12."""
    scores = opinions({WRONG: 0.5, PLACE: 0.9, BROKEN: 0.12})
    monkeypatch.setattr(cut_offs, "candidates_of", lambda _, __, word_ids, **___: [scores] * len(word_ids))

    def fit(texts):
        model, processor = tiny.untrained(backbone, span_scorer=True)
        cut_offs.fit_cut_offs(model, processor, [NOTE] * texts, is_new=True)
        found = join(scores, Weighing.of(model.config)).entities
        return model, {entity for entity, score in found.items() if score >= model.generation_config.threshold}

    return fit


def test_a_large_dev_sets_them(fitted):
    model, kept = fitted(300)
    assert kept == {PLACE, BROKEN}
    assert model.config.cut_offs["discontinuous"] < 0.12 and model.config.cut_offs["flat"] > 0.5


@pytest.mark.parametrize("texts", [0, 15])
def test_a_tiny_dev_leaves_them_where_they_start(fitted, texts):
    model, kept = fitted(texts)
    assert model.config.cut_offs == {"flat": 0.35, "nested": 0.35, "discontinuous": 0.1225} and kept == {PLACE, WRONG}


@pytest.mark.slow
def test_a_run_saves_them_unless_it_is_told_a_threshold_or_the_older_settings(short, corpus, tmp_path):
    def saved(*more):
        assert short("--max_steps", 1, "--overwrite", *more).status == 0
        models = (load_pipeline(tmp_path / "run" / name) for name in ("", "adapter.safetensors"))
        whole, small = ((ner.threshold, ner.config.cut_offs, ner.config.least_verified) for ner in models)
        assert whole == small
        return whole[0], json.loads((tmp_path / "run/config.json").read_bytes())["cut_offs"] is not None, whole[2]

    assert saved() == (0.35, True, 0.05) and saved("--threshold", 0.6) == (0.6, True, 0.05)
    assert saved("--discontinuous_power", 0.5) == (0, False, 0.35)


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [True, False])
def test_the_trainer_fits_them_after_its_last_step(backbone, tmp_path, wanted):
    model, _ = tiny.untrained(backbone, span_scorer=True)
    data = {"train_dataset": tiny.DOCUMENTS, "eval_dataset": tiny.DOCUMENTS * 3}
    BartNerTrainer(model, TrainingArguments(tmp_path, max_steps=1), fit_threshold=wanted, **data).train()
    assert (model.config.cut_offs is not None) == wanted


def test_they_are_fitted_through_an_adapter_with_the_decoders_opinion(backbone, tmp_path):
    model, processor = tiny.untrained(backbone, span_scorer=True)
    model.head.span_scorer.outer.bias.data.fill_(5)
    trainer = BartNerTrainer(add_lora(model, rank=2), TrainingArguments(tmp_path), processing_class=processor)
    trainer.fit_cut_offs([NOTE] * 40)
    assert model.config.cut_offs.keys() == {"flat", "nested", "discontinuous"}
