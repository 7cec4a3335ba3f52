"""Seconds from the start of a process to its first entity, and its peak memory. The backbones are on disk already.

python benchmarks/cold_start.py
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bartner_hf import Document, Entity
from bartner_hf.corpora import write_documents

_TEXT = "Angela Merkel met managers of Toyota in Berlin."
_BARTNER = [sys.executable, "-m", "bartner_hf"]


def measure(command: list[str], *, is_first_use: bool) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | ({"HF_ASSETS_CACHE": empty} if is_first_use else {})
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {command}")
        return time.perf_counter() - started, usage.ru_maxrss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="general-auto", help="an open model")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    named = [*_BARTNER, "tag", "--model", options.model, "--labels", "person,city", _TEXT]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*_BARTNER, "export", "conll03-small", "--output", folder], check=True)
        (texts := Path(folder, "texts.jsonl")).write_text(f'{{"text": "{_TEXT}"}}\n')
        gold, found = Path(folder, "gold.jsonl"), Path(folder, "found.jsonl")
        for path, end in ((gold, 13), (found, 6)):  # a wrong boundary, which takes `score` the longest way
            write_documents([Document("1", _TEXT, (Entity("PER", ((0, end),)),))], path)
        sides = {
            "import torch": [sys.executable, "-c", "import torch"],
            "bartner --help": [*_BARTNER, "--help"],
            "bartner convert": [*_BARTNER, "convert", str(texts), "-"],
            "bartner score": [*_BARTNER, "score", str(gold), str(found)],
            "bartner view": [*_BARTNER, "view", str(gold)],
            "bartner tag": [*_BARTNER, "tag", _TEXT],
            "bartner tag --labels": named,
            "bartner redact": [*_BARTNER, "redact", "--model", options.model, _TEXT],
            "bartner tag, first use": [*_BARTNER, "tag", _TEXT],
            "bartner tag --labels, first use": named,
            "conll03-small, exported": [sys.executable, f"{folder}/tag.py", str(texts)],
        }
        for name in ("bartner tag", "bartner tag --labels"):
            measure(sides[name], is_first_use=False)  # converts, if need be
        turns = [
            {name: measure(command, is_first_use=name.endswith("first use")) for name, command in sides.items()}
            for _ in range(options.rounds)
        ]
    print("| | seconds | times `import torch` | peak memory, GB |\n|---|---|---|---|")
    for name in sides:
        ratio = median(turn[name][0] / turn["import torch"][0] for turn in turns)
        seconds, peaks = zip(*(turn[name] for turn in turns), strict=True)
        print(f"| {name} | {median(seconds):.1f} | {ratio:.2f} | {max(peaks):.2f} |")


if __name__ == "__main__":
    main()
