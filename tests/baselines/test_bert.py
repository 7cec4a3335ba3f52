import pytest
import torch
from transformers import TrainerCallback

from bartner_hf import Document, Entity
from bartner_hf.baselines.bert import BertTagger
from bartner_hf.baselines.bert_trainer import BertTrainer
from bartner_hf.evaluation import strict_counts
from bartner_hf.training.building import build_arguments
from bartner_hf.training.settings import Recipe
from tests import tiny
from tests.baselines.tiny_bert import save_encoder

pytestmark = pytest.mark.slow

FLAT = tiny.DOCUMENTS[:5]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return str(save_encoder(tmp_path_factory.mktemp("encoder")))


def trainer_for(encoder, folder, train, dev=(), *, crf, steps, **cutting):
    settings = {"max_steps": steps, "learning_rate": 5e-3, "save_strategy": "no", "disable_tqdm": True}
    torch.manual_seed(0)
    tagger = BertTagger.from_encoder(encoder, ["Place"], crf=crf, **cutting)
    return BertTrainer(tagger, build_arguments(Recipe(arguments=settings), folder, has_dev=bool(dev)), train, dev)


@pytest.mark.parametrize("crf", [False, True])
def test_a_sentence_of_many_windows_is_learned_and_gathered(encoder, tmp_path, crf):
    places = [(7 + 20 * trip, 15 + 20 * trip) for trip in range(9)] + [(180, 184)]
    document = Document("", "Off to New York and " * 9 + "Bern", tuple(Entity("Place", (span,)) for span in places))
    trainer = trainer_for(encoder, tmp_path, [document], crf=crf, steps=40, window_size=10, window_overlap=4)
    assert any(row["window"].first_word % 5 == 3 for row in trainer.train_dataset)  # one starts at "York"
    assert trainer.train().training_loss < 2
    assert trainer.tagger.tag([document, tiny.annotate("")], batch_size=3) == [document, tiny.annotate("")]


@pytest.mark.parametrize("crf", [False, True])
def test_padding_does_not_change_the_loss(encoder, tmp_path, crf):
    trainer = trainer_for(encoder, tmp_path, FLAT, crf=crf, steps=1)
    rows, tagger = trainer.train_dataset, trainer.tagger.eval()
    alone = sum(tagger(**trainer.data_collator([row]), num_items_in_batch=1)["loss"] for row in rows)
    words = sum(len(row["tags"]) for row in rows)
    torch.testing.assert_close(tagger(**trainer.data_collator(rows))["loss"], alone / words)


def test_the_crf_learns_faster_than_the_encoder_and_obeys_bio(encoder, tmp_path):
    trainer = trainer_for(encoder, tmp_path, FLAT, crf=True, steps=1)
    groups = trainer.create_optimizer().param_groups
    rates = {each: group["lr"] for group in groups for each in group["params"]}
    assert sum(len(group["params"]) for group in groups) == len(list(trainer.tagger.parameters()))
    assert (rates[trainer.tagger.crf.transitions], rates[trainer.tagger.head[1].weight]) == (0.5, 5e-3)
    emissions = torch.tensor([[[1.0, 0, 9], [20, 0, 0], [1, 0, 9]]])  # word by word, the best are I, O, I
    assert trainer.tagger.crf.viterbi(emissions, torch.ones(1, 3, dtype=torch.bool)).tolist() == [[0, 0, 0]]


def test_training_ends_on_the_best_epoch(encoder, tmp_path):
    class SpoilTheLast(TrainerCallback):
        def on_step_end(self, args, state, control, model, **_):
            if state.global_step == state.max_steps:
                model.head[-1].bias.data[0] = 100

    trainer = trainer_for(encoder, tmp_path, FLAT, FLAT, crf=False, steps=40)
    trainer.add_callback(SpoilTheLast())
    with pytest.warns(match="dev F1 fell"):
        trainer.train()
    assert trainer.state.best_global_step == 39
    assert strict_counts(FLAT, trainer.tagger.tag(FLAT)).f1 == 1
