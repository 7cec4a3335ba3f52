"""The three representations, 1 and 4 beams, and constraints on and off, after a short run each.

    python benchmarks/representations.py cadec/train.json cadec/dev.json --output runs/representations

The span scorer is left out, so that the figures are the decoder's alone. Models in the folder are used again.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from itertools import chain, product
from pathlib import Path

from bartner_hf import Document, load_pipeline
from bartner_hf.corpora import read_documents
from bartner_hf.evaluation import strict_counts
from bartner_hf.evaluation.analyses import invalid_rates
from bartner_hf.model.decoding import read_windows
from bartner_hf.model.tagging import with_entities
from bartner_hf.training.recipe import read_recipe
from bartner_hf.training.run import run_recipe

_SHORT = {"span_scorer": False, "discontinuous_repeats": 0, "dev_fraction": 0, "save_strategy": "no"}


def rows_of(folder: Path, dev: Sequence[Document]) -> Iterator[str]:
    ner = load_pipeline(folder)
    cuts = ner.processor.cut(dev)
    for beams, constrained in product((1, 4), (True, False)):
        readings = read_windows(ner.model, ner.processor, cuts, num_beams=beams, constrained=constrained)
        found = map(ner.processor.entities, cuts, readings)
        f1 = strict_counts(dev, [with_entities(gold, own, 0) for gold, own in zip(dev, found, strict=True)]).f1
        windows = list(chain.from_iterable(readings))
        rates = invalid_rates(windows)
        cells = [folder.name, beams, "on" if constrained else "off"]
        cells += [f"{100 * ratio:.2f}" for ratio in (f1, rates["E1"], rates["E2"], rates["E3"])]
        cells += [sum(bool(each.invalid.total()) for each in windows), sum(each.truncated for each in windows)]
        yield f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("train")
    parser.add_argument("dev")
    parser.add_argument("--output", type=Path, required=True, help="a folder for the three models")
    parser.add_argument("--recipe", type=Path, default="cadec-fast")
    parser.add_argument("--epochs", type=float, default=1)
    options = parser.parse_args()
    print("| representation | beams | constraints | dev F1 | E1 | E2 | E3 | sentences with any | out of budget |")
    print("|---" * 9 + "|")
    for name in ("word", "span", "bpe"):
        settings = {"train": options.train, "representation": name, "num_train_epochs": options.epochs}
        recipe, folder = read_recipe(options.recipe, _SHORT | settings), options.output / name
        if not (folder / "recipe.yaml").is_file():
            with redirect_stdout(sys.stderr):
                run_recipe(recipe, folder)
        elif read_recipe(folder / "recipe.yaml").to_dict() != recipe.to_dict():
            parser.error(f"{folder} was trained with other settings: choose another --output")
        dev = read_documents(options.dev, labels=list(recipe.labels) if recipe.labels else None)
        print(*rows_of(folder, dev), sep="\n", flush=True)


if __name__ == "__main__":
    main()
