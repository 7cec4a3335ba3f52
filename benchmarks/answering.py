"""The time of tagging with five attributes and two relations, over the time without. Each text is tagged both ways.

python benchmarks/answering.py maccrobat/dev
"""

import argparse
import time
from statistics import median

from bartner_hf import load_pipeline
from bartner_hf.corpora import read_documents

_LABELS = ["disease", "symptom", "drug", "dose", "medical procedure", "body part"]
_ASKED = {
    "attributes": ["negated", "uncertain", "historical", "hypothetical", "family"],
    "relations": ["treats", "is located in"],  # between any two labels, which makes the most pairs
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", help="clinical texts")
    parser.add_argument("--model", default="general", help="an open model")
    parser.add_argument("--texts", type=int, default=10)
    options = parser.parse_args()
    ner = load_pipeline(options.model, labels=_LABELS)
    texts = [each.text for each in read_documents(options.corpus)[: options.texts]]
    ner(texts[0], **_ASKED)  # reads the names
    ratios, entities = [], 0
    for text in texts:
        started = time.perf_counter()
        entities += len(ner(text, attributes=[], relations=[]))
        between = time.perf_counter()
        ner(text, **_ASKED)
        ratios.append((time.perf_counter() - between) / (between - started))
    print("| texts | entities | time with, over time without |\n|---|---|---|")
    print(f"| {len(texts)} | {entities} | {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) |")


if __name__ == "__main__":
    main()
