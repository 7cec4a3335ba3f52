"""What users stored with the second release opens whole and gives the same results. See `make_stored_second.py`."""

import tarfile
from pathlib import Path

import pytest
import spacy
import yaml
from transformers import pipeline

from bartner_hf import load_pipeline
from bartner_hf.training.recipe import read_recipe
from tests.release.comparing import assert_same_entities, read, rows

LABELS = {"town": "Oslo", "ache": "pain"}
MODELS = ["encoder", "encoder.safetensors", "open", "open.safetensors"]

pytestmark = pytest.mark.filterwarnings("ignore::bartner_hf.BartNerWarning")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    with tarfile.open(Path(__file__).with_name("stored_second.tar.xz")) as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("stored"), filter="data")
    return folder


@pytest.fixture(autouse=True)
def in_the_copy(stored, work_in):
    work_in(stored)


@pytest.mark.parametrize("backend", [{}, {"backend": "torch"}], ids=["default", "torch"])
@pytest.mark.parametrize("model", MODELS)
def test_a_model_gives_the_same_entities_and_scores(model, backend):
    assert_same_entities(ner := load_pipeline(model, **backend), model)
    if "open" in model:
        assert_same_entities(ner, f"{model}_asked", labels=LABELS)


@pytest.mark.parametrize("model", ["encoder", "open"])
def test_a_checkpoint_gives_them_through_transformers(model):
    assert_same_entities(pipeline("ner", model=model, trust_remote_code=True), model)


def test_an_exported_folder_gives_them():
    assert_same_entities(ner := load_pipeline("exported_open"), "exported_open")
    assert_same_entities(ner, "exported_open_asked", labels=LABELS)
    assert_same_entities(load_pipeline("exported_int8"), "exported_int8", within=0.01)


def test_a_saved_spacy_component_gives_them():
    docs = spacy.load(Path("spacy")).pipe(read("texts.json"))
    found = [[[span.label_, span.start_char, span.end_char] for span in doc.spans["bartner"]] for doc in docs]
    assert found == read("spacy_entities.json")


def test_every_recipe_opens_with_its_settings():
    paths = [*Path("recipes").glob("*.yaml"), Path("encoder.yaml"), Path("open.yaml")]
    assert len(paths) > 25
    for path in paths:
        written, opened = yaml.safe_load(path.read_bytes()), read_recipe(path).to_dict()
        for key in written.keys() & {"model", "label_encoder", "lora_rank", "warm_start", "teacher", "decoder_layers"}:
            assert opened[key] == written[key], path


@pytest.mark.slow
@pytest.mark.parametrize("name", ["encoder", "open"])
def test_a_saved_recipe_trains(bartner, name, tmp_path):
    outcome = bartner("train", f"{name}.yaml", "--max_steps", 2, "--output", tmp_path / "run")
    assert outcome.status == 0, outcome.err
    assert read(tmp_path / "run/config.json")["id2label"] == read(f"{name}/config.json")["id2label"]


@pytest.mark.parametrize("name", ["torch", "onnx"])
def test_a_stopped_job_carries_on(bartner, name):
    outcome = bartner(*read("jobs.json")[name].split())
    assert outcome.status == 0 and "carrying on after" in outcome.err, outcome.err
    assert rows(f"jobs/{name}") == rows(f"finished_jobs/{name}", within=2e-4)
