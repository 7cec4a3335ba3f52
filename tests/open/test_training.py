"""Training an open model: several corpora, what each may teach, and going on from one."""

from collections import Counter
from random import Random

import pytest
import torch
from safetensors.torch import load_file
from transformers import TrainingArguments

from bartner_hf import BartNerProcessor, BartNerTrainer, Mixture, load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.training.inventory import MOST_IN_A_SCHEME, Inventory
from bartner_hf.training.recipe import read_recipe
from bartner_hf.training.splits import load_splits
from tests import tiny

pytestmark = pytest.mark.slow

PLACES = [tiny.annotate(f"Off to {name}", ("place", name)) for name in tiny.PLACES]
FINDINGS = [tiny.annotate("knee pain", ("finding", "knee pain"))]


def test_weights_say_how_often_an_epoch_shows_a_corpus_and_each_knows_only_its_own_labels(run, tmp_path):
    mixture = Mixture([(PLACES, 0.5), (FINDINGS, 3)])
    trainer = BartNerTrainer(load_pipeline(run).model, TrainingArguments(tmp_path), train_dataset=mixture)
    epochs = [[trainer.train_dataset[epoch, row] for row in range(len(trainer.train_dataset))] for epoch in (0, 1)]
    assert Counter(row.labels[0] for row in epochs[0]) == {"place": 10, "finding": 3}
    assert len({tuple(row.window.input_ids) for rows in epochs for row in rows}) == len(PLACES) + 1
    counts = trainer.data_collator(epochs[0])["label_counts"].tolist()
    assert counts == [[0, 20] if row.labels == ["place"] else [1, 0] for row in epochs[0]]


def test_only_the_documents_that_an_epoch_shows_are_cut(run, tmp_path, monkeypatch):
    cut, texts = BartNerProcessor.cut, set()
    monkeypatch.setattr(BartNerProcessor, "cut", lambda self, own: texts.update(e.text for e in own) or cut(self, own))
    BartNerTrainer(load_pipeline(run).model, TrainingArguments(tmp_path), train_dataset=Mixture([(PLACES, 0.1)]))
    assert len(texts) == 4  # of a small corpus, two epochs are made to tell their length


def test_in_a_corpus_of_very_many_labels_a_wider_label_or_a_synonym_is_no_negative():
    others = [tiny.annotate("a", (f"kind {number}", "a")) for number in range(MOST_IN_A_SCHEME)]
    city, town = tiny.annotate("Oslo", ("city", "Oslo"), ("place", "Oslo")), tiny.annotate("Bath", ("town", "Bath"))
    names = ["city", "place", "town", "finding"]
    vectors = dict(zip(names, torch.eye(4)[[0, 1, 0, 2]], strict=True))
    inventory = Inventory([*others, *PLACES, *FINDINGS, city, town])
    assert inventory.counts(names, ["city"], vectors) == [1, 0, 0, 1]
    assert inventory.counts(names, ["place"], vectors) == [1, 21, 1, 1]
    assert {"city", "place"} <= set(inventory.draw(["city"], Random(0)))
    assert Inventory([*PLACES, *FINDINGS, city, town]).counts(names, ["city"], vectors) == [1, 21, 1, 1]


def test_going_on_learns_new_labels_and_still_takes_others(bartner, run, tmp_path):
    write_documents([tiny.annotate("Nothing happened.", ("Event", "happened"))], tmp_path / "few.jsonl")
    settings = ["--dev", tmp_path / "few.jsonl", "--max_steps", 40, "--learning_rate", 3e-4, "--save_strategy", "no"]
    settings += ["--lora_rank", 0]
    done = bartner("train", "--model", run, "--train", tmp_path / "few.jsonl", "--output", tmp_path / "run", *settings)
    assert "dev: precision 100.00%, recall 100.00%" in done.out, done.err
    tuned = load_pipeline(tmp_path / "run")
    assert [each["entity_group"] for each in tuned("Nothing happened.")] == ["Event"]
    assert [each["word"] for each in tuned("knee pain in Oslo", labels=["city"])] == ["Oslo"]
    before, after = (load_file(each / "model.safetensors") for each in (run, tmp_path / "run"))
    assert all(torch.equal(before[name], after[name]) for name in before if name.startswith("label_reader."))


