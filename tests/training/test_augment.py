"""Augmented epochs differ, keep the entities true, and are the same whenever they are made."""

import json
import re
import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from bartner_hf import BartNerProcessor
from bartner_hf.training.epochs import Epochs
from bartner_hf.training.recipe import project_recipes, read_recipe
from tests import tiny
from tests.tiny import AS_WRITTEN

TOKENIZER = tiny.tiny_tokenizer()
AS_IT_IS = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
OUTSIDE_AN_ADDRESS = re.compile(rf"(?<!org/)port\s*({'|'.join(tiny.PLACES).lower()})(?!\.com|\.org|@)")
TRIPS = [
    tiny.annotate(f"After a long and rather tiring week we went to Port {place} by train.", ("Place", f"Port {place}"))
    for place in tiny.PLACES * 3
]


def epoch(windows, number):
    """Each row's text, and the text of its entities."""
    rows = []
    for row in (windows[number, each] for each in range(len(windows))):
        window = row.window
        words = [TOKENIZER.decode(window.input_ids[slice(*each)]).strip() for each in window.subwords]
        entities = [" ".join(words[word] for word in each) for each in row.entities.values()]
        rows.append((TOKENIZER.decode(window.input_ids, **AS_IT_IS), entities))
    return rows


def augmented(documents=TRIPS, *, seed=0, **settings):
    return Epochs(documents, None, BartNerProcessor(TOKENIZER, tiny.LABELS, **settings), seed=seed, augment=True)


def weights(run):
    return {name: value.clone() for name, value in load_file(run / "model.safetensors").items()}


def test_every_entity_stays_whole_in_every_case_and_layout():
    windows = augmented(**AS_WRITTEN | {"fold_case": False})
    rows = [row for number in range(4) for row in epoch(windows, number)]
    for text, entities in rows:
        named = OUTSIDE_AN_ADDRESS.findall(text.lower())
        assert sorted(each.lower().replace(" ", "") for each in entities) == sorted(f"port{word}" for word in named)
    texts = "".join(text for text, _ in rows)
    assert all(each in texts for each in ("PORT", "port", "Port\n", "\t", "train. After"))


def test_what_else_is_known_of_an_entity_reaches_its_row_unless_it_left_its_sentence():
    scored = [replace(each, entities=(replace(each.entities[0], score=0.5),)) for each in TRIPS]
    rows = augmented(scored, **AS_WRITTEN)
    found = [(each.score, len(row.window.subwords)) for row in rows for each in row.entities]
    assert sum(score == 0.5 for score, _ in found) >= len(TRIPS) * 0.9
    assert {score for score, words in found if words < 10} == {None}  # in a made-up text


def test_words_that_announce_an_entity_become_headings():
    trip = tiny.annotate("We left the city of Oslo for Port City by train.", ("Place", "Oslo"), ("Place", "Port City"))
    windows = augmented([trip] * 40, **AS_WRITTEN | {"fold_case": False})
    headed = [row for number in range(4) for row in epoch(windows, number) if row[0].lower().split()[0] == "city"]
    assert headed and not any("city" in map(str.lower, entities) for _, entities in headed)


def test_an_epoch_depends_on_its_number_and_the_seed_alone():
    first, second = augmented(**AS_WRITTEN), augmented(**AS_WRITTEN)
    in_order = [epoch(first, number) for number in range(3)]
    assert epoch(second, 2) == in_order[2] and epoch(second, 0) == in_order[0] != in_order[2]
    assert epoch(augmented(seed=1, **AS_WRITTEN), 0) != in_order[0]


def test_a_model_that_is_blind_to_layout_is_shown_other_cases_alone():
    texts = [text for text, _ in epoch(augmented(), 0)]
    assert len(texts) == len(TRIPS) and all(text.lower().count("port") == 1 for text in texts)
    assert any(map(str.islower, texts))


def test_repeats_lengthen_an_epoch_by_at_most_a_quarter():
    processor = BartNerProcessor(TOKENIZER, tiny.LABELS)
    plain, repeated = (Epochs(tiny.DOCUMENTS, None, processor, augment=True, repeats=each) for each in (0, 5))
    assert (len(plain), len(repeated)) == (8, 10)


def test_the_default_recipe_has_it_all():
    default = read_recipe(project_recipes()["default"])
    assert default.augment and default.given(*AS_WRITTEN) == AS_WRITTEN


@pytest.mark.parametrize("order", ["random", "group_by_length"])
@pytest.mark.slow
def test_a_run_resumed_within_a_later_epoch_ends_with_the_same_weights(short, tmp_path, order):
    run = tmp_path / "run"
    settings = ["--max_steps", 8, "--save_steps", 5, "--per_device_train_batch_size", 3]
    settings += ["--train_sampling_strategy", order]
    assert short(*settings).status == 0
    whole = weights(run)
    assert json.loads((run / "checkpoint-5/trainer_state.json").read_text())["epoch"] % 1
    shutil.rmtree(run / "checkpoint-8")
    assert short(*settings, "--resume_from_checkpoint").status == 0
    torch.testing.assert_close(weights(run), whole, atol=0, rtol=0)
