"""The server against the pipeline that it wraps, in turn: 16 clients against one batch, and one against a direct call.

    python benchmarks/serving.py conll2003/eng.testb --model conll03

The clients run on the same machine, so they take a share of its cores.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from statistics import median

from bartner_hf import load_pipeline
from bartner_hf.corpora import read_documents


def ask(port: int, texts: list[str]) -> None:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for text in texts:
            connection.request("POST", "/", json.dumps({"inputs": text}).encode())
            if not isinstance(answer := json.load(connection.getresponse()), list):
                raise RuntimeError(answer)


def ask_together(port: int, texts: list[str], clients: int) -> None:
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(partial(ask, port), [texts[number::clients] for number in range(clients)]))


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--model", default="conll03")
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--quantize", default="auto")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--texts", type=int, default=320, help="in a round; one client sends a fifth of them")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    loading = {name: getattr(options, name) for name in ("model", "backend", "quantize")}
    ner, texts = load_pipeline(**loading), [each.text for each in read_documents(options.corpus)]
    command = [sys.executable, "-m", "bartner_hf", "serve", "--port=0", *(f"--{k}={v}" for k, v in loading.items())]
    shares, waits = [], []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(next(line for line in server.stderr if line.startswith("serving on")).rpartition(":")[2])
            for number in range(1 + options.rounds):  # the first warms up
                few = (sample := random.Random(number).choices(texts, k=options.texts))[::5]
                shares.append(seconds(ner, sample) / seconds(ask_together, port, sample, options.clients))
                waits.append((seconds(ask, port, few) - seconds(list, map(ner, few))) * 1000 / len(few))
        finally:
            server.terminate()
    print(f"| {options.clients} clients: share of the pipeline's throughput | one client: added ms |\n|---|---|")
    print("|", *(f"{median(each):.2f} ({min(each):.2f} to {max(each):.2f}) |" for each in (shares[1:], waits[1:])))


if __name__ == "__main__":
    main()
