"""Training over an encoder, and what a model with a verifier learns beside its weights."""

import json
import shutil
from functools import partial

import pytest
import torch
from safetensors.torch import load_file
from transformers import TrainingArguments

from bartner_hf import BartNerTrainer, BartNerWarning, load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.model.selection import overlaps_in
from tests import tiny

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return tiny.save_encoder(tmp_path_factory.mktemp("encoder"))


def trainer_of(model, tmp_path, documents=tiny.DOCUMENTS, **options):
    arguments = TrainingArguments(tmp_path, max_steps=1, learning_rate=1e-5, report_to="none", use_cpu=True)
    return BartNerTrainer(model, arguments, train_dataset=documents, **options)


def test_the_adapter_is_the_same_model_and_a_resumed_run_the_same_run(short, bartner, encoder, tmp_path):
    run = tmp_path / "run"
    done = short("--model", encoder, "--gradient_checkpointing", "--bf16")
    assert done.status == 0 and "LOAD REPORT" not in done.err, done.err
    small, whole = load_pipeline(run / "adapter.safetensors").model, load_pipeline(run).model
    torch.testing.assert_close(small.state_dict(), whole.state_dict(), atol=1e-7, rtol=0)
    assert small.config.verifier and {*map(tuple, small.config.overlaps)} == overlaps_in(tiny.DOCUMENTS)
    name = "encoder.layer.0.output.dense.weight"
    assert not torch.equal(whole.model.encoder.state_dict()[name], load_file(encoder / "model.safetensors")[name])
    assert all("lora_" in key for key in load_file(run / "adapter.safetensors") if key.startswith("model.encoder."))
    assert bartner("publish", run / "adapter.safetensors", "--output", tmp_path / "hub").status == 0
    assert "| layers | 1 in the encoder, 2 in the decoder |" in (tmp_path / "hub/README.md").read_text()

    shutil.rmtree(run / "checkpoint-4")
    assert short("--model", encoder, "--gradient_checkpointing", "--bf16", "--resume_from_checkpoint").status == 0
    torch.testing.assert_close(load_pipeline(run).model.state_dict(), whole.state_dict(), atol=0, rtol=0)


def test_all_the_weights_train_and_the_saved_way_of_decoding_is_the_recipes(short, encoder, tmp_path):
    assert short("--model", encoder, "--learning_rate", 1e-4, "--decoding", "search", "--max_steps", 1).status == 0
    ner = load_pipeline(tmp_path / "run")
    ner.model.verify = None
    assert ner.model.config.verifier and isinstance(ner("Oslo", threshold=0.5), list)


def test_an_unsuitable_backbone_ends_with_one_message(short, tmp_path):
    done = short("--model", tiny.save_encoder(tmp_path / "gpt2", "gpt2"))
    assert done.status == 1 and "FacebookAI/roberta-base" in done.err and not list(tmp_path.glob("run/*.json"))


@pytest.mark.parametrize(("given", "rate"), [(None, 8e-4), (3e-4, 3e-4)])
def test_the_new_parts_have_a_rate_of_their_own(encoder, tmp_path, given, rate):
    model, _ = tiny.untrained_over(encoder)
    groups = trainer_of(model, tmp_path, head_learning_rate=given).create_optimizer().param_groups
    rates = {each: group["lr"] for group in groups for each in group["params"]}
    assert rates == {each: 1e-5 if ".encoder." in name else rate for name, each in model.named_parameters()}


def test_overlaps_are_learned_only_by_a_model_that_verifies_and_add_up(backbone, tmp_path):
    model, _ = tiny.untrained(backbone, span_scorer=True)
    assert model.config.overlaps is None
    assert trainer_of(model, tmp_path, tiny.DOCUMENTS[:5]).model.config.overlaps == []
    for documents in (tiny.DOCUMENTS[7:], tiny.DOCUMENTS[6:7]):
        trainer_of(model, tmp_path, documents)
    assert [kind[0] for kind in model.config.overlaps] == ["crossing", "same"]
    assert trainer_of(tiny.untrained(backbone)[0], tmp_path).model.config.overlaps is None


def test_a_model_that_the_trainer_makes_learns_them_too(backbone, tmp_path):
    _, processor = tiny.untrained(backbone)
    options = {"model_init": lambda: tiny.untrained(backbone, span_scorer=True)[0], "processing_class": processor}
    (trainer := trainer_of(None, tmp_path, **options)).train()
    assert len(trainer.model.config.overlaps) == len(overlaps_in(tiny.DOCUMENTS))


def test_entities_too_long_to_draft_are_counted(backbone, tmp_path):
    with pytest.warns(BartNerWarning, match="2 training entities reach over more than 4 words.* reaches over 7"):
        trainer_of(tiny.untrained(backbone, span_scorer=True, longest_run=4)[0], tmp_path)


def test_the_default_recipe_drafts_entities_as_long_as_the_corpus_has(short, corpus, tmp_path):
    write_documents([*tiny.DOCUMENTS, tiny.annotate("a " * 40 + "b c", ("Finding", "a", "b"))], corpus)
    done = short("--max_steps", 1)
    assert done.status == 0 and "cannot be drafted" not in done.err
    assert json.loads((tmp_path / "run/config.json").read_bytes())["longest_run"] == 41


def test_the_default_recipe_still_goes_without_a_scorer_and_on_from_a_model_without_a_verifier(short, tmp_path):
    def verifies():
        return json.loads((tmp_path / "run/config.json").read_bytes())["verifier"]

    assert short("--span_scorer", "false", recipe=["default"]).status == 0 and not verifies()
    assert short("--span_scorer", "--overwrite").status == 0 and verifies()
    assert short("--overwrite", recipe=[shutil.copy(tmp_path / "run/recipe.yaml", tmp_path)]).status == 0 and verifies()
    assert short("--verifier", "false", "--overwrite").status == 0
    done = short("--model", (tmp_path / "run").rename(tmp_path / "old"), recipe=["default"])
    assert done.status == 0 and "has verifier False, which cannot be changed" in done.err and not verifies()


@pytest.mark.parametrize("save", [tiny.save_backbone, partial(tiny.save_encoder, num_hidden_layers=2)])
def test_an_adapter_over_the_first_layers_of_an_encoder(short, tmp_path, save):
    model = save(tmp_path / "deep")
    assert "encoder_layers must lie between 1 and 2" in short("--model", model, "--encoder_layers", 3).err
    assert short("--model", model, "--encoder_layers", 1).status == 0
    whole, adapted = (load_pipeline(tmp_path / "run" / name).model for name in ("", "adapter.safetensors"))
    assert not [name for name in whole.model.encoder.state_dict() if ".1." in name]
    torch.testing.assert_close(adapted.state_dict(), whole.state_dict())
