"""The paper's table 8 on a CPU: peak memory, training time and tagging time of the baselines and the pointer model.

    python benchmarks/table8.py conll2003

The folder has a train and a dev split. Every side trains on the same batches and tags the same dev sentences, each in a
process of its own, in turn for a few rounds. The table has the medians, and their ratios to BERT-MLP's.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import torch
from peak_memory import peak_gigabytes
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer, Trainer, TrainerCallback, TrainingArguments, set_seed

from bartner_hf import BartForPointerNER, BartNerProcessor, BartNerTrainer, Document
from bartner_hf.baselines import bert
from bartner_hf.baselines.bert_trainer import BertTrainer
from bartner_hf.corpora import read_splits
from bartner_hf.evaluation import strict_counts
from bartner_hf.model import modeling_bartner, tagging
from bartner_hf.model.search import Stepper, search
from bartner_hf.training.recipe import read_recipe
from bartner_hf.training.settings import ARCHITECTURE

BATCH_SIZE = 16
GROUPED_BATCHES = 50  # as many as Trainer sorts by length at a time
FAST = read_recipe(Path("conll03-starter")).in_stages()[0]
SIDES: dict[str, dict[str, Any]] = {
    "BERT-MLP": {"crf": False},
    "BERT-CRF": {"crf": True},
    "pointer, the whole decoder": {},
    "pointer, as in `conll03-starter` but without LoRA": FAST.given(*ARCHITECTURE),
}


class StepTimes(TrainerCallback):
    def __init__(self) -> None:
        self.ends: list[float] = []

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self.ends.append(time.perf_counter())


class SteeredStepper:
    """Does all the model's work for a step, then lets the gold output win."""

    def __init__(self, stepper: Stepper, targets: Tensor) -> None:
        self._stepper, self._targets = stepper, targets

    def next_logits(self, written: Tensor) -> Tensor:
        logits = self._stepper.next_logits(written)
        gold = self._targets[:, written.shape[2], None, None]
        return logits.scatter(2, gold, logits.amax(dim=2, keepdim=True) + 100)

    def select(self, windows: Tensor, beams: Tensor) -> None:
        self._targets = self._targets[windows]
        self._stepper.select(windows, beams)


def steer(model: Any, processor: BartNerProcessor, gold: list[Document]) -> None:
    """Make greedy search write the gold sequences. A barely trained model's own are far too short or too long."""
    target_of = {
        tuple(window.input_ids): target
        for document, cut in zip(gold, processor.cut(gold), strict=True)
        for window, target in zip(cut.windows, processor.targets(document, cut).sequences, strict=True)
    }
    generate = model.generate

    def steered_generate(input_ids: Tensor, attention_mask: Tensor, **options: Any) -> Any:
        rows = (tuple(ids[mask.bool()].tolist()) for ids, mask in zip(input_ids, attention_mask, strict=True))
        targets = pad_sequence([torch.tensor(target_of[row]) for row in rows], batch_first=True)

        def steered_search(stepper: Stepper, *arguments: Any, **settings: Any) -> Any:
            return search(SteeredStepper(stepper, targets), *arguments, **settings)

        with patch.object(modeling_bartner, "search", steered_search):
            return generate(input_ids, attention_mask, **options)

    model.generate = steered_generate


def measure(
    settings: dict[str, Any], options: argparse.Namespace, labels: list[str], train: list[Document], dev: list[Document]
) -> tuple[float, float, float]:
    """Peak GB up to the end of training, seconds for each training step after the first, and seconds to tag `dev`."""
    set_seed(options.seed)
    is_pointer = "crf" not in settings
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        arguments = TrainingArguments(
            scratch,
            num_train_epochs=1,
            per_device_train_batch_size=BATCH_SIZE,
            train_sampling_strategy="sequential",
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
            use_cpu=True,
            dataloader_pin_memory=False,
        )
        model: Any
        trainer: Trainer
        tag: Callable[[list[Document]], list[Document]]
        if is_pointer:
            model = BartForPointerNER.from_bart(options.bart, labels, **settings)
            processor = BartNerProcessor.for_model(model, fold_capitals=bool(settings and FAST.fold_capitals))
            trainer = BartNerTrainer(model, arguments, train_dataset=train, processing_class=processor)
            tag = partial(tagging.tag_documents, model, processor)
        else:
            model = bert.BertTagger.from_encoder(options.bert, labels, **settings)
            trainer, tag = BertTrainer(model, arguments, train), model.tag
        trainer.add_callback(steps := StepTimes())
        trainer.train()
    peak = peak_gigabytes()

    model.eval()
    if is_pointer:
        steer(model, processor, dev)
    tag(dev[:2])
    started = time.perf_counter()
    tagged = tag(dev)
    seconds = time.perf_counter() - started
    if is_pointer and strict_counts(dev, tagged).f1 < 0.95:
        raise RuntimeError("the search did not follow the gold sequences, so its time would mean nothing")
    return peak, (steps.ends[-1] - steps.ends[0]) / (len(steps.ends) - 1), seconds


