"""The peak memory of `bartner tag` at several sizes of input: python benchmarks/bulk_memory.py MODEL"""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

PLACES = ("Oslo", "Bern", "Lyon")


def peak_megabytes(model: str, documents: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        with source.open("w") as stream:
            for number in range(documents):  # each has a word of its own, so that a cache without a bound would show
                text = f"We met in {PLACES[number % len(PLACES)]} {number}."
                print(json.dumps({"id": f"note-{number}", "text": text}), file=stream)
        arguments = ["-m", "bartner_hf", "tag", "--model", model, "--input", str(source), "--output", str(output)]
        _, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *arguments], os.environ), 0)
        if status:
            sys.exit("the command failed")
        with output.open("rb") as stream:
            assert sum(1 for _ in stream) == documents
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main(model: str, documents: Annotated[list[int] | None, typer.Option()] = None) -> None:
    print("| documents | peak resident memory |\n|---|---|")
    for count in documents or (10_000, 100_000):
        print(f"| {count:,} | {peak_megabytes(model, count):,.0f} MB |", flush=True)


if __name__ == "__main__":
    typer.run(main)
