"""What users of `Trainer` type from memory works, or is refused at the start."""

import pickle
import shutil

import pytest
import torch
from datasets import ClassLabel, Dataset, DatasetDict, Features, List, Value
from huggingface_hub import ModelCard
from transformers import AutoModel, AutoTokenizer, TrainingArguments

from bartner_hf import BartNerError, BartNerProcessor, BartNerTrainer, load_pipeline
from tests import tiny

WORDS = [["We", "met", "in", "Oslo", "."], ["Flights", "to", "New", "York", "today"]]
TAGS, NAMES = [[0, 0, 0, 1, 0], [0, 0, 1, 2, 0]], ["O", "B-Place", "I-Place"]


@pytest.fixture
def trainer_of(checkpoint, tmp_path):
    def make(settings=(), model=None, **options):
        arguments = TrainingArguments(tmp_path / "run", max_steps=1, save_strategy="no", **dict(settings))
        return BartNerTrainer(model or AutoModel.from_pretrained(checkpoint), arguments, **options)

    return make


@pytest.mark.parametrize("form", ["class labels", "strings", "a list"])
def test_tokens_and_tags_are_trained_on_and_scored(trainer_of, checkpoint, form):
    if form == "class labels":
        features = Features(tokens=List(Value("string")), ner_tags=List(ClassLabel(names=NAMES)))
        dataset = Dataset.from_dict({"tokens": WORDS, "ner_tags": TAGS}, features)
    else:
        dataset = Dataset.from_dict({"tokens": WORDS, "ner_tags": [[NAMES[tag] for tag in row] for row in TAGS]})
    dataset = list(dataset) if form == "a list" else dataset
    tokenizer = AutoTokenizer.from_pretrained(checkpoint)
    trainer = trainer_of(train_dataset=dataset, eval_dataset=dataset, processing_class=tokenizer)
    assert trainer.train().training_loss < 0.1 and trainer.evaluate()["eval_f1"] == 1
    assert [each.entities[0].spans for each in trainer.predict(dataset).predictions] == [((10, 14),), ((11, 19),)]


def test_bare_integer_tags_and_several_splits_are_refused(trainer_of):
    dataset = Dataset.from_dict({"tokens": WORDS, "ner_tags": TAGS})
    with pytest.raises(BartNerError, match="tag.names"):
        trainer_of(train_dataset=dataset)
    with pytest.raises(BartNerError, match="one split.*load_corpus"):
        trainer_of(train_dataset=DatasetDict(train=dataset))


def test_a_card_takes_the_arguments_of_transformers(trainer_of, tmp_path):
    trainer = trainer_of()
    trainer.create_model_card(
        "en", "mit", model_name="Tiny", finetuned_from="me/base", tasks="token-classification", dataset_tags="me/notes"
    )
    card = ModelCard.load(tmp_path / "run/README.md")
    assert (card.data.license, card.data.base_model) == ("mit", "me/base") and "# Tiny\n" in card.text
    assert "en" in card.data.language and "me/notes" in card.data.datasets


def test_the_processor_comes_from_the_models_own_subfolder(trainer_of, checkpoint, tmp_path):
    shutil.copytree(checkpoint, tmp_path / "repository/best")
    model = AutoModel.from_pretrained(tmp_path / "repository", subfolder="best")
    assert trainer_of(model=model).evaluate(tiny.DOCUMENTS)["eval_f1"] == 1


def test_a_model_remembers_how_its_trainer_cut_text(trainer_of, checkpoint, tmp_path):
    model = AutoModel.from_pretrained(checkpoint)
    processor = BartNerProcessor.for_model(model, newline_ends_sentence=True)
    trainer_of(model=model, processing_class=processor)
    for part in (model, processor.tokenizer):
        part.save_pretrained(tmp_path / "saved")
    assert load_pipeline(tmp_path / "saved").processor.newline_ends_sentence


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("batch_eval_metrics", True),
        ("eval_do_concat_batches", False),
        ("neftune_noise_alpha", 5),
        ("prediction_loss_only", True),
        ("use_liger_kernel", True),
        ("fsdp", "full_shard"),
    ],
)
def test_a_setting_that_would_be_ignored_is_refused(trainer_of, short, tmp_path, key, value):
    done = short(f"--{key}", value)
    assert done.status == 1 and key in done.err and "not supported" in done.err and not (tmp_path / "run").exists()
    if key != "fsdp":  # making its arguments would change this process's environment
        with pytest.raises(BartNerError, match=f"{key}.* is not supported"):
            trainer_of({key: value})


def test_an_offloaded_model_and_a_loss_function_are_refused(trainer_of, checkpoint):
    with pytest.raises(BartNerError, match="compute_loss_func is not supported"):
        trainer_of(compute_loss_func=torch.nn.functional.cross_entropy)
    model = AutoModel.from_pretrained(checkpoint)
    model.hf_device_map = {"model": "cpu", "head": "disk"}
    with pytest.raises(BartNerError, match="device_map"):
        trainer_of(model=model)


def test_scoring_in_half_precision_leaves_the_weights_whole(trainer_of):
    trainer = trainer_of({"bf16_full_eval": True, "use_cpu": True})
    before = {name: value.clone() for name, value in trainer.model.state_dict().items()}
    assert trainer.evaluate(tiny.DOCUMENTS)["eval_f1"] == 1
    torch.testing.assert_close(trainer.model.state_dict(), before, atol=0, rtol=0)


def test_what_a_spawned_worker_is_sent_gives_the_same_batches(trainer_of):
    trainer = trainer_of(train_dataset=tiny.DOCUMENTS)
    loader = trainer.get_train_dataloader()
    dataset, collate = pickle.loads(pickle.dumps((loader.dataset, loader.collate_fn)))
    torch.testing.assert_close(collate(list(dataset)), loader.collate_fn(list(loader.dataset)))


def test_rows_in_any_form_of_the_corpora_keep_their_entities(trainer_of):
    rows = [
        {"text": "Rain", "entities": []},
        {"text": "Off to Bern", "entities": [{"start": 7, "end": 11, "label": "Place"}]},
    ]
    for own in (rows, [{"text": "Rain"}, rows[1]]):
        gold = trainer_of(train_dataset=own).train_dataset.documents
        assert [entity.spans for each in gold for entity in each.entities] == [((7, 11),)]
