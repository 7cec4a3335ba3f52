"""Times a step of `bartner train` here and in another checkout, in turn, and prints the ratio.

    git worktree add ../before COMMIT
    python benchmarks/training_step.py ../before CORPUS            # each side in the precision that it chooses
    python benchmarks/training_step.py ../before CORPUS --bf16     # any other flag goes to both sides

The time is for each subword, since the sides may order their rows differently. The first two steps are not counted.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parents[1]
WARM_UP = 2

OPEN = """
model: FacebookAI/roberta-base
label_encoder: sentence-transformers/all-mpnet-base-v2
span_scorer: true
verifier: true
longest_run: 14
attention_dropout: 0
window_size: 128
lora_rank: 32
per_device_train_batch_size: 12
"""

# The command, with a clock around each step. It ends before anything is saved.
TIMED = f"""
import os, sys, time
from transformers import Trainer, TrainerCallback, trainer
from bartner_hf.cli.main import main

subwords, seconds, step = [], [], Trainer.training_step

def counted(self, model, inputs, *more):
    subwords.append(int(inputs["attention_mask"].sum()))
    return step(self, model, inputs, *more)

class Clock(TrainerCallback):
    def on_step_begin(self, *_, **__):
        self.started = time.perf_counter()

    def on_step_end(self, args, state, *_, **__):
        seconds.append(time.perf_counter() - self.started)
        if state.global_step == args.max_steps:
            print(sum(seconds[{WARM_UP}:]) / sum(subwords[{WARM_UP}:]), file=sys.__stdout__, flush=True)
            os._exit(0)

Trainer.training_step = counted
trainer.DEFAULT_CALLBACKS.append(Clock)
main()
"""


def seconds_a_subword(checkout: Path, words: list[str]) -> float:
    """The working folder decides which package `python -c` imports."""
    with tempfile.TemporaryDirectory() as output:
        command = [sys.executable, "-c", TIMED, "train", *words, "--output", output]
        done = subprocess.run(command, cwd=checkout, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{checkout}: {done.stderr[-2000:]}")
    return float(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("other", type=Path, help="another checkout of the project")
    parser.add_argument("train", type=Path, help="a corpus; a hundred sentences will do")
    parser.add_argument("--steps", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=1)
    options, flags = parser.parse_known_args()
    flags += ["--train", str(options.train.resolve()), "--dev_fraction", "0", "--augment", "false"]
    flags += ["--max_steps", str(options.steps + WARM_UP), "--save_strategy", "no"]
    print("| model | ms a subword, other | here | times as fast |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        (recipe := Path(folder, "open.yaml")).write_text(OPEN)
        for name, start in {"open, over RoBERTa-base": str(recipe), "the default recipe": "default"}.items():
            sides = (options.other, HERE)
            rounds = [[seconds_a_subword(side, [start, *flags]) for side in sides] for _ in range(options.rounds)]
            other, here = map(median, zip(*rounds, strict=True))
            print(f"| {name} | {1000 * other:.2f} | {1000 * here:.2f} | {other / here:.2f} |", flush=True)


if __name__ == "__main__":
    main()
