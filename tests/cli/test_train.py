import json
from dataclasses import fields, replace

import pytest
import torch
from safetensors.torch import load_file

from bartner_hf import load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.model.settings import Cutting, PointerOptions
from bartner_hf.training.splits import hold_out, recut
from tests import tiny
from tests.flags import with_flags

pytestmark = pytest.mark.slow


@pytest.fixture
def corpus(tmp_path):
    write_documents(tiny.DOCUMENTS, tmp_path / "corpus.jsonl")
    return tmp_path / "corpus.jsonl"


@pytest.fixture
def train(bartner, backbone, corpus, tmp_path):
    usual = ["--train", corpus, "--output", tmp_path / "run", "--model", backbone]
    return lambda *more: bartner("train", *more, *with_flags(usual, *more)[: -len(more) or None])


def test_a_recipe_ends_in_a_checkpoint_and_its_scores(bartner, train, corpus, tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text(
        "learning_rate: 1e-2\npointer_dropout: 0\nnewline_ends_sentence: true\nnum_beams: 2\nmax_steps: 1"
    )
    done = train(recipe, "--dev", corpus, "--test", corpus, "--max_steps", 120, "--eval_steps", 60, "--json")
    assert done.status == 0, done.err
    assert json.loads(done.out)["f1"] == 1
    assert "dev and test have the same texts" in done.err
    assert "120/120" in done.err  # the progress bar

    ner = load_pipeline(tmp_path / "run")
    assert [entity["spans"] for entity in ner("Off to Bern\nWe met in Oslo.")] == [[[7, 11]], [[22, 26]]]
    assert ner.model.generation_config.num_beams == 2
    assert json.loads(bartner("score", corpus, tmp_path / "run/test_predictions.jsonl", "--json").out)["f1"] == 1
    again = bartner("train", tmp_path / "run/recipe.yaml", "--output", tmp_path / "again", "--max_steps", 1)
    assert again.status == 0, again.err


def test_a_threshold_is_saved_with_the_model_and_counts_in_its_scores(bartner, checkpoint, corpus, tmp_path):
    scores = sorted(
        each["score"] for own in load_pipeline(checkpoint)([d.text for d in tiny.DOCUMENTS]) for each in own
    )
    start = ["--train", corpus, "--dev", corpus, "--max_steps", 1, "--learning_rate", 1e-12, "--json"]
    least, run = (scores[6] + scores[7]) / 2, tmp_path / "run"
    done = bartner("train", *start, "--model", checkpoint, "--output", run, "--threshold", least)
    assert json.loads(done.out)["recall"] == 0.5
    assert json.loads(bartner("evaluate", corpus, "--model", run, "--json").out)["recall"] == 0.5
    assert json.loads(bartner("evaluate", corpus, "--model", run, "--threshold", 0, "--json").out)["recall"] == 1
    assert bartner("tag", "--input", corpus, "--model", run).out.count('"score"') == 7
    ner = load_pipeline(run)
    assert sum(map(len, ner([document.text for document in tiny.DOCUMENTS]))) == 7
    ner.model.set_labels(["Place"])
    assert not hasattr(ner.model.generation_config, "threshold")


def test_counts_that_differ_from_the_recipes(train):
    done = train("--max_steps", 1, "--expected_counts", "{train: {records: 8, entities: 99}}")
    assert "train differs from the recipe's corpus: it has 14 entities, not 99" in done.err


def test_recut_gives_some_records_the_words_of_raw_text():
    records = [replace(tiny.annotate("the U.S. side", ("Place", "U.S.")), words=((0, 3), (4, 8), (9, 13)))] * 200
    *changed, raw = recut([*records, tiny.DOCUMENTS[0]], 0.25)
    assert {len(each.words) for each in changed} == {3, 6} and 35 < sum(len(each.words) == 6 for each in changed) < 65
    assert all(each.entities == records[0].entities for each in changed) and raw.words is None


@pytest.mark.parametrize(("repeats", "steps"), [(0, 8), (1, 9), (5, 10)])
def test_repeats_lengthen_an_epoch_by_at_most_a_quarter(train, tmp_path, repeats, steps):
    settings = ["--num_train_epochs", 1, "--per_device_train_batch_size", 1, "--dev_fraction", 0]
    assert train(*settings, "--augment", "false", "--discontinuous_repeats", repeats).status == 0
    assert (tmp_path / f"run/checkpoint-{steps}").is_dir()


def test_dev_is_held_out_by_document():
    sentences = [replace(tiny.annotate(f"Sentence {n}"), document=f"note {n // 5}") for n in range(100)]
    train, dev = hold_out(sentences, 0.1)
    assert (len(train), len(dev)) == (90, 10)
    assert not {each.document for each in train} & {each.document for each in dev}


def test_an_earlier_run_is_kept_resumed_or_replaced_as_told(train, tmp_path):
    settings = ["--max_steps", 4, "--save_steps", 2, "--dev_fraction", 0]
    assert train(*settings).status == 0
    weights = load_file(tmp_path / "run/model.safetensors")
    weights = {name: value.clone() for name, value in weights.items()}
    refused = train(*settings)
    assert refused.status == 1 and "holds an earlier run" in refused.err

    (tmp_path / "run/checkpoint-4/trainer_state.json").write_text("{")  # killed while saving
    (tmp_path / "run/checkpoint-4/optimizer.pt").unlink()
    assert train(*settings, "--resume_from_checkpoint").status == 0
    torch.testing.assert_close(load_file(tmp_path / "run/model.safetensors"), weights, atol=0, rtol=0)

    assert "cannot resume" in train(*settings, "--resume_from_checkpoint", "--labels", "Place,Part,Finding").err

    assert train("--max_steps", 1, "--overwrite").status == 0
    assert [path.name for path in (tmp_path / "run").glob("checkpoint-*")] == ["checkpoint-1"]


def test_fine_tuning_a_pointer_model_on_other_labels(bartner, checkpoint, corpus, tmp_path):
    common = ["train", "--model", checkpoint, "--train", corpus, "--output", tmp_path / "run", "--labels", "Place"]
    assert "which cannot be changed" in bartner(*common, "--representation", "span").err
    assert bartner(*common, "--max_steps", 2, "--least_vote", 0.3).status == 0
    before, after = load_pipeline(checkpoint), load_pipeline(tmp_path / "run")
    assert before.model.config.least_vote != after.model.config.least_vote == 0.3
    assert after.model.config.labels == ["Place"] and after("We met in Oslo.")[0]["word"] == "Oslo"
    assert torch.equal(before.model.model.shared.weight, after.model.model.shared.weight)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--lerning_rate", "1"], "did you mean 'learning_rate'"),
        (["absent.yaml"], "absent.yaml"),
        (["--labels", "Nothing"], "no entities to train on"),
        (["--representation", "char"], "word, span, bpe"),
        (["--lr_scheduler_type", "wavy"], "wavy"),
        (["--window_size", "4096"], "256 positions"),
        (["--per_device_train_batch_size", "0"], "per_device_train_batch_size must be above 0"),
        (["--learning_rate", "-1"], "learning_rate must be above 0"),
        (["--report_to", "nowhere"], "nowhere"),
        (["--discontinuous_repeats", "-1"], "discontinuous_repeats must be 0 or more"),
        (["--seed", "-1"], "seed must lie between 0 and"),
        (["--train_sampling_strategy", "sorted"], "train_sampling_strategy must be one of"),
        (["--dataloader_drop_last"], "nothing to train on"),
        (["--dropout", "2"], "dropout must lie between 0 and 1"),
    ],
)
def test_a_mistake_ends_in_one_message(train, tmp_path, more, message):
    done = train(*more)
    assert done.status == 1 and message in done.err.splitlines()[-1] and not done.out
    assert not (tmp_path / "run/config.json").exists()


