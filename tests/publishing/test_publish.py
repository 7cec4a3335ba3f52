import ast
import json
import re

import pytest
from huggingface_hub import HfApi, ModelCard, constants
from transformers import AutoModel, TrainingArguments
from transformers.utils.hub import hf_api

from bartner_hf import BartNerTrainer, load_pipeline
from bartner_hf.cli.main import main
from bartner_hf.corpora import write_documents
from bartner_hf.publishing.card import CardFacts, render_card
from bartner_hf.training.adapters import add_lora
from tests import tiny
from tests.publishing import hub_stand_in


@pytest.fixture(scope="module")
def run(checkpoint, tmp_path_factory):
    folder = tmp_path_factory.mktemp("secret-place")
    write_documents(tiny.DOCUMENTS, corpus := folder / "notes.jsonl")
    arguments = [
        "--model",
        checkpoint,
        "--train",
        corpus,
        "--dev",
        corpus,
        "--test",
        corpus,
        "--output",
        folder / "run",
    ]
    with pytest.raises(SystemExit, match="0"):
        main(["train", *map(str, arguments), "--max_steps", "1", "--hub_token", "hf_hidden"])
    return folder / "run"


@pytest.fixture
def hub(monkeypatch):
    with hub_stand_in.running() as hub:
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        # Trainer uses a shared client, which keeps the endpoint that it was made with.
        monkeypatch.setattr("transformers.utils.hub._hf_api", None)
        assert hf_api().endpoint == HfApi().endpoint == hub.url
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("HF_TOKEN", "hf_test")
        yield hub


