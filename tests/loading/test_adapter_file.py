import json
import shutil

import pytest
import torch
from huggingface_hub import constants
from safetensors.torch import load_file, save_file

from bartner_hf import BartNerError, BartNerProcessor, load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.loading.adapter_file import read_header
from tests import tiny

pytestmark = pytest.mark.slow

SETTINGS = "--lora_rank 4 --learning_rate 0.01 --max_steps 4 --dev_fraction 0.3 --decoder_layers 1 --num_beams 2"


@pytest.fixture
def train(bartner, tmp_path):
    write_documents(tiny.DOCUMENTS, tmp_path / "corpus.jsonl")

    def run(model, output, *more):
        done = bartner("train", "--train", tmp_path / "corpus.jsonl", "--model", model, "--output", output, *more)
        assert done.status == 0, done.err

    return run


@pytest.fixture
def adapter(train, backbone, tmp_path):
    own = shutil.copytree(backbone, tmp_path / "backbone")
    train(own, tmp_path / "run", *SETTINGS.split(), "--monotonic_pointers", "--newline_ends_sentence")
    return tmp_path / "run/adapter.safetensors"


def test_an_adapter_is_the_same_model_as_the_merged_checkpoint(adapter):
    small, whole = load_pipeline(adapter), load_pipeline(adapter.parent)
    torch.testing.assert_close(small.model.state_dict(), whole.model.state_dict(), atol=1e-7, rtol=0)
    assert small.model.generation_config.num_beams == 2 and small.model.config.monotonic_pointers
    assert small.processor.to_dict() == whole.processor.to_dict()
    assert BartNerProcessor.for_model(small.model).newline_ends_sentence
    assert all(each.requires_grad for each in small.model.parameters())
    assert load_pipeline(adapter, dtype=torch.bfloat16).model.dtype == torch.bfloat16


def test_an_adapter_of_a_run_that_evaluates_in_half_precision_loads(train, backbone, tmp_path):
    train(backbone, tmp_path / "run", *SETTINGS.split(), "--bf16_full_eval")
    small, whole = (load_pipeline(tmp_path / name).model for name in ("run/adapter.safetensors", "run"))
    torch.testing.assert_close(small.state_dict(), whole.state_dict(), atol=0.02, rtol=0.02, check_dtype=False)
    assert (tmp_path / "run/adapter.safetensors").stat().st_mode == (tmp_path / "run/config.json").stat().st_mode


def test_going_on_at_a_lower_rank_gives_a_whole_checkpoint(adapter, train, tmp_path):
    train(adapter, tmp_path / "next", "--labels", "Place", "--max_steps", 1, "--lora_rank", 2)
    ner = load_pipeline(tmp_path / "next")
    assert ner.processor.labels == ["Place"] and ner.processor.newline_ends_sentence
    assert not (tmp_path / "next/adapter.safetensors").exists()  # it would lack what the first adapter learned


def test_a_later_run_leaves_no_stale_adapter(adapter, train, backbone):
    train(backbone, adapter.parent, "--max_steps", 1, "--lora_rank", 0, "--overwrite")
    assert not adapter.exists()


def test_an_adapter_is_published_with_its_scores(bartner, adapter, tmp_path):
    assert bartner("publish", adapter, "--output", tmp_path / "hub").status == 0
    card = (tmp_path / "hub/README.md").read_text()
    assert "| dev | all |" in card and "lora_rank: 4" in card
    assert not any(str(tmp_path).encode() in path.read_bytes() for path in (tmp_path / "hub").iterdir())
    assert load_pipeline(tmp_path / "hub").model.config.decoder_layers == 1


def test_a_missing_or_another_backbone_is_refused(adapter, tmp_path):
    tiny.save_backbone(tmp_path / "backbone", init_std=0.2)
    with pytest.raises(BartNerError, match="not those that the adapter was trained with"):
        load_pipeline(adapter)
    shutil.rmtree(tmp_path / "backbone")
    with pytest.raises(BartNerError, match="Put that folder back"):
        load_pipeline(adapter)


def test_a_backbone_that_differs_in_any_one_weight_is_refused(adapter, tmp_path):
    weights = load_file(path := tmp_path / "backbone/model.safetensors")
    weights["encoder.layers.1.fc2.weight"][-1, -1] += 0.01
    save_file(weights, path, metadata={"format": "pt"})
    with pytest.raises(BartNerError, match="not those that the adapter was trained with"):
        load_pipeline(adapter)


def test_an_adapter_keeps_to_its_backbones_commit(train, backbone, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    cache, first, second = tmp_path / "hub/models--example--tiny", "a" * 40, "b" * 40
    shutil.copytree(backbone, cache / "snapshots" / first)
    (cache / "refs").mkdir()
    (cache / "refs/main").write_text(first)
    train("example/tiny", tmp_path / "run", *SETTINGS.split())
    tiny.save_backbone(cache / "snapshots" / second, init_std=0.2)
    (cache / "refs/main").write_text(second)
    small, whole = (load_pipeline(tmp_path / name).model for name in ("run/adapter.safetensors", "run"))
    torch.testing.assert_close(small.state_dict(), whole.state_dict(), atol=1e-7, rtol=0)
    assert read_header(tmp_path / "run/adapter.safetensors")["revision"] == small.hub_options["revision"] == first


def test_files_that_are_no_adapters_of_this_release_are_refused(adapter, tmp_path):
    (tmp_path / "half.safetensors").write_bytes(adapter.read_bytes()[: adapter.stat().st_size // 2])
    newer = {"bartner_adapter": json.dumps(read_header(adapter) | {"format": 2})}
    save_file(load_file(adapter), tmp_path / "newer.safetensors", metadata=newer)
    for name, message in (("half", "damaged"), ("newer", "needs a newer"), ("run/model", "give its folder")):
        with pytest.raises(BartNerError, match=message):
            load_pipeline(tmp_path / f"{name}.safetensors")