def test_lora_trains_only_adapters_and_the_head_and_merges(bartner, train, backbone, corpus, tmp_path):
    settings = [
        "paper",
        "--lora_rank",
        4,
        "--learning_rate",
        0.01,
        "--pointer_dropout",
        0,
        "--feed_encoder_state",
        "--dev",
        corpus,
    ]
    settings += ["--max_steps", 80, "--eval_steps", 40, "--json"]
    done = train(*settings)
    assert done.status == 0, done.err
    scored = json.loads(bartner("evaluate", corpus, "--model", tmp_path / "run", "--json").out)
    assert scored["f1"] == json.loads(done.out)["f1"] > 0.8
    before = load_file(backbone / "model.safetensors")
    after = {name: value.clone() for name, value in load_file(tmp_path / "run/model.safetensors").items()}
    changed = {name.split(".")[-2] for name in before if not torch.equal(before[name], after[f"model.{name}"])}
    assert changed == {"q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"}

    assert train(*settings, "--resume_from_checkpoint", tmp_path / "run/checkpoint-40").status == 0
    torch.testing.assert_close(load_file(tmp_path / "run/model.safetensors"), after, atol=0, rtol=0)


def test_several_seeds_give_a_mean_and_a_spread(train, corpus, tmp_path):
    settings = ["--dev", corpus, "--max_steps", 12, "--eval_steps", 12, "--learning_rate", 0.01, "--augment", "false"]
    summary = json.loads(train("--seeds", "1,2", *settings, "--json").out)
    runs = [json.loads((tmp_path / f"run/seed-{seed}/metrics.json").read_text()) for seed in (1, 2)]
    first, second = (run["f1"] for run in runs)
    assert summary["dev"]["shapes"]["flat"]["f1_by_seed"] == [run["dev"]["shapes"]["flat"]["f1"] for run in runs]
    assert summary["train_seconds_by_seed"] == [run["train_seconds"] for run in runs]
    assert runs[0]["all_seeds"] == summary == json.loads((tmp_path / "run/metrics.json").read_text())
    assert first != second and summary["dev"]["f1_by_seed"] == [first, second]
    assert summary["f1"] == pytest.approx((first + second) / 2)
    assert summary["dev"]["f1_stdev"] == pytest.approx(abs(first - second) / 2**0.5)
    assert (tmp_path / "run/seed-1/training.png").read_bytes().startswith(b"\x89PNG")


def test_every_option_of_the_model_is_checked_on_resuming(train, tmp_path):
    settings = ["--max_steps", 1, "--dev_fraction", 0]
    assert train(*settings).status == 0
    for key, value in {"pointer_alpha": 0.9, "least_vote": 0.1, "pointer_mlp": False, "dropout": 0.2}.items():
        done = train(*settings, "--resume_from_checkpoint", f"--{key}", value)
        assert done.status == 1 and f"has {key} " in done.err and "cannot resume" in done.err


def test_the_help_has_the_models_settings_and_one_cut_off(bartner):
    shown = " ".join(bartner("train", "--help").out.split())
    for each in (*fields(PointerOptions), *fields(Cutting)):
        is_a_cut_off = each.name.startswith(("least_", "discontinuous_"))
        assert (f"--{each.name} {each.metadata['description']}" in shown) != is_a_cut_off
    assert "--threshold " in shown