def test_the_folder_is_complete_and_gives_nothing_away(bartner, run, checkpoint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    done = bartner("publish", run, "--output", "tiny-ner", "--dataset", "Tiny notes", "--example", "We met in Oslo.")
    assert done.status == 0, done.err
    files = {path.name: path.read_bytes() for path in (tmp_path / "tiny-ner").iterdir()}
    assert files.keys() == {path.name for path in checkpoint.iterdir()} | {"README.md", "recipe.yaml"}
    for secret in (
        run.parent.name,
        checkpoint.name + "/",
        str(tmp_path.parent),
        "notes.jsonl",
        "hf_hidden",
        "sore throat",
    ):
        assert not [name for name, content in files.items() if secret.encode() in content]

    card = ModelCard(files["README.md"].decode())
    results = {
        (each.dataset_name, each.dataset_split, each.metric_type): each.metric_value for each in card.data.eval_results
    }
    assert results == {("Tiny notes", "test", metric): 1 for metric in ("precision", "recall", "f1")}
    assert "| labels | Finding, Part, Place |" in card.text and "    max_steps: 1\n" in card.text
    assert "| test | discontinuous | 100.00 | 100.00 | 100.00 |" in card.text
    assert "`transformers>=5.10.1`" in card.text
    exec(re.search(r"```python\n(.*?)```", card.text, re.DOTALL)[1])
    assert "'word': 'Oslo'" in capsys.readouterr().out
    assert "is not empty" in bartner("publish", run, "--output", "tiny-ner").err


def test_labels_stay_text_in_the_card(backbone):
    model, processor = tiny.untrained(backbone, labels=["<img src=x>", "a|b\n# c", "[x](y)"])
    card = render_card(model.config, processor, CardFacts("me/tiny"))
    assert "| labels | &#60;img src=x&#62;, a&#124;b &#35; c, &#91;x&#93;(y) |" in card
    assert ModelCard(card).data.eval_results is None


def test_a_card_has_each_attribute_and_relation(backbone):
    model, processor = tiny.untrained(backbone)
    scores = {"precision": 0.5, "recall": 0.25, "f1": 1 / 3, "right": 1, "missed": 3}
    metrics = {"dev": scores, "test": scores | {"relations": scores | {"per_label": {"a|b": scores}}}}
    card = render_card(model.config, processor, CardFacts("me/tiny", metrics))
    assert "| split | relations |" in card and "| test | a&#124;b | 50.00 | 25.00 | 33.33 |" in card
    assert "| split | attributes |" not in card


def test_a_card_shows_invisible_characters_escaped(backbone):
    odd = "a\x1b[2Jb\u202ec\x9b"
    model, processor = tiny.untrained(backbone, labels=[odd, "Größe"])
    metrics = {"split": "test", "precision": 1, "recall": 1, "f1": 1}
    facts = CardFacts("me/tiny", metrics, {"labels": {odd: odd}}, dataset=odd, tags=odd, example=odd)
    card = render_card(model.config, processor, facts)
    assert card.replace("\n", "").isprintable()
    assert r"| labels | a\x1b&#91;2Jb\u202ec\x9b, Größe |" in card
    assert ModelCard(card).data.eval_results[0].dataset_name == odd
    assert ast.literal_eval(re.search(r"print\(ner\((.*)\)\)", card)[1]) == odd


def test_a_card_takes_the_facts_that_transformers_cards_take(backbone):
    model, processor = tiny.untrained(backbone)
    metrics = {"split": "dev", "precision": 1, "recall": 1, "f1": 1}
    more = {"model_name": "Tiny", "finetuned_from": "me/base", "dataset_tags": ["me/a", "me/b"], "dataset_args": "en"}
    card = ModelCard(render_card(model.config, processor, CardFacts("me/tiny", metrics, dataset=["A", "B"], **more)))
    assert (card.data.model_name, card.data.base_model, card.data.datasets) == ("Tiny", "me/base", ["me/a", "me/b"])
    datasets = {(each.dataset_name, each.dataset_type, each.dataset_args) for each in card.data.eval_results}
    assert datasets == {("A", "me/a", "en"), ("B", "me/b", None)}
    assert "# Tiny\n" in card.text and 'model="me/tiny"' in card.text


@pytest.mark.parametrize(
    "recipe",
    ["a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 8)), "labels: " + "[" * 600],
    ids=["aliases", "brackets"],
)
def test_a_runs_recipe_is_read_within_limits(bartner, tmp_path, recipe):
    (tmp_path / "recipe.yaml").write_text(recipe)
    done = bartner("publish", tmp_path, "--output", tmp_path / "hub")
    assert done.status == 1 and re.fullmatch(r"error: \S*recipe.yaml:\d+: not valid YAML: .{1,100}\n", done.err)


def test_an_upload_has_the_folders_files(bartner, run, hub, tmp_path):
    done = bartner("publish", run, "--repo", "tiny-ner", "--private")
    assert done.out == f"{hub.url}/me/tiny-ner\n", done.err
    assert hub.created[0]["visibility"] == "private"
    bartner("publish", run, "--repo", "me/tiny-ner", "--output", tmp_path / "copy")
    assert hub.commits == [{path.name: path.read_bytes() for path in (tmp_path / "copy").iterdir()}]


def test_a_refused_upload_is_one_message(bartner, run, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_wrong")
    done = bartner("publish", run, "--repo", "tiny-ner")
    assert done.status == 1 and "the upload failed" in done.err and not hub.commits


@pytest.mark.slow
def test_the_trainer_pushes_a_merged_model_without_pickles(checkpoint, hub, tmp_path):
    settings = {
        "max_steps": 1,
        "eval_strategy": "epoch",
        "push_to_hub": True,
        "hub_model_id": "me/tiny",
        "use_cpu": True,
    }
    model = add_lora(AutoModel.from_pretrained(checkpoint), rank=2)
    arguments = TrainingArguments(tmp_path / "run", **settings)
    trainer = BartNerTrainer(model, arguments, train_dataset=tiny.DOCUMENTS, eval_dataset=tiny.DOCUMENTS)
    trainer.train()
    trainer.push_to_hub(dataset="Tiny notes", tags="clinical")
    [files] = hub.commits
    assert {name.split(".")[-1] for name in files} == {"py", "json", "safetensors", "md", "yaml"}
    assert [each.metric_value for each in ModelCard(files["README.md"].decode()).data.eval_results] == [1, 1, 1]
    assert "clinical" in ModelCard(files["README.md"].decode()).data.tags
    assert "ner" in json.loads(files["config.json"])["custom_pipelines"]
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert load_pipeline(tmp_path)("We met in Oslo.")[0]["word"] == "Oslo"
