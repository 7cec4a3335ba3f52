"""What a vocabulary of a million names costs, beside one of 100,000.

    python benchmarks/linking_size.py medic.csv.gz

Each name joins the start of one real name to the end of another, and every second gets a made-up word, so common words
stay common and rare ones grow with the size. Mentions are such names with a letter left out, none twice, so that each
takes the slow path. The two sizes answer in turn. An index that is already in the cache is not built again.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from peak_memory import peak_gigabytes

from bartner_hf import Document, Entity, Vocabulary
from bartner_hf.files.file import File
from bartner_hf.steps.links.entries import read_entries

SIZES = (100_000, 1_000_000)


def made_up(real: Sequence[list[str]]) -> Iterator[str]:
    draw = random.Random(0)
    while True:
        syllables = (draw.choice("bdfgklmnprstvz") + draw.choice("aeiou") for _ in range(draw.randint(2, 4)))
        rare = ["".join(syllables)] * draw.randint(0, 1)
        yield " ".join([*draw.choice(real)[:2], *rare, draw.choice(real)[-1]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vocabulary", type=Path)
    parser.add_argument("--mentions", type=int, default=200)
    options = parser.parse_args()
    real = [name.split() for _, name in read_entries(File(str(options.vocabulary), options.vocabulary))]
    vocabularies, seconds = {}, dict.fromkeys(SIZES, 0.0)
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "names.txt")).write_text("\n".join(islice(made_up(real), size)), encoding="utf-8")
            started = time.process_time()
            vocabularies[size] = Vocabulary(path)
        peak = peak_gigabytes()
        print(f"{size:,} names: ready after {time.process_time() - started:.1f} s of CPU, with a peak of {peak:.2f} GB")
    for name in islice(made_up(real), options.mentions):
        mention = name[:3] + name[4:]
        document = Document("", mention, (Entity("thing", ((0, len(mention)),)),))
        for size, vocabulary in vocabularies.items():
            started = time.process_time()
            vocabulary([document])
            seconds[size] += time.process_time() - started
    small, large = (1000 * each / options.mentions for each in seconds.values())
    print(f"a mention: {small:.1f} ms and {large:.1f} ms of CPU, a ratio of {large / small:.2f}")


if __name__ == "__main__":
    main()
