import json
from collections import Counter
from random import Random

import pytest

from bartner_hf import BartNerWarning, load_pipeline
from bartner_hf.training.settings import Recipe
from bartner_hf.training.teaching import drawn, taught
from tests import tiny

pytestmark = pytest.mark.slow


def test_a_small_uncased_model_learns_from_a_teacher_alone(bartner, checkpoint, tmp_path):
    texts = [each.text for each in tiny.DOCUMENTS]
    (unlabelled := tmp_path / "texts.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    student = tiny.save_encoder(tmp_path / "student", "bert", hidden_dropout_prob=0.0)
    settings = {"model": student, "teacher": checkpoint, "unlabelled": unlabelled, "output": tmp_path / "run"}
    settings |= {
        "lora_rank": 0,
        "see_case": True,
        "decoder_layers": 1,
        "learning_rate": 3e-3,
        "max_steps": 120,
        "save_strategy": "no",
    }
    done = bartner("train", *(part for name, value in settings.items() for part in (f"--{name}", value)))
    assert done.status == 0, done.err
    assert "the teachers found" in done.err
    teacher, learned = (
        [(e["entity_group"], e["spans"]) for e in load_pipeline(model)(texts[0])]
        for model in (checkpoint, tmp_path / "run")
    )
    assert learned == teacher != []


def test_an_entity_is_shown_as_often_as_the_teachers_and_the_gold_say(checkpoint, backbone, tmp_path):
    model, processor = tiny.untrained(backbone, span_scorer=True)  # it finds nothing
    for part in (model, processor):
        part.save_pretrained(tmp_path / "silent")
    mislabelled, held = tiny.annotate("We met in Oslo.", ("Part", "met")), tiny.annotate("We met in Bern.")
    (tmp_path / "texts.jsonl").write_text('{"text": "Off to Bern"}\n{"text": "We met  in Bern ."}\n')
    teachers = f"{checkpoint},{tmp_path / 'silent'}"
    recipe = Recipe(teacher=teachers, unlabelled=str(tmp_path / "texts.jsonl"), labels=tiny.LABELS)
    with pytest.warns(BartNerWarning, match="1 text.s. are in train, dev or test"):
        documents = taught(recipe, {"train": [mislabelled], "dev": [held]}, {})
    assert [[e.text_in(each.text) for e in each.entities] for each in documents] == [["met"], ["Bern"]]
    random = Random(0)
    shown = Counter(e.text_in(d.text) for d in documents * 2000 for e in drawn(d, random).entities)
    assert shown == pytest.approx({"met": 0.7 * 2000, "Oslo": 0.15 * 2000, "Bern": 0.5 * 2000}, abs=90)
