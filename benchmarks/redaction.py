"""What `bartner redact` and Presidio hide and keep with their defaults, how fast, and in how much memory.

    python benchmarks/redaction.py tab/dev.jsonl.gz asq/dev.jsonl.gz meddocan/dev.jsonl.gz
    python benchmarks/redaction.py btc.jsonl.gz --labels PER --limit 1000

Presidio needs spaCy's en_core_web_lg. Each corpus is dealt into a few rounds, in which the sides take turns.
"""

import argparse
import os
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from multiprocessing import get_context
from statistics import median
from typing import Any

from peak_memory import peak_gigabytes
from redaction_scores import Scores, Spans

from bartner_hf import Document
from bartner_hf.corpora import read_documents

ROUNDS = 5

Side = Callable[[Sequence[str]], list[Spans]]
_side: Any = None  # each side lives in a process of its own, so that its peak memory is its own


def ours(model: str, threshold: float | None) -> Side:
    from bartner_hf.integrations.redaction.redactor import Redactor

    step = Redactor(model, device="cpu", threshold=threshold).step
    return lambda texts: [[(each.start, each.end) for each in found] for found in step.find(texts)]


def presidio(*, organisations: bool = False) -> Side:
    """By default it leaves organisations, such as hospitals."""
    os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""  # or its rule for e-mail would fetch a list
    import en_core_web_lg  # noqa: F401  # or Presidio would try to download it
    from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine

    engine: Any = AnalyzerEngine()
    if organisations:
        engine.nlp_engine.ner_model_configuration.labels_to_ignore.remove("ORGANIZATION")
        engine = AnalyzerEngine(nlp_engine=engine.nlp_engine)
    analyse = partial(BatchAnalyzerEngine(engine).analyze_iterator, language="en", batch_size=32)
    return lambda texts: [[(each.start, each.end) for each in found] for found in analyse(texts)]


def set_up(make: Callable[[], Side]) -> None:
    global _side
    _side = make()
    _side(["Anna Berg lives in Oslo. Write to anna@mail.example."])


def take_turn(texts: list[str]) -> tuple[float, list[Spans], float]:
    """Seconds, what is removed, and the peak memory so far in GB."""
    started = time.perf_counter()
    found = _side(texts)
    return time.perf_counter() - started, found, peak_gigabytes()


def compare(pools: dict[str, ProcessPoolExecutor], name: str, gold: list[Document], options: Any) -> None:
    rounds = list(filter(None, (gold[first::ROUNDS] for first in range(ROUNDS))))
    turns: dict[str, list[Any]] = {side: [] for side in pools}
    for documents in rounds:
        for side, pool in pools.items():
            turns[side].append(pool.submit(take_turn, [each.text for each in documents]).result())
    words = [sum(len(each.text.split()) for each in documents) for documents in rounds]
    for side, own in turns.items():
        seconds, found, peaks = zip(*own, strict=True)
        scores = Scores(options.labels)
        for document, spans in zip(sum(rounds, []), sum(found, []), strict=True):
            scores.add(document, spans)
        speed = median(count / each for count, each in zip(words, seconds, strict=True))
        cells = (name, side, f"{scores.identifiers:,}", f"{scores.hidden:.1f}", f"{scores.kept:.1f}", f"{speed:,.0f}")
        print("|", " | ".join(cells), f"| {max(peaks):.2f} |", flush=True)
        for mistake in scores.mistakes if options.mistakes else ():
            print(mistake)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--model", default="general-auto")
    parser.add_argument("--threshold", type=float)
    parser.add_argument("--labels", type=lambda names: names.split(","), help="those that are identifiers")
    parser.add_argument("--limit", type=int, help="a seeded sample of this many documents of each corpus")
    parser.add_argument("--only", nargs="+", help="the names of the sides to run")
    parser.add_argument("--mistakes", action="store_true", help="print what is missed, and what is removed in vain")
    options = parser.parse_args()
    sides: dict[str, Any] = {"bartner": partial(ours, options.model, options.threshold), "Presidio": presidio}
    sides["Presidio+ORG"] = partial(presidio, organisations=True)
    with ExitStack() as stack:
        pools = {}
        for side in options.only or sides:
            pools[side] = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
            pools[side].submit(set_up, sides[side]).result()
        print("| corpus | side | identifiers | hidden, % | kept, % | words a second | peak memory, GB |")
        print("|---" * 7 + "|")
        for name in options.corpora:
            gold = read_documents(name)
            random.Random(0).shuffle(gold)
            compare(pools, name, gold[: options.limit], options)


if __name__ == "__main__":
    main()
