"""Tagging speed against BERT-base and DistilBERT on the CoNLL-2003 test set, in batches and one sentence at a time.

    python benchmarks/speed.py conll2003/eng.testb

The sentences are dealt into a few rounds, and in each round all sides take their turn on the same ones. So every side
tags the whole file once, which gives its F1, and each ratio is the median of the rounds' own ratios.
"""

import argparse
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from statistics import median
from typing import Any

from peak_memory import peak_gigabytes
from speed_sides import PEER, SIDES, SMALL_PEER, Found

from bartner_hf import Document
from bartner_hf.corpora import read_documents
from bartner_hf.evaluation.counts import Counts

_side: Any = None  # each side lives in a process of its own, so that its peak memory is its own


def set_up(make: Any, options: argparse.Namespace, single: bool, sentences: list[list[str]]) -> None:
    global _side
    _side = make(options, single)
    _side.run(_side.prepare(sentences))


def take_turn(sentences: list[list[str]]) -> tuple[float, Found, float]:
    """Seconds, entities, and the peak memory so far in GB."""
    prepared = _side.prepare(sentences)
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


def deal(documents: list[Document], options: argparse.Namespace, batch_size: int) -> list[list[Document]]:
    """The peer's batches are made from the whole file, where they have the least padding, and dealt out whole."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(options.peer)
    order = sorted(range(len(documents)), key=lambda index: len(tokenizer.tokenize(documents[index].text)))
    round_of = {index: rank // batch_size % options.rounds for rank, index in enumerate(order)}
    rounds = [[each for index, each in enumerate(documents) if round_of[index] == n] for n in range(options.rounds)]
    return list(filter(None, rounds))


def compare(single: bool, rounds: list[list[Document]], options: argparse.Namespace) -> None:
    peers = (PEER, SMALL_PEER)
    sides = {name: make for name, make in SIDES.items() if name in peers or any(part in name for part in options.only)}
    turns: dict[str, list[Any]] = {name: [] for name in sides}
    with ExitStack() as stack:
        pools = {name: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for name in sides}
        for name, make in sides.items():
            pools[name].submit(set_up, make, options, single, list(map(words_of, rounds[0][:8]))).result()
        for number, documents in enumerate(rounds, 1):
            for name, pool in pools.items():
                turns[name].append(pool.submit(take_turn, list(map(words_of, documents))).result())
                print(f"round {number}, {name}: {turns[name][-1][0]:.2f} s", file=sys.stderr)

    everything = [document for documents in rounds for document in documents]
    title = f"{'one at a time' if single else 'in batches'}, {len(everything):,} sentences"
    print(f"| {title} | a second | times BERT-base | times DistilBERT | F1 | peak memory, GB |")
    print("|---|---|---|---|---|---|")
    for name, own in turns.items():
        seconds, found, peaks = zip(*own, strict=True)
        speed = median(len(documents) / each for documents, each in zip(rounds, seconds, strict=True))
        ratios = [[theirs[0] / each for theirs, each in zip(turns[peer], seconds, strict=True)] for peer in peers]
        times = " | ".join(f"{median(each):.2f} ({min(each):.2f} to {max(each):.2f})" for each in ratios)
        score = 100 * f1(everything, [each for part in found for each in part])
        print(f"| {name} | {speed:.1f} | {times} | {score:.2f} | {max(peaks):.2f} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", help="a file of sentences split into words, with the labels of CoNLL-2003")
    parser.add_argument("--model", default="conll03")
    parser.add_argument("--peer", default="dslim/bert-base-NER")
    parser.add_argument("--small-peer", default="dslim/distilbert-NER")
    parser.add_argument("--peer-batch-size", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--batched", type=int, help="a sample of sentences to tag in batches; by default all")
    parser.add_argument("--single", type=int, default=300, help="a sample of sentences to tag one at a time")
    parser.add_argument("--only", nargs="+", default=[""], help="the sides whose names hold one of these words")
    options = parser.parse_args()
    documents = read_documents(options.corpus)
    if options.rounds < 1 or not all(document.words for document in documents):
        parser.error("expected at least one round, and sentences that are split into words")
    for single, size, batch_size in ((False, options.batched, options.peer_batch_size), (True, options.single, 1)):
        sample = documents if size is None else random.Random(0).sample(documents, min(size, len(documents)))
        if sample:
            compare(single, deal(sample, options, batch_size), options)
    print(f"Medians of {options.rounds} round(s), with their ranges.")


if __name__ == "__main__":
    main()
