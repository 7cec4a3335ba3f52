import json

import pytest

from bartner_hf.corpora import read_documents, write_documents
from tests import tiny
from tests.baselines.tiny_bert import save_encoder


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """`--train` and `--test`, in a working folder that holds nothing else."""
    monkeypatch.chdir(tmp_path)
    write_documents(tiny.DOCUMENTS, "gold.jsonl")
    return "--train", "gold.jsonl", "--test", "gold.jsonl"


@pytest.mark.parametrize("name", ["perceptron", "bert-mlp", "bert-crf"])
@pytest.mark.slow
def test_each_learns_the_projection_and_is_scored_on_the_whole_gold(bartner, corpus, encoder, tmp_path, name):
    settings = ("--model", encoder, "--dev_fraction", 0, "--max_steps", 60, "--learning_rate", "1e-2")
    outcome = bartner("baseline", name, *corpus, "--json", "--output", "out.jsonl", *settings * (name != "perceptron"))
    report = json.loads(outcome.out)
    assert (report["precision"], report["recall"], report["best_possible_recall"]) == (1, 9 / 14, 9 / 14)
    assert report["baseline"] == name and report["train_seconds"] >= 0
    assert "BIO tags cannot hold 5 of 14 training entities" in outcome.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["gold.jsonl", "out.jsonl"]
    assert json.loads(bartner("score", "gold.jsonl", "out.jsonl", "--json").out)["f1"] == report["f1"]


@pytest.mark.slow
def test_bert_holds_out_a_dev_set_and_takes_the_trainers_arguments(bartner, corpus, encoder):
    settings = ("--freeze-embeddings", "--max_steps", 1, "--activation_checkpointing", "--json")
    report = json.loads(bartner("baseline", "bert-crf", *corpus, "--model", encoder, *settings).out)
    assert report["best_step"] == 1 and "f1" in report["dev"]


def test_labels_and_line_breaks(bartner, corpus):
    write_documents([tiny.annotate("to New\nYork by knee", ("Place", "New\nYork"), ("Part", "knee"))], "lines.jsonl")
    command = ("baseline", "perceptron", *corpus[:2], "--test", "lines.jsonl", "--labels", "Place", "--json")
    assert json.loads(bartner(*command).out)["best_possible_recall"] == 1
    assert json.loads(bartner(*command, "--newline-ends-sentence").out)["best_possible_recall"] == 0


def test_word_segmentation_as_character_tags(bartner, tmp_path):
    (path := tmp_path / "words.txt").write_text("我 S\n喜 B\n欢 E\n图 B\n书 M\n馆 E\n\n好 S\n", encoding="utf-8")
    out = tmp_path / "out.jsonl"
    command = ("baseline", "perceptron", "--train", path, "--test", path, "--word-tags", "--columns", "1,2")
    command += ("--num_train_epochs", 50)
    report = json.loads(bartner(*command, "--json", "--output", out).out)
    assert report["accuracy"] == 1
    assert report["confusion"]["pairs"] == {"B": {"B": 2}, "E": {"E": 2}, "M": {"M": 1}, "S": {"S": 2}}
    assert [entity.label for entity in read_documents(out)[0].entities] == list("SBEBME")
    assert "gold \\ predicted" in (table := bartner(*command).out) and "accuracy" in table


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("perceptron --max_steps 3", "--max_steps does not apply to perceptron"),
        ("perceptron --num_train_epochs 0.5", "must be a whole number"),
        ("perceptron --word-tags", "as in --columns 1,2"),
        ("perceptron --output -", "standard output is for the report"),
        ("bert-mlp --word-tags", "--word-tags is for the perceptron"),
        ("bert-mlp --decoder_layers 2", "--decoder_layers does not apply to bert-mlp"),
        ("bert-crf --save_steps 2", "--save_steps does not apply to bert-crf"),
        ("bert-crf --max_step 2", "did you mean 'max_steps'"),
        ("bert-crf --dev_fraction 0 --eval_strategy epoch", "no dev set"),
    ],
)
def test_mistakes_end_in_one_message(bartner, corpus, arguments, message):
    outcome = bartner("baseline", *arguments.split(), *corpus)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err.splitlines()[-1]


def test_a_model_with_a_decoder_is_refused(bartner, corpus, backbone):
    assert "must be an encoder" in bartner("baseline", "bert-mlp", *corpus, "--model", backbone).err
