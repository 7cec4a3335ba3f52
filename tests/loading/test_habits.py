"""The calls that a user of transformers types from memory. Those without the package are in `test_loading`."""

import json
import os
import shutil
import stat
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
import torch
from datasets import Dataset
from transformers import (
    AutoModel,
    AutoModelForTokenClassification,
    AutoProcessor,
    AutoTokenizer,
    BertConfig,
    BertForTokenClassification,
    GenerationConfig,
    TokenClassificationPipeline,
    pipeline,
)

import bartner_hf
from bartner_hf import BartNerError, BartNerProcessor, BartNerWarning, PointerNerPipeline, load_pipeline
from bartner_hf.model.offload import prepare_device_map
from tests import tiny

TEXTS = [document.text for document in tiny.DOCUMENTS]
LINES = "Flights to New\nYork today"


@pytest.fixture(scope="module")
def ner(checkpoint):
    return load_pipeline(checkpoint)


@pytest.fixture
def by_lines(ner, tmp_path):
    """A checkpoint whose settings for cutting and decoding are not the defaults, and are in no config.json."""
    ner.save_pretrained(folder := tmp_path / "by-lines")
    BartNerProcessor.for_model(ner.model, newline_ends_sentence=True, window_size=64).save_pretrained(folder)
    GenerationConfig(num_beams=2, threshold=0.25).save_pretrained(folder)
    return folder


def test_the_version_is_the_distributions():
    assert bartner_hf.__version__ == version("bartner_hf")


@pytest.mark.parametrize("task", ["token-classification", "ner", None])
def test_the_task_has_both_its_names_and_may_be_left_out(checkpoint, ner, task):
    assert pipeline(task, model=checkpoint, trust_remote_code=True)(TEXTS) == ner(TEXTS)


def test_a_saved_config_names_its_own_pipeline_file(checkpoint):
    saved = json.loads((checkpoint / "config.json").read_bytes())["custom_pipelines"]
    assert saved == {"ner": {"impl": "pipeline_bartner.PointerNerPipeline", "pt": ["AutoModel"]}}


def test_the_installed_pipeline_wins_over_an_older_checkpoints(checkpoint, ner, tmp_path):
    older = shutil.copytree(checkpoint, tmp_path / "older")
    (older / "pipeline_bartner.py").write_text("raise TypeError('unknown option')")
    assert pipeline("ner", model=older, trust_remote_code=True, ignore_labels=[])(TEXTS) == ner(TEXTS)


@pytest.mark.parametrize("auto", [AutoModel, AutoModelForTokenClassification])
@pytest.mark.parametrize("task", ["ner", "token-classification", "pointer-ner"])
def test_a_pipeline_from_a_model_and_a_tokenizer(by_lines, auto, task):
    model, tokenizer = auto.from_pretrained(by_lines), AutoTokenizer.from_pretrained(by_lines)
    made = pipeline(task, model=model, tokenizer=tokenizer, aggregation_strategy="simple")
    assert made([*TEXTS, LINES]) == load_pipeline(by_lines)([*TEXTS, LINES])
    assert made.processor.newline_ends_sentence and made.tokenizer is tokenizer


def test_another_model_still_gets_the_built_in_pipeline(ner):
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    bert = BertForTokenClassification(BertConfig(vocab_size=len(ner.tokenizer), **sizes))
    theirs = pipeline("ner", model=bert, tokenizer=ner.tokenizer)
    assert type(theirs) is TokenClassificationPipeline and theirs("Oslo")[0]["entity"].startswith("LABEL_")


def test_asking_for_each_tokens_logits_gives_the_call_that_works(ner):
    with pytest.raises(BartNerError, match=r'pipeline\("ner", model=model, tokenizer=tokenizer\)'):
        ner.model(**ner.tokenizer(TEXTS[0], return_tensors="pt"))
    with pytest.raises(BartNerError, match="pipeline"):
        TokenClassificationPipeline(model=ner.model, tokenizer=ner.tokenizer)(TEXTS[0])


