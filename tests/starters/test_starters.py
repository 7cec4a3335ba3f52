"""The starters as they ship."""

import json
import re
import shlex
from pathlib import Path

import pytest
from huggingface_hub import constants

from bartner_hf import BartNerConfig, Document, load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.loading.adapter_file import read_header
from bartner_hf.model.entities import SHAPES, shapes_of
from bartner_hf.publishing.card import public_recipe
from bartner_hf.starters import STARTERS, find_adapter
from bartner_hf.training.recipe import read_recipe
from tests import tiny

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.filterwarnings("ignore:.*was dropped")
def test_a_starter_matches_its_recipe_and_its_card(name, tmp_path):
    header = read_header(find_adapter(name))
    facts, config = header["facts"], BartNerConfig.from_dict(header["config"])
    (path := tmp_path / "stored.yaml").write_text(json.dumps(facts["recipe"]))
    stored, recipe = read_recipe(path).to_dict(), read_recipe(Path(f"{name}-starter")).in_stages()[-1].to_dict()
    of_the_run = {"warm_start": None, "earlier_share": None, "bf16": None}
    assert stored | of_the_run == public_recipe(recipe, config) | of_the_run
    assert facts["metrics"].get("test") == json.loads((ROOT / f"hub_cards/{name}/metrics.json").read_text()).get("test")


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_pins_its_backbones(name):
    header = read_header(find_adapter(name))
    for part in (header, header.get("label_encoder", header)):
        assert re.fullmatch("[0-9a-f]{40}", part["revision"]) and part["weights_hash"]


def test_the_starters_fit_in_a_wheel():
    sizes = [find_adapter(name).stat().st_size for name in STARTERS]
    assert max(sizes) <= 30_000_000 and sum(sizes) < 90_000_000


def test_without_a_network_or_a_cache_the_message_says_what_to_copy_where(bartner, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))  # a converted starter needs no backbone
    done = bartner("tag", "We met in Oslo.")
    assert done.status == 1 and "Traceback" not in done.err and not done.out
    assert "copy the folder models--facebook--bart-base" in done.err and f"into {tmp_path}" in done.err


@pytest.mark.network
def test_the_demo_shows_all_three_shapes(bartner):
    commands = re.findall(r'bartner tag (.*?) ?"([^"]*)"\n', (ROOT / "Makefile").read_text())
    named, news, clinical = (
        Document.from_row(json.loads(bartner("tag", *shlex.split(flags), text).out)) for flags, text in commands
    )
    assert [(each.label, each.text_in(named.text)) for each in named.entities] == [
        ("disease", "liver failure"),
        ("disease", "kidney failure"),
        ("drug", "aspirin"),
    ]
    assert {entity.label for entity in news.entities} == {"PER", "ORG", "LOC", "MISC"}
    assert set(shapes_of(clinical.entities).values()) == set(SHAPES)


@pytest.mark.network
def test_prose_capitals_int8_and_the_plain_loop():
    text = "ANGELA MERKEL VISITS JAPAN\n\nShe didn't meet the U.S. envoy, Tom O'Neill, at Toyota's plant."
    expected = [("PER", "ANGELA MERKEL"), ("LOC", "JAPAN"), ("LOC", "U.S."), ("PER", "Tom O'Neill"), ("ORG", "Toyota")]
    ner = load_pipeline()
    for found in (ner(text), ner(text, use_cache=False), load_pipeline(backend="torch", quantize="int8")(text)):
        assert [(each["entity_group"], each["word"]) for each in found] == expected


@pytest.mark.network
def test_a_name_works_in_every_command_even_beside_a_corpus_of_that_name(bartner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_documents([tiny.annotate("History of asthma", ("Condition", "asthma"), ("Sign", "History"))], "chia/a.jsonl")
    scored = ["evaluate", "chia", "--labels", "Condition", "--json", "--model"]
    assert json.loads(bartner(*scored, "chia").out)["f1"] == 1
    assert json.loads(bartner("inspect", "chia", "--model", "chia", "--json").out)["entities"] == 2

    assert bartner("publish", "chia", "--output", "hub").status == 0
    assert "| trained on | Chia |" in Path("hub/README.md").read_text()
    assert json.loads(bartner(*scored, "hub").out)["f1"] == 1

    settings = ["--max_steps", 1, "--dev_fraction", 0, "--lora_rank", 1, "--save_strategy", "no"]
    assert bartner("train", "--model", "chia", "--train", "chia", "--output", "run", *settings).status == 0
    tuned = load_pipeline("run")
    assert tuned.processor.labels == ["Condition", "Sign"] and tuned.processor.see_layout
    assert ("Condition", "asthma") in [(each["entity_group"], each["word"]) for each in tuned("asthma")]


def test_a_checkpoint_wins_over_a_starter_of_its_name(checkpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("chia").symlink_to(checkpoint)
    assert load_pipeline("chia").processor.labels == tiny.LABELS
