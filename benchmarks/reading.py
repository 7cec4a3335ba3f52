"""Time and peak memory of reading a corpus file, and ten copies of it in one file.

    python benchmarks/reading.py conll2003/eng.train

The file is in columns, an inline format or JSON Lines. Each measurement runs in a fresh process, and memory is the
growth of its peak resident size beyond the imports.
"""

import argparse
import resource
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from bartner_hf.corpora import iter_documents, read_documents


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def measure(path: Path, keep: bool) -> tuple[int, float, float]:
    warnings.simplefilter("ignore")
    before, start = peak_megabytes(), time.perf_counter()
    count = len(read_documents(path)) if keep else sum(1 for _ in iter_documents(path))
    return count, time.perf_counter() - start, peak_megabytes() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    print("| copies | MB | records | function | seconds | peak MB |\n|---|---|---|---|---|---|")
    for copies in (1, 10):
        with tempfile.NamedTemporaryFile() as file:
            for _ in range(copies):
                file.write(corpus.read_bytes() + b"\n\n")
            file.flush()
            for keep, name in ((False, "iter_documents"), (True, "read_documents")):
                with ProcessPoolExecutor(1, mp_context=get_context("fork")) as pool:
                    count, seconds, peak = pool.submit(measure, Path(file.name), keep).result()
                print(f"| {copies} | {file.tell() / 1e6:.1f} | {count:,} | `{name}` | {seconds:.2f} | {peak:.0f} |")


if __name__ == "__main__":
    main()