def test_a_model_and_its_tokenizer_are_a_whole_checkpoint(by_lines, ner, tmp_path):
    AutoModel.from_pretrained(by_lines).save_pretrained(folder := tmp_path / "saved")
    with pytest.raises(BartNerError, match="tokenizer"):
        load_pipeline(folder)
    AutoTokenizer.from_pretrained(by_lines).save_pretrained(folder)
    original = load_pipeline(by_lines)
    assert AutoProcessor.from_pretrained(folder).to_dict() == original.processor.to_dict()
    assert load_pipeline(folder)(LINES) == original(LINES) != ner(LINES)
    (folder / "processor_config.json").unlink()
    assert load_pipeline(folder)(LINES) == original(LINES)


def test_a_new_model_is_saved_to_cut_text_as_its_processor_does(backbone, tmp_path):
    model, _ = tiny.untrained(backbone)
    BartNerProcessor.for_model(model, window_size=32)
    processor = BartNerProcessor.for_model(model, fold_capitals=True)
    model.save_pretrained(tmp_path)
    processor.tokenizer.save_pretrained(tmp_path)
    loaded = load_pipeline(tmp_path).processor
    assert (loaded.fold_capitals, loaded.window_size) == (True, 256)


def test_saving_the_model_leaves_a_processors_own_file_while_it_fits(by_lines, checkpoint):
    model = AutoModel.from_pretrained(checkpoint)
    model.save_pretrained(by_lines)
    assert load_pipeline(by_lines).processor.window_size == 64
    model.set_labels(["Place"])
    model.save_pretrained(by_lines)
    assert load_pipeline(by_lines).processor.labels == ["Place"]


def test_saved_weights_have_the_usual_file_mode(checkpoint):
    os.umask(mask := os.umask(0))
    assert stat.S_IMODE((checkpoint / "model.safetensors").stat().st_mode) == 0o666 & ~mask


@pytest.mark.parametrize(
    "name",
    [
        "generation_config.json",
        "processor_config.json",
        "config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "model.safetensors",
    ],
)
def test_a_file_that_was_cut_short_is_named(by_lines, name):
    (by_lines / name).write_bytes((by_lines / name).read_bytes()[:20])
    with pytest.raises(BartNerError, match=rf"\b{name}.* damaged"):
        load_pipeline(by_lines)


def test_a_threshold_is_not_lost_in_silence(by_lines):
    (by_lines / "generation_config.json").write_text('{"threshold": 0.')
    with pytest.raises(BartNerError, match=r"generation_config\.json: damaged"):
        AutoModel.from_pretrained(by_lines)
    (by_lines / "generation_config.json").unlink()
    with pytest.warns(BartNerWarning, match="threshold"):
        load_pipeline(by_lines)


def test_ignore_labels_leaves_those_out(checkpoint, ner):
    assert [each["entity_group"] for each in ner(TEXTS[5], ignore_labels=["Finding", "O"])] == ["Part"]
    without_places = load_pipeline(checkpoint, ignore_labels=["Place"])
    assert without_places(TEXTS[0]) == [] and without_places(TEXTS[0], ignore_labels=[]) == ner(TEXTS[0])


def test_stride_is_the_overlap_of_windows(ner):
    def tagged(stride=None, **settings):
        processor = BartNerProcessor.for_model(ner.model, window_size=16, **settings)
        return PointerNerPipeline(ner.model, processor)("we met in Oslo and " * 8, stride=stride)

    assert tagged(stride=7) == tagged(window_overlap=7) != tagged()
    assert tagged(stride=64) == tagged(window_overlap=8)


def test_options_that_change_no_result_are_taken(checkpoint, ner):
    options = {"num_workers": 0, "grouped_entities": True}
    assert ner(TEXTS, **options) == load_pipeline(checkpoint, trust_remote_code=True, **options)(TEXTS) == ner(TEXTS)