def sample_batches(train: list[Document], options: argparse.Namespace) -> list[Document]:
    """Batches grouped by length as in a whole epoch, evenly spread from short to long, after one to warm up on.

    Grouping a sample of only a few batches would leave BERT with far more padding than it has in a real run.
    """
    pool = random.Random(options.seed).sample(train, min(len(train), BATCH_SIZE * max(GROUPED_BATCHES, options.steps)))
    tokenizer = AutoTokenizer.from_pretrained(options.bert, trust_remote_code=False)
    pool.sort(key=lambda document: len(tokenizer.tokenize(document.text)))
    starts = [int((step + 0.5) / options.steps * (len(pool) // BATCH_SIZE)) for step in range(options.steps)]
    return [each for start in (starts[0], *starts) for each in pool[start * BATCH_SIZE : (start + 1) * BATCH_SIZE]]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", help="a folder of splits, with one sentence a record")
    parser.add_argument("--steps", type=int, default=5, help=f"timed training steps of {BATCH_SIZE} sentences")
    parser.add_argument("--sentences", type=int, default=192, help="dev sentences to tag")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bert", default="google-bert/bert-base-cased")
    parser.add_argument("--bart", default="facebook/bart-base")
    options = parser.parse_args()
    if min(options.steps, options.sentences, options.rounds) < 1:
        parser.error("--steps, --sentences and --rounds must be at least 1")
    return options


def main() -> None:
    options = parse_options()
    splits = read_splits(options.corpus)
    if len(splits.get("train", ())) < BATCH_SIZE or not splits.get("dev"):
        sys.exit(f"{options.corpus}: expected a dev split, and a train split of at least {BATCH_SIZE} sentences")
    labels = sorted({entity.label for name in ("train", "dev") for each in splits[name] for entity in each.entities})
    train = sample_batches(splits["train"], options)
    dev = random.Random(options.seed).sample(splits["dev"], min(options.sentences, len(splits["dev"])))

    # A fork of a server that has only imported starts with a peak of its own, and need not import again.
    context = get_context("forkserver")
    context.set_forkserver_preload([BertTrainer.__module__, BartNerTrainer.__module__])
    runs: dict[str, list[tuple[float, float, float]]] = {side: [] for side in SIDES}
    for number in range(1, options.rounds + 1):
        for side, settings in SIDES.items():
            with ProcessPoolExecutor(1, mp_context=context) as pool:
                runs[side].append(run := pool.submit(measure, settings, options, labels, train, dev).result())
            print("round {}, {}: {:.2f} GB, {:.2f} s a step, {:.2f} s".format(number, side, *run), file=sys.stderr)

    medians = {side: [median(column) for column in zip(*rows, strict=True)] for side, rows in runs.items()}
    print(f"| model | peak memory, GB | training, s a step | tagging {len(dev)} sentences, s |\n|---|---|---|---|")
    for side, row in medians.items():
        cells = (f"{value:.2f} ({value / base:.2f}x)" for value, base in zip(row, medians["BERT-MLP"], strict=True))
        print(f"| {side} | {' | '.join(cells)} |")
    print(
        f"\nMedians of {options.rounds} round(s) on {torch.get_num_threads()} thread(s), in fp32, with all weights "
        f"trained: {options.steps} steps of {BATCH_SIZE} sentences. Memory is the process's peak up to the end of "
        f"training. Tagging uses each side's default batch, {bert.BATCH_SIZE} for BERT and {tagging.BATCH_SIZE} for "
        "the pointer model, whose greedy search is steered along the gold sequences so that it takes the steps that "
        "a trained model would."
    )


if __name__ == "__main__":
    main()
