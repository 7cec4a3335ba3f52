"""Writes an adapter file halfway between two, of which the second was warm-started from the first.

    python recipes/average.py general-first.safetensors runs/general/adapter.safetensors general.safetensors

The second stage forgets a little of the first, and their mean keeps much of both. Its settings are the second's.
"""

import argparse

from safetensors import safe_open
from safetensors.torch import load_file, save_file


def average(first: str, second: str, output: str) -> None:
    before, after = load_file(first), load_file(second)
    mean = {name: ((before[name].float() + each.float()) / 2).to(each.dtype) for name, each in after.items()}
    with safe_open(second, "pt") as opened:
        save_file(mean, output, opened.metadata())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("first", "second", "output"):
        parser.add_argument(name)
    average(**vars(parser.parse_args()))
