"""Tagging speed with no options, against DistilBERT in int8, in batches and one sentence at a time.

    python benchmarks/speed.py conll2003/eng.testb

A sample of the sentences is dealt into a few rounds, and in each round all sides take their turn on the same ones.
Each ratio is the median of the rounds' own ratios.
"""

import argparse
import random
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from statistics import median
from typing import Any

from peak_memory import convert_elsewhere, peak_gigabytes
from speed_sides import PEER, PEER_BATCH_SIZE, SMALL_PEER, Found, sides_of

from bartner_hf import Document
from bartner_hf.corpora import read_documents
from bartner_hf.evaluation.counts import Counts

_side: Any = None  # each side lives in a process of its own, so that its peak memory is its own


def set_up(make: Any, sentences: list[list[str]]) -> None:
    global _side
    _side = make()
    _side.run(_side.prepare(sentences, single=False))


def take_turn(sentences: list[list[str]], single: bool) -> tuple[float, Found, float]:
    """Seconds, entities, and the peak memory so far in GB."""
    prepared = _side.prepare(sentences, single=single)
    started = time.perf_counter()
    output = _side.run(prepared)
    seconds = time.perf_counter() - started
    peak = peak_gigabytes()
    return seconds, _side.read(prepared, output), peak


def words_of(document: Document) -> list[str]:
    return [document.text[start:end] for start, end in document.words or ()]


def f1(documents: list[Document], found: Found) -> float:
    total = Counts()
    for document, own in zip(documents, found, strict=True):
        starts, ends = zip(*document.words or (), strict=True)
        gold: Any = [(e.label, *((starts.index(a), ends.index(b) + 1) for a, b in e.spans)) for e in document.entities]
        total += Counts.strict(gold, own)
    return total.f1


def deal(documents: list[Document], rounds: int, batch_size: int) -> list[list[Document]]:
    """The peer's batches are made from the whole sample, where they have the least padding, and dealt out whole."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(SMALL_PEER)
    order = sorted(range(len(documents)), key=lambda index: len(tokenizer.tokenize(documents[index].text)))
    round_of = {index: rank // batch_size % rounds for rank, index in enumerate(order)}
    dealt = [[each for index, each in enumerate(documents) if round_of[index] == n] for n in range(rounds)]
    return list(filter(None, dealt))


def compare(pools: dict[str, ProcessPoolExecutor], rounds: list[list[Document]], *, single: bool) -> None:
    turns: dict[str, list[Any]] = {name: [] for name in pools}
    for documents in rounds:
        for name, pool in pools.items():
            turns[name].append(pool.submit(take_turn, list(map(words_of, documents)), single).result())
    everything = [document for documents in rounds for document in documents]
    title = f"{'one at a time' if single else 'in batches'}, {len(everything):,} sentences"
    print(f"| {title} | a second | times DistilBERT | F1 | peak memory, GB |\n|---|---|---|---|---|")
    for name, own in turns.items():
        seconds, found, peaks = zip(*own, strict=True)
        speed = median(len(documents) / each for documents, each in zip(rounds, seconds, strict=True))
        ratios = [theirs[0] / each for theirs, each in zip(turns[PEER], seconds, strict=True)]
        times = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        score = 100 * f1(everything, [each for part in found for each in part])
        print(f"| {name} | {speed:.0f} | {times} | {score:.1f} | {max(peaks):.2f} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", help="a file of sentences split into words, with the labels of CoNLL-2003")
    parser.add_argument("--model", default="general", help="an open model")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--batched", type=int, default=1000, help="how many sentences to tag in batches")
    parser.add_argument("--single", type=int, default=150, help="how many to tag one at a time")
    parser.add_argument("--only", nargs="+", default=[""], help="the sides whose names hold one of these words")
    options = parser.parse_args()
    documents = read_documents(options.corpus)
    if min(options.rounds, options.batched, options.single) < 1 or not all(each.words for each in documents):
        parser.error("expected counts of at least 1, and sentences that are split into words")
    random.Random(0).shuffle(documents)
    with ExitStack() as stack:
        pools = {}
        for name, make in sides_of(options.model).items():
            if name == PEER or any(part in name for part in options.only):
                if model := make.keywords.get("model"):
                    convert_elsewhere(model, "--device=cpu")
                pools[name] = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
                pools[name].submit(set_up, make, list(map(words_of, documents[-PEER_BATCH_SIZE * 4 :]))).result()
        compare(pools, deal(documents[: options.single], options.rounds, 1), single=True)
        compare(pools, deal(documents[: options.batched], options.rounds, PEER_BATCH_SIZE), single=False)


if __name__ == "__main__":
    main()
