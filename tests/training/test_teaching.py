import json

import pytest

from bartner_hf import load_pipeline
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
    assert "the teacher found" in done.err
    teacher, taught = (
        [(e["entity_group"], e["spans"]) for e in load_pipeline(model)(texts[0])]
        for model in (checkpoint, tmp_path / "run")
    )
    assert taught == teacher != []
