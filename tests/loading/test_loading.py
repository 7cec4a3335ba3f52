import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from transformers import AutoModel, AutoProcessor, pipeline

import bartner_hf
from bartner_hf import BartForPointerNER, BartNerError, BartNerProcessor, PointerNerPipeline, load_pipeline
from tests import tiny

TEXT = tiny.DOCUMENTS[5].text

WITHOUT_THE_PACKAGE = """
import json, sys
sys.modules["bartner_hf"] = None  # importing it now fails, as if it were not installed
import torch
from transformers import AutoModel, AutoModelForTokenClassification, AutoProcessor, AutoTokenizer, pipeline

text, resaved, *sources = sys.argv[1:]
for source in [*sources, resaved, "bare"]:
    ner = pipeline("ner", model=source, trust_remote_code=True)
    model = AutoModel.from_pretrained(source, trust_remote_code=True)
    processor = AutoProcessor.from_pretrained(source, trust_remote_code=True)
    tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=True)
    if source == sources[0]:
        ner.save_pretrained(resaved)
        model.save_pretrained("bare")
        tokenizer.save_pretrained("bare")
    classifier = AutoModelForTokenClassification.from_pretrained(source, trust_remote_code=True)
    habits = [
        pipeline("token-classification", model=source, trust_remote_code=True, stride=64, grouped_entities=True),
        pipeline(model=source, trust_remote_code=True, ignore_labels=["Place"]),
        pipeline("ner", model=classifier, tokenizer=tokenizer),
    ]
    batch = processor(text)
    found = model.generate(**batch)
    print(json.dumps({
        "module": type(model).__module__,
        "entities": [each(text) for each in (ner, *habits)],
        "decoded": [repr(entity) for entity in processor.decode(found, text)],
        "logits": model(**batch, labels=found.sequences).logits.tolist(),
        "parameters": {name: value.tolist() for name, value in model.state_dict().items()},
    }))
"""


def test_every_route_with_the_package_installed(checkpoint):
    expected = load_pipeline(checkpoint)(TEXT)
    assert len(expected) == 4
    assert type(AutoModel.from_pretrained(checkpoint)) is BartForPointerNER
    assert type(AutoProcessor.from_pretrained(checkpoint)) is BartNerProcessor
    assert type(registered := pipeline("pointer-ner", model=checkpoint)) is PointerNerPipeline
    assert registered(TEXT) == expected
    assert pipeline("ner", model=checkpoint, trust_remote_code=True, aggregation_strategy="simple")(TEXT) == expected
    assert pipeline(model=checkpoint, trust_remote_code=True)(TEXT) == expected


@pytest.mark.slow
def test_saved_again_moved_and_loaded_offline_without_the_package(checkpoint, tmp_path):
    original = load_pipeline(checkpoint)
    original.save_pretrained(tmp_path / "saved")
    moved = (tmp_path / "saved").rename(tmp_path / "moved")
    repository, commit = tmp_path / "home/hub/models--example--tiny-ner", "0" * 40
    shutil.copytree(moved, repository / "snapshots" / commit)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(commit)

    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_HOME": str(tmp_path / "home"), "HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-c", WITHOUT_THE_PACKAGE, TEXT, tmp_path / "resaved", moved, "example/tiny-ner"]
    run = subprocess.run(
        command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr

    batch = original.processor(TEXT)
    found = original.model.generate(**batch)
    logits = original.model(**batch, labels=found.sequences).logits
    parameters = {name: value.tolist() for name, value in original.model.state_dict().items()}
    reports = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(reports) == 4
    for report in reports:
        assert report["module"].startswith("transformers_modules.")
        assert report["entities"] == [original(TEXT)] * 4
        assert report["decoded"] == list(map(repr, original.processor.decode(found, TEXT)))
        assert report["logits"] == logits.tolist() and report["parameters"] == parameters
    for load in (BartForPointerNER.from_pretrained, AutoModel.from_pretrained):
        again = load(tmp_path / "resaved")
        assert torch.equal(again(**batch, labels=found.sequences).logits, logits)
        assert {name: value.tolist() for name, value in again.state_dict().items()} == parameters


def test_the_code_that_travels_needs_only_torch_and_transformers(checkpoint):
    files = {path.name for path in (Path(bartner_hf.__file__).parent / "model").glob("*.py")} - {"__init__.py"}
    assert {path.name for path in checkpoint.glob("*.py")} == files
    imported = set()
    for name in files:
        for node in ast.walk(ast.parse((checkpoint / name).read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    libraries = {name.split(".")[0] for name in imported} - sys.stdlib_module_names
    assert libraries == {"torch", "transformers", "numpy"}  # transformers brings NumPy


def test_a_checkpoint_names_no_local_path(checkpoint, backbone):
    assert not [path.name for path in checkpoint.glob("*.json") if backbone.name in path.read_text(encoding="utf-8")]


def test_what_is_not_a_model_gets_one_message(checkpoint, backbone, tmp_path):
    with pytest.raises(BartNerError, match="no such folder"):
        load_pipeline(tmp_path / "absent")
    with pytest.raises(BartNerError, match="not a model's folder"):
        load_pipeline(tmp_path)
    with pytest.raises(BartNerError, match="not a pointer model"):
        load_pipeline(backbone)
    damaged = shutil.copytree(checkpoint, tmp_path / "damaged")
    (damaged / "model.safetensors").write_bytes(b"half")
    with pytest.raises(BartNerError, match="damaged or incomplete"):
        load_pipeline(damaged)
