import pytest
import torch
from datasets import Dataset
from transformers import AutoModel, TrainerCallback, TrainerState, TrainingArguments

from bartner_hf import BartNerError, BartNerTrainer, BartNerWarning, load_corpus, load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.training.callbacks import ClipGradientValues, CollapseWarning
from tests import tiny

pytestmark = pytest.mark.slow

CORPUS = [
    *tiny.DOCUMENTS,
    *(tiny.annotate(f"{'far ' * n}in {p}", ("Place", p)) for n, p in enumerate(tiny.PLACES[:16])),
]


def arguments(folder, **settings):
    defaults = {"learning_rate": 3e-3, "save_strategy": "no", "use_cpu": True, "disable_tqdm": True}
    return TrainingArguments(folder, **defaults | settings)


def trained(backbone, folder, *, dropout=0.0, resume=None, callbacks=None, **settings):
    model, _ = tiny.untrained(backbone, dropout=dropout, pointer_dropout=dropout)
    trainer = BartNerTrainer(model, arguments(folder, **settings), train_dataset=CORPUS, callbacks=callbacks)
    trainer.train(resume_from_checkpoint=resume)
    return trainer


@pytest.mark.parametrize("strategy", ["random", "group_by_length"])
def test_resuming_is_exact(backbone, tmp_path, strategy):
    settings = {"max_steps": 5, "dropout": 0.1, "train_sampling_strategy": strategy}  # an epoch is three steps
    whole = trained(backbone, tmp_path, save_strategy="steps", save_steps=1, **settings).model.state_dict()
    for step in (2, 3, 4):
        resumed = trained(backbone, tmp_path / "again", resume=str(tmp_path / f"checkpoint-{step}"), **settings)
        torch.testing.assert_close(resumed.model.state_dict(), whole, atol=0, rtol=0)


@pytest.mark.parametrize("strategy", ["random", "group_by_length"])
def test_accumulating_equals_a_larger_batch(backbone, tmp_path, strategy):
    # Adam and clipping would both hide a gradient of the wrong scale.
    settings = {
        "max_steps": 4,
        "optim": "sgd",
        "learning_rate": 0.1,
        "max_grad_norm": 0,
        "train_sampling_strategy": strategy,
    }
    large = trained(backbone, tmp_path, per_device_train_batch_size=8, **settings).model
    small = trained(backbone, tmp_path, per_device_train_batch_size=2, gradient_accumulation_steps=4, **settings).model
    torch.testing.assert_close(small.state_dict(), large.state_dict(), atol=1e-5, rtol=0)
    assert not torch.allclose(large.head.mlp[0].weight, tiny.untrained(backbone)[0].head.mlp[0].weight, atol=1e-4)


def test_scores_are_against_the_whole_gold_and_predictions_keep_their_order(checkpoint, tmp_path):
    beyond_reach = tiny.annotate("We met in Oslo. Off to Bern", ("Place", "Oslo"), ("Place", "Ber"), id="two")
    gold = [*tiny.DOCUMENTS, tiny.annotate("", id="empty"), beyond_reach]
    settings = arguments(tmp_path, per_device_eval_batch_size=3, dataloader_drop_last=True)
    trainer = BartNerTrainer(
        AutoModel.from_pretrained(checkpoint),
        settings,
        eval_dataset={"a": gold, "b": gold[:1]},
        compute_metrics=lambda gold, tagged: {"documents": len(tagged)},
    )
    metrics = trainer.evaluate()
    assert (metrics["eval_a_precision"], metrics["eval_a_recall"]) == (pytest.approx(15 / 16), pytest.approx(15 / 16))
    assert (metrics["eval_b_f1"], metrics["eval_a_documents"]) == (1, 10)
    assert trainer.predict(gold).predictions[:-1] == gold[:-1]


def test_the_best_checkpoint_is_kept_and_a_collapse_is_reported(checkpoint, tmp_path):
    class Wreck(TrainerCallback):
        def on_step_end(self, args, state, control, model, **kwargs):
            if state.global_step == 2:
                model.head.label_embeddings.weight.data.zero_()
                model.head.mlp[3].weight.data.zero_()

    schedule = {"eval_strategy": "steps", "save_strategy": "steps", "eval_steps": 1, "save_steps": 1, "max_steps": 2}
    settings = arguments(
        tmp_path, learning_rate=1e-6, load_best_model_at_end=True, metric_for_best_model="f1", **schedule
    )
    trainer = BartNerTrainer(
        AutoModel.from_pretrained(checkpoint),
        settings,
        train_dataset=tiny.DOCUMENTS,
        eval_dataset=tiny.DOCUMENTS,
        callbacks=[Wreck()],
    )
    with pytest.warns(BartNerWarning, match="collapsed at step 2: dev F1 fell from 1.000"):
        trainer.train()
    trainer.save_model(tmp_path / "final")
    assert [entity["word"] for entity in load_pipeline(tmp_path / "final")("We met in Oslo.")] == ["Oslo"]
    assert trainer.evaluate()["eval_f1"] == 1


