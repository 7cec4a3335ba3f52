import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from huggingface_hub import constants

from bartner_hf import BartForPointerNER, BartNerError, BartNerWarning, PointerNerPipeline, __version__, load_pipeline
from bartner_hf.loading import pipelines
from bartner_hf.loading.onnx.pipeline import OnnxPipeline
from bartner_hf.loading.pipelines import quantize_of

TEXT = "knee pain in Oslo and in Bern"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return tmp_path / "assets/bartner_hf/onnx"


def test_a_users_model_runs_in_onnx_runtime_in_fp32(guesser):
    ner = load_pipeline(guesser, threshold=0.01)
    assert ner(TEXT) and ner.config.is_open and ner.threshold == 0.01
    assert (type(ner.engine()), quantize_of(ner)) == (OnnxPipeline, None)
    assert quantize_of(load_pipeline(guesser, quantize="int8")) == "int8"


@pytest.mark.filterwarnings("ignore::bartner_hf.BartNerWarning")
@pytest.mark.parametrize("options", [{"num_beams": 2}, {"decoding": "search"}, {"use_cache": False}])
def test_a_call_that_needs_torch_gets_it_and_the_next_does_not(guesser, options):
    ner, defaults = load_pipeline(guesser, labels=["ache"]), {"labels": ["ache"]}
    assert ner(TEXT, **options) == load_pipeline(guesser, backend="torch")(TEXT, **defaults, **options)
    assert type(ner.engine()) is OnnxPipeline


def test_a_model_that_was_taken_answers_every_call(guesser, tmp_path):
    ner = load_pipeline(guesser)
    assert ner(TEXT) and type(ner.model) is BartForPointerNER
    ner.model.head.span_scorer.outer.bias.data.fill_(-50)
    ner.save_pretrained(tmp_path)
    assert ner(TEXT) == pickle.loads(pickle.dumps(ner))(TEXT) == load_pipeline(tmp_path)(TEXT) == []


def test_what_would_change_or_be_slow_to_convert_stays_in_torch(save_guesser, guesser, checkpoint, tmp_path):
    searching = load_pipeline(guesser, backend="torch")
    searching.model.generation_config.num_beams = 2
    searching.save_pretrained(tmp_path / "searching")
    load_pipeline(guesser, dtype=torch.bfloat16).save_pretrained(tmp_path / "half")
    for model in (checkpoint, tmp_path / "searching", tmp_path / "half", save_guesser("distilbert")):
        assert type(load_pipeline(model)) is PointerNerPipeline


def test_a_gpu_goes_to_torch_unless_the_cpu_or_int8_is_asked_for(guesser, monkeypatch):
    monkeypatch.setattr(pipelines, "has_gpu", lambda: True)
    assert type(load_pipeline(guesser)) is PointerNerPipeline
    for options in ({"device": "cpu"}, {"quantize": "int8"}):
        assert type(load_pipeline(guesser, **options).engine()) is OnnxPipeline


def test_a_changed_model_replaces_its_conversion_and_is_never_mixed_with_it(guesser, tmp_path, cache):
    before = load_pipeline(model := shutil.copytree(guesser, tmp_path / "model"))
    changed = load_pipeline(model, backend="torch")
    changed.model.head.span_scorer.outer.bias.data.fill_(-50)
    changed.save_pretrained(model)
    assert load_pipeline(model)(TEXT) == [] and len(list(cache.iterdir())) == 1
    assert before(TEXT, labels=["ache"])
    with pytest.raises(BartNerError, match="has changed since it was loaded"):
        before(TEXT, num_beams=2)


def test_a_conversion_clears_what_is_dead_in_the_cache(guesser, cache):
    recent, unused = cache / f"{__version__}-other-model", cache / f"{__version__}-forgotten-model"
    for folder in (recent, unused, cache / ("0" * 32), cache / "0.0.9-a-b", cache / ".bartner-killed/half"):
        folder.mkdir(parents=True)
    (cache / f"{'0' * 32}.lock").touch()
    os.utime(unused, (0, 0))
    folder = load_pipeline(guesser).engine().model.folder
    assert set(cache.iterdir()) == {recent, folder}


def test_without_a_cache_to_write_torch_does_the_work(guesser, cache):
    cache.parent.parent.write_text("a file in the way")
    with pytest.warns(BartNerWarning, match="runs slowly, in torch"):
        assert load_pipeline(guesser)(TEXT)


def test_a_pickle_loads_the_model_again_and_holds_no_token(guesser, cache):
    ner = load_pipeline(guesser, labels=["ache"], token="hf_secret")
    pickled = pickle.dumps(ner)
    shutil.rmtree(cache)
    assert b"hf_secret" not in pickled and pickle.loads(pickled)(TEXT) == ner(TEXT)


@pytest.mark.slow
def test_a_forked_process_can_tag(guesser, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    ner, context = load_pipeline(guesser), multiprocessing.get_context("fork")
    expected = ner(TEXT * 20)
    child = context.Process(target=lambda: sys.exit(ner(TEXT * 20) != expected), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.slow
@pytest.mark.parametrize("command", ["tag", "redact"])
def test_a_later_start_imports_no_torch(guesser, command, tmp_path):
    load_pipeline(guesser)
    Path(texts := tmp_path / "texts.jsonl").write_text('{"text": "Off to Oslo"}\n')
    script = "import sys; sys.modules.update(torch=None, onnx=None); from bartner_hf.cli.main import main; main()"
    flags = [command, "--model", guesser, "--input", texts, "--output", tmp_path / "out.jsonl"]
    done = subprocess.run([sys.executable, "-c", script, *flags], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