@pytest.mark.parametrize("more", [[], ["--lora_rank", 40]])
def test_going_on_from_an_adapter_starts_as_it_and_writes_only_an_adapter(bartner, run, tmp_path, more):
    start, output = run / "adapter.safetensors", tmp_path / "run"
    long = tiny.annotate("a " * 40 + "b", ("finding", "a " * 40 + "b"))
    write_documents([*PLACES, long], tmp_path / "few.jsonl")
    write_documents([tiny.annotate("knee pain in Oslo", ("city", "Oslo"))], tmp_path / "dev.jsonl")
    files = ["--train", tmp_path / "few.jsonl", "--dev", tmp_path / "dev.jsonl", "--labels", "place,finding,city"]
    steps = ["--max_steps", 1, "--learning_rate", 1e-12]
    done = bartner("train", "--model", start, *files, *steps, "--output", output, *more)
    assert done.status == 0, done.err
    before, after = (line.partition(":") for line in done.out.splitlines()[:2])
    assert (before[0], after[0], before[2]) == ("dev before training", "dev", after[2])
    assert {path.name for path in output.iterdir()} == {start.name, "metrics.json", "recipe.yaml", "training.png"}
    old, new = (load_pipeline(each).model.state_dict() for each in (start, output))
    learned, longer = (each.pop("head.span_scorer.widths.weight") for each in (old, new))
    assert len(longer) == 41 and torch.equal(longer[: len(learned)], learned) and torch.equal(longer[-1], learned[-1])
    torch.testing.assert_close(new, old, atol=1e-3, rtol=0)
    assert bartner("publish", output, "--output", tmp_path / "whole").status == 0


def test_going_on_from_an_adapter_may_end_with_a_share_of_it(bartner, run, tmp_path):
    start = run / "adapter.safetensors"
    write_documents(PLACES, tmp_path / "few.jsonl")
    train = ["train", "--model", start, "--train", tmp_path / "few.jsonl", "--max_steps", 3, "--learning_rate", 0.01]
    assert bartner(*train, "--output", tmp_path / "a").status == 0
    assert bartner(*train, "--output", tmp_path / "b", "--earlier_share", 0.25).status == 0
    old, plain, mean = (load_file(each / start.name) for each in (run, tmp_path / "a", tmp_path / "b"))
    name = "head.span_scorer.inner.weight"
    assert (plain[name] - old[name]).abs().max() > 0.01
    torch.testing.assert_close(mean[name], plain[name].lerp(old[name], 0.25), atol=5e-4, rtol=2e-3)
    wider = bartner(*train, "--output", tmp_path / "c", "--earlier_share", 0.25, "--lora_rank", 40)
    assert "at its lora_rank" in wider.err and not (tmp_path / "c").exists()


def test_a_resumed_run_ends_with_the_same_weights(bartner, recipe, tmp_path):
    short = ["train", recipe, "--max_steps", 4, "--save_strategy", "steps", "--save_steps", 2, "--augment", "--bf16"]
    short += ["--per_device_train_batch_size", 4, "--output"]
    assert bartner(*short, tmp_path / "a").status == 0
    assert bartner(*short, tmp_path / "b", "--resume_from_checkpoint", tmp_path / "a/checkpoint-2").status == 0
    whole, resumed = (load_file(tmp_path / name / "model.safetensors") for name in "ab")
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    table = "model.encoder.encoder.layer.0.output.dense.weight"
    assert not torch.equal(whole[table], whole[table].bfloat16().float())
    from_adapter = load_pipeline(tmp_path / "a/adapter.safetensors").model.state_dict()
    torch.testing.assert_close(from_adapter[table], whole[table], atol=1e-6, rtol=0)


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        (["--corpora", "{clinic.jsonl: 0}"], "weight must be above 0"),
        (["--corpora", "{absent.jsonl: 1}"], "absent.jsonl"),
        (["--corpora", "{absent-*.jsonl: 1}"], "absent-*.jsonl"),
        (["--label_encoder", ""], "need an open model"),
        (["--verifier", "false"], "label_encoder needs span_scorer and verifier"),
    ],
)
def test_bad_recipes(bartner, recipe, tmp_path, override, cause):
    done = bartner("train", recipe, "--output", tmp_path / "run", *override)
    assert done.status == 1 and cause in done.err and "Traceback" not in done.err


def test_a_star_names_several_corpora(tmp_path):
    for name, documents in {"part-2": FINDINGS, "part-1": PLACES, "other": PLACES}.items():
        write_documents(documents, tmp_path / f"{name}.jsonl")
    mixture = load_splits(read_recipe(None, {"train": str(tmp_path), "corpora": {"part-*.jsonl": 2}}))["train"]
    assert [(len(documents), weight) for documents, weight in mixture.parts] == [(len(PLACES), 2), (1, 2)]


def test_a_closed_model_cannot_be_opened(bartner, recipe, checkpoint, tmp_path):
    files = ["--train", recipe.parent / "corpora/clinic.jsonl", "--output", tmp_path / "run"]
    assert "has fixed labels" in bartner("train", "--model", checkpoint, "--label_encoder", "any", *files).err