@pytest.mark.parametrize(
    ("history", "sign"),
    [([{"grad_norm": float("nan")}], "not finite"), ([{"eval_f1": 0.0}, {"train_runtime": 1.0}], "never rose")],
)
def test_other_signs_of_collapse(tmp_path, history, sign):
    callback, settings, state = CollapseWarning(), arguments(tmp_path), TrainerState(log_history=history)
    callback.on_train_begin(settings, state, None)
    with pytest.warns(BartNerWarning, match=sign):
        callback.on_log(settings, state, None, logs=history[-1])


def test_bf16_training_computes_in_bf16(backbone, tmp_path):
    dtypes = set()

    class Watch(TrainerCallback):
        def on_train_begin(self, args, state, control, model, **kwargs):
            model.head.mlp[0].register_forward_hook(lambda _, __, output: dtypes.add(output.dtype))

    trainer = trained(backbone, tmp_path, bf16=True, max_steps=12, logging_steps=3, callbacks=[Watch()])
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    assert losses[-1] < losses[0] and trainer.evaluate(CORPUS)["eval_loss"] < losses[0]
    assert dtypes == {torch.bfloat16}


def test_fp16_autocast_gives_the_fp32_loss_and_finite_gradients(backbone):
    model, processor = tiny.untrained(backbone, feed_encoder_state=True)
    batch = processor(CORPUS)
    with torch.autocast("cpu", dtype=torch.float16):
        loss = model(**batch, label_smoothing=0.1).loss
    loss.backward()
    assert loss.item() == pytest.approx(model(**batch, label_smoothing=0.1).loss.item(), rel=0.01)
    assert all(parameter.grad.isfinite().all() for parameter in model.parameters())


def test_label_smoothing_reaches_the_model(checkpoint, tmp_path):
    def loss(factor):
        settings = arguments(tmp_path, label_smoothing_factor=factor)
        return BartNerTrainer(AutoModel.from_pretrained(checkpoint), settings).evaluate(tiny.DOCUMENTS)["eval_loss"]

    assert loss(0.0) < 0.1 < loss(0.1) < 5


def test_gradient_values_are_clipped(backbone, tmp_path):
    settings = {"max_steps": 1, "optim": "sgd", "learning_rate": 1.0, "max_grad_norm": 0}
    after = trained(backbone, tmp_path, callbacks=[ClipGradientValues(0.001)], **settings).model
    steps = [
        (a - b).abs().max() for a, b in zip(after.parameters(), tiny.untrained(backbone)[0].parameters(), strict=True)
    ]
    assert max(steps).item() == pytest.approx(0.001, rel=0.01)


def test_a_corpus_that_starts_with_1500_negatives(backbone, tmp_path):
    write_documents([tiny.annotate("No.", id=str(n)) for n in range(1500)] + tiny.DOCUMENTS, tmp_path / "corpus.jsonl")
    dataset = load_corpus(tmp_path / "corpus.jsonl")
    trainer = BartNerTrainer(tiny.untrained(backbone)[0], arguments(tmp_path, max_steps=2), train_dataset=dataset)
    assert len(trainer.train_dataset) == 1508
    assert 0 < trainer.train().training_loss < 10


def test_entities_that_cannot_be_learned_are_counted(backbone, tmp_path):
    corpus = [tiny.annotate("painswelling in Oslo", ("Finding", "pain"), ("Place", "Oslo"))]
    with pytest.warns(BartNerWarning, match=r"1 of 2 training entities .* inside a word: 1"):
        BartNerTrainer(tiny.untrained(backbone)[0], arguments(tmp_path), train_dataset=corpus)


def test_a_dataset_in_another_form_is_refused(backbone, tmp_path):
    dataset = Dataset.from_dict({"input_ids": [[0, 5, 2]], "attention_mask": [[1, 1, 1]]})
    with pytest.raises(BartNerError, match="input_ids"):
        BartNerTrainer(tiny.untrained(backbone)[0], arguments(tmp_path), train_dataset=dataset)


def test_weights_that_are_not_finite_give_a_warning_and_a_score_of_zero(backbone, tmp_path):
    model, _ = tiny.untrained(backbone)
    model.head.mlp[0].weight.data.fill_(float("nan"))
    model.generation_config.num_beams = 2
    settings = arguments(tmp_path, max_steps=1, eval_strategy="epoch")
    trainer = BartNerTrainer(model, settings, train_dataset=CORPUS, eval_dataset=CORPUS)
    with pytest.warns(BartNerWarning, match="not finite"):
        trainer.train()
    assert trainer.predict(CORPUS).predictions[0].entities == () and trainer.evaluate()["eval_f1"] == 0


@pytest.mark.parametrize("representation", ["word", "span", "bpe"])
def test_only_the_sentences_with_a_discontinuous_entity_are_repeated(backbone, tmp_path, representation):
    note = tiny.annotate("We met in Oslo. Left knee pain and swelling.", ("Finding", "Left knee", "swelling"))
    model, _ = tiny.untrained(backbone, representation=representation)
    corpus = [note, *CORPUS[8:]]
    plain, repeated = (
        BartNerTrainer(model, arguments(tmp_path), train_dataset=corpus, discontinuous_repeats=n).train_dataset
        for n in (0, 3)
    )
    assert list(repeated) == list(plain) + 3 * [plain[1]]
    flat = BartNerTrainer(model, arguments(tmp_path), train_dataset=CORPUS[8:], discontinuous_repeats=3)
    assert len(flat.train_dataset) == len(CORPUS[8:])
