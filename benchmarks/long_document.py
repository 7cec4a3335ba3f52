"""Time and peak memory of the pipeline on one document of a million words, against one of 100,000.

    python benchmarks/long_document.py conll2003/eng.testb

A document is the corpus's sentences, repeated as needed. Each is tagged in a new process, the short one both before and
after the long one.
"""

import argparse
import re
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context

from peak_memory import convert_elsewhere, peak_gigabytes

from bartner_hf import load_pipeline
from bartner_hf.corpora import read_documents


def measure(options: argparse.Namespace, words: int) -> tuple[int, float, float]:
    corpus = "".join(f"{each.text}\n\n" for each in read_documents(options.corpus))
    text = "".join(islice(cycle(re.findall(r"\S+\s+", corpus)), words))
    ner = load_pipeline(options.model, quantize=options.quantize)
    ner(text[:1000])
    started = time.perf_counter()
    entities = ner(text)
    return len(entities), time.perf_counter() - started, peak_gigabytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--model", default="conll03")
    parser.add_argument("--quantize", default="auto")
    parser.add_argument("--words", type=int, default=1_000_000, help="of the long document; the short has a tenth")
    options = parser.parse_args()
    print("| words | entities | seconds | peak memory, GB |\n|---|---|---|---|")
    times = []
    convert_elsewhere(options.model, f"--quantize={options.quantize}")
    for words in (options.words // 10, options.words, options.words // 10):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            entities, seconds, peak = pool.submit(measure, options, words).result()
        print(f"| {words:,} | {entities:,} | {seconds:.1f} | {peak:.2f} |", flush=True)
        times.append(seconds)
    print(f"\nThe long document took {2 * times[1] / (times[0] + times[2]):.1f} times as long as the short one's mean.")


if __name__ == "__main__":
    main()
