"""What users stored with the first release opens whole and gives the same results. See `make_stored.py`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from transformers import pipeline

from bartner_hf import BartForPointerNER, load_corpus, load_pipeline
from bartner_hf.corpora import read_documents, write_documents
from tests.release.comparing import assert_same_entities, read, rows

STORED = Path(__file__).with_name("stored")
JOBS = json.loads((STORED / "jobs.json").read_bytes())
WITHOUT_THE_PACKAGE = """
import json, sys
sys.modules["bartner_hf"] = None
from transformers import pipeline
print(json.dumps(pipeline("ner", model="checkpoint", trust_remote_code=True)(json.load(open("texts.json", "rb")))))
"""

pytestmark = pytest.mark.filterwarnings("ignore::bartner_hf.BartNerWarning")


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, work_in):
    work_in(shutil.copytree(STORED, tmp_path / "stored"))
    shutil.unpack_archive("checkpoint.zip")


@pytest.mark.parametrize("model", ["checkpoint", "adapter.safetensors"])
def test_a_model_gives_the_same_entities_and_scores(model):
    ner = load_pipeline(model)
    assert type(ner.model) is BartForPointerNER
    assert_same_entities(ner, Path(model).stem)


@pytest.mark.slow
def test_a_checkpoint_gives_them_with_its_own_copy_of_the_code():
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_PACKAGE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [json.loads(done.stdout)] == rows("checkpoint_entities.json", within=2e-4)


def test_a_checkpoints_own_pipeline_runs_the_installed_model():
    ner = pipeline("ner", model="checkpoint", trust_remote_code=True)
    assert type(ner).__module__.startswith("transformers_modules") and type(ner.model) is BartForPointerNER
    assert_same_entities(ner, "checkpoint")


@pytest.mark.parametrize("model", ["checkpoint", "adapter.safetensors"])
@pytest.mark.slow
def test_a_model_gives_them_once_it_is_published_again(bartner, model):
    assert bartner("publish", model, "--output", "again").status == 0
    assert_same_entities(load_pipeline("again"), Path(model).stem)
    assert_same_entities(pipeline("ner", model="again", trust_remote_code=True), Path(model).stem)


@pytest.mark.slow
def test_a_saved_recipe_repeats_its_run(bartner):
    outcome = bartner("train", "recipe.yaml", "--output", "run")
    assert outcome.status == 0, outcome.err
    before, after = (yaml.safe_load(Path(path).read_bytes()) for path in ("recipe.yaml", "run/recipe.yaml"))
    assert {key: after.get(key) for key in before} == before
    losses = [step["loss"] for step in read("run/metrics.json")["history"] if "loss" in step]
    assert losses == pytest.approx(read("recipe_losses.json"), rel=1e-3)


@pytest.mark.parametrize("path", ["corpus.jsonl", "finished_jobs/conll", "finished_jobs/csv", "finished_jobs/folder"])
def test_json_lines_are_read_whole(path):
    write_documents(read_documents(path), "again.jsonl")
    assert rows("again.jsonl") == rows(path, within=2e-4)  # scores are written to four decimals
    assert list(load_corpus(path)["text"]) == [row["text"] for row in rows(path)]


@pytest.mark.parametrize("name", JOBS)
def test_a_stopped_job_carries_on(bartner, name):
    stopped, finished = (read(f"{folder}/.{name}.job/progress.json") for folder in ("jobs", "finished_jobs"))
    outcome = bartner(*JOBS[name].split())
    assert f"carrying on after {stopped['records'] - stopped['rejected']} document(s)" in outcome.err
    assert outcome.status == (3 if finished["rejected"] else 0)
    tagged, expected = rows(f"jobs/{name}"), rows(f"finished_jobs/{name}", within=2e-4)
    tagged = [row | {"id": "7"} if row["id"] == "7~2" else row for row in tagged]  # a repeated id is now told apart
    assert tagged == expected
    assert list(map(list, tagged)) == list(map(list, expected))  # the order of the keys
    if finished["rejected"]:
        assert rows(f"jobs/{name}.rejects.jsonl") == rows(f"finished_jobs/{name}.rejects.jsonl")


@pytest.mark.parametrize("name", JOBS)
def test_a_finished_job_is_not_run_again(bartner, name):
    assert "already complete" in bartner(*JOBS[name].replace("jobs/", "finished_jobs/").split()).err