def test_torch_dtype_is_the_models_type(checkpoint):
    assert load_pipeline(checkpoint, torch_dtype=torch.bfloat16).model.dtype == torch.bfloat16
    assert pipeline("pointer-ner", model=checkpoint, torch_dtype="float16").model.dtype == torch.float16


def test_the_processor_takes_a_tokenizers_arguments(ner):
    batch = ner.processor(TEXTS, return_tensors="pt", padding=True, truncation=True)
    assert torch.equal(batch["input_ids"], ner.processor(TEXTS)["input_ids"])
    assert isinstance(ner.processor(tiny.DOCUMENTS, return_tensors="np")["labels"], np.ndarray)


def test_generate_takes_a_generation_config(ner):
    def steps(**options):
        return ner.model.generate(**ner.processor(TEXTS[5]), **options).sequences.shape[1]

    short = GenerationConfig(max_new_tokens=3)
    assert steps() > 5 and steps(generation_config=short) == 3 and steps(generation_config=short, max_new_tokens=5) == 5
    assert steps(generation_config=GenerationConfig(max_length=5)) == 4
    with pytest.warns(BartNerWarning, match="does not use do_sample"):
        steps(generation_config=GenerationConfig(do_sample=True))


@pytest.mark.filterwarnings("ignore:.*budget ran out")
@pytest.mark.parametrize("resident", ["head", "model"])
def test_a_model_that_is_offloaded_to_disk_gives_the_same_entities(backbone, resident, tmp_path):
    lenient = {"decoder_share": 0.5, "least_vote": 0.0, "least_verified": 0.0}
    whole = PointerNerPipeline(*tiny.talkative(backbone, span_scorer=True, **lenient))
    whole.model.head.span_scorer.outer.bias.data[0] = 5  # so that something is drafted
    whole.save_pretrained(tmp_path / "model")
    places = {"model": "disk", "head": "disk", resident: "cpu"}
    offloaded = load_pipeline(tmp_path / "model", device_map=places, offload_folder=tmp_path / "offload")
    assert any(each.is_meta for each in offloaded.model.parameters())
    for decoding in ("search", "verify"):
        expected = [e | {"score": pytest.approx(e["score"], abs=1e-4)} for e in whole(TEXTS[0], decoding=decoding)]
        assert expected and offloaded(TEXTS[0], decoding=decoding) == expected


@pytest.mark.parametrize("limit", ["120KB", "200KB", "280KB"])
def test_device_map_auto_under_a_memory_limit(checkpoint, ner, limit, tmp_path):
    limits = {"max_memory": {"cpu": limit}, "offload_folder": tmp_path}
    offloaded = pipeline("pointer-ner", model=checkpoint, device_map="auto", model_kwargs=limits)
    assert set(offloaded.model.hf_device_map.values()) == {"cpu", "disk"}
    assert [each["spans"] for each in offloaded(TEXTS[5])] == [each["spans"] for each in ner(TEXTS[5])]


def test_a_split_between_two_gpus_is_refused(backbone):
    model, _ = tiny.untrained(backbone)
    model.hf_device_map = {"model": 0, "head": 1}
    with pytest.raises(BartNerError, match="cannot be split between the devices 0 and 1"):
        prepare_device_map(model)


@pytest.mark.parametrize("table", [pd.DataFrame, Dataset.from_dict])
def test_a_table_is_refused_and_its_column_is_tagged(ner, table):
    table = table({"text": TEXTS})
    for call in (ner, ner.processor):
        with pytest.raises(BartNerError, match="pass one column"):
            call(table)
    assert ner(table["text"]) == ner(TEXTS)


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA])
def test_a_missing_value_is_named_by_its_row(ner, missing):
    with pytest.raises(BartNerError, match=r"row 17 \(position 1\) has no text"):
        ner(pd.Series(["Oslo", missing], index=[4, 17]))
