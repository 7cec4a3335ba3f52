"""The calls and flags that a release's manual shows. One goes only with an upgrade step in the changelog."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest
import typer
from transformers import AutoModel, AutoProcessor, pipeline

import bartner_hf
from bartner_hf import BartForPointerNER, BartNerProcessor, load_pipeline
from bartner_hf.cli.main import build_app
from bartner_hf.corpora import READ_FORMATS, WRITE_FORMATS, write_documents
from bartner_hf.training.recipe import read_recipe
from tests import tiny

# Each call as a manual shows it: a "_" for each argument that comes by position, then those that come by name.
CALLS = {
    "bartner_hf:BartForPointerNER.from_bart": "_ labels",
    "bartner_hf:BartForPointerNER.from_encoder": "_ _ label_encoder",
    "bartner_hf:BartForPointerNER.set_labels": "_ _",
    "bartner_hf:BartForPointerNER.generate": "_ input_ids attention_mask word_ids num_beams generation_config",
    "bartner_hf:BartForPointerNER.verify": "_ input_ids attention_mask word_ids",
    "bartner_hf:BartNerConfig": "",
    "bartner_hf:BartNerProcessor.for_model": "_ tokenizer",
    "bartner_hf:BartNerProcessor.decode": "_ _ _",
    "bartner_hf:BartNerTrainer": "_ _ train_dataset eval_dataset processing_class compute_metrics",
    "bartner_hf:BartNerTrainer.push_to_hub": "_ dataset license example",
    "bartner_hf:Document": "_ _ _",
    "bartner_hf:Entity": "_ _ score",
    "bartner_hf:load_corpus": "_",
    "bartner_hf:load_pipeline": "_ dtype quantize backend",
    "bartner_hf.corpora:write_documents": "_ _ format allow_loss",
    "bartner_hf.display:view": "_ gold labels",
    "bartner_hf.display.terminal:print_documents": "_",
    "bartner_hf.evaluation:prediction_rows": "_",
    "bartner_hf.evaluation:read_predictions": "_ _",
    "bartner_hf.evaluation:score_documents": "_ _ labels",
    "bartner_hf.evaluation:strict_counts": "_ _",
    "bartner_hf.evaluation.metric:BartNerMetric": "is_split_into_words",
    "bartner_hf.inference.features:with_entities": "_",
    "bartner_hf.inference.ray_data:RayTagger": "model text_column",
}
READING = "--from --skip-bad --encoding --tag-names --columns"
TAGGING = "--model --threshold --num-beams --batch-size --device --quantize --backend --decoding"
FLAGS = {
    "agreement": "--model --limit --json --text-column --from --encoding",
    "baseline": f"{READING} --labels --train --dev --test --model --freeze-embeddings --newline-ends-sentence "
    "--word-tags --output --json",
    "convert": f"{READING} --labels --to --allow-loss",
    "evaluate": f"{READING} {TAGGING} --labels --json --analyses --unconstrained --output",
    "export": "--output --quantize",
    "inspect": f"{READING} --labels --json --model --newline-ends-sentence",
    "publish": "--repo --output --private --dataset --license --example",
    "redact": "--input --output --labels --numbered --text-column --threshold --overwrite --backend --quantize",
    "serve": f"{TAGGING} --labels --host --port --max-body-bytes --max-queue --max-texts",
    "score": f"{READING} --labels --json --newline-ends-sentence --resamples --seed --predicted-from",
    "tag": f"{READING} {TAGGING} --input --output --to --overwrite --allow-loss --text-column --id-column "
    "--max-characters --ray --workers",
    "train": f"{READING} --labels --output --train --dev --test --overwrite --seeds --json",
    "view": f"{READING} --labels --output --gold --predicted-from",
}
READ = "jsonl brat conll dai lu-roth pubtator w2ner dygie biaffine entity-mentions tags doccano label-studio prodigy"
WRITTEN = "jsonl brat conll w2ner dai doccano label-studio csv"
RECIPES = "default paper demo cadec-fast conll03-fast cadec-plain conll03-starter chia-starter"
PAPER_RECIPES = "conll03 ontonotes ace04 ace05 genia cadec share13 share14"


@pytest.mark.parametrize("name", CALLS)
def test_a_call_takes_its_arguments(name):
    signature = inspect.signature(pkgutil.resolve_name(name))
    arguments = CALLS[name].split()
    signature.bind(*range(arguments.count("_")), **dict.fromkeys(set(arguments) - {"_"}))


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_its_flags(command):
    parameters = typer.main.get_command(build_app()).commands[command].params
    assert set(FLAGS[command].split()) <= {flag for parameter in parameters for flag in parameter.opts}


def test_formats_and_recipes_keep_their_names(bartner, tmp_path):
    assert {*READ.split(), "text", "lines"} <= set(READ_FORMATS) and set(WRITTEN.split()) <= set(WRITE_FORMATS)
    listed = bartner("train", "no-such-recipe", "--train", tmp_path, "--output", tmp_path / "run").err
    assert {*RECIPES.split(), *PAPER_RECIPES.split()} <= set(re.findall(r"[\w-]+", listed))


@pytest.mark.parametrize("name", [*RECIPES.split(), *PAPER_RECIPES.split()])
def test_a_recipe_needs_only_its_corpus_and_backbone(name):
    recipe = read_recipe(Path(name))
    assert not recipe.warm_start and not recipe.teacher


def test_errors_keep_their_kinds():
    assert issubclass(bartner_hf.BartNerError, ValueError) and issubclass(bartner_hf.BartNerWarning, Warning)


@pytest.mark.parametrize("name", ["load_corpus", "iter_documents", "read_documents", "read_splits"])
def test_a_reader_takes_its_options(name, tmp_path):
    write_documents(tiny.DOCUMENTS[:1], tmp_path / "train.jsonl")
    options = {"format": "jsonl", "labels": ["Place"], "skip_bad": True, "encoding": "cp1252"}
    options |= {"tag_names": None, "columns": None, "accept_text": True}
    source = tmp_path if name == "read_splits" else tmp_path / "train.jsonl"
    assert len(list(getattr(bartner_hf.corpora, name)(source, **options))) == 1


def test_loading_and_tagging_take_their_options(checkpoint, tmp_path):
    hub = {"revision": None, "token": False, "cache_dir": tmp_path, "local_files_only": True}
    search = {"threshold": 0.1, "batch_size": 2, "num_beams": 2, "length_penalty": 1.0, "max_new_tokens": 20}
    search |= {"constrained": False, "use_cache": False, "aggregation_strategy": "simple", "is_split_into_words": True}
    words = ["Off", "to", "Bern"]
    [entity] = load_pipeline(checkpoint, device="cpu", dtype="float32", **hub, **search)(words)
    assert pipeline("pointer-ner", model=str(checkpoint))(words, **search) == [entity]
    expected = {"entity_group": "Place", "word": "Bern", "start": 2, "end": 3, "spans": [[2, 3]]}
    assert entity == expected | {"score": pytest.approx(1, abs=0.1)}


def test_the_model_and_the_processor_take_their_settings(backbone, tmp_path):
    fields = {"representation": "span", "pointer_alpha": 0.25, "pointer_mlp": False, "pointer_dropout": 0.1}
    fields |= {"feed_encoder_state": True, "monotonic_pointers": True, "span_scorer": True}
    cutting = {"newline_ends_sentence": True, "fold_capitals": True, "window_size": 40, "window_overlap": 8}
    model = BartForPointerNER.from_bart(backbone, labels={"ADR": "pain", "Drug": None}, **fields)
    model.save_pretrained(tmp_path)
    BartNerProcessor.for_model(model, **cutting).save_pretrained(tmp_path)
    model, processor = AutoModel.from_pretrained(tmp_path), AutoProcessor.from_pretrained(tmp_path)
    assert {name: getattr(model.config, name) for name in fields} == fields
    assert {name: getattr(processor, name) for name in cutting} == cutting
    output = model.generate(**processor(["Oslo"]))
    assert len(output.sequences) == len(output.entity_scores) == len(output.sequences_scores) == 1
