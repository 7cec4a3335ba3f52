"""How much personal data `bartner redact` removes, by label, and how much else.

    python benchmarks/redaction.py benchmarks/personal/test.jsonl
    python benchmarks/redaction.py conll2003/eng.testb --labels PER,LOC --limit 1000

An entity is removed if none of its letters and digits is left, under whatever placeholder.
"""

import argparse
import random
import re
from collections import Counter

from bartner_hf.corpora import read_documents
from bartner_hf.integrations.redaction.redactor import Redactor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--model", default="general")
    parser.add_argument("--labels", help="the corpus's labels that count; by default all")
    parser.add_argument("--limit", type=int, help="a seeded sample of this many documents")
    parser.add_argument("--threshold", type=float)
    parser.add_argument("--mistakes", action="store_true", help="print what is missed, and what else is removed")
    options = parser.parse_args()
    gold = read_documents(options.corpus)
    gold = random.Random(0).sample(gold, options.limit) if options.limit else gold
    total, removed = Counter[str](), Counter[str]()
    for document, copy in zip(gold, Redactor(options.model, threshold=options.threshold)(gold), strict=True):
        edges = [0, *(edge for each in copy.entities for edge in (each.start, each.end)), len(copy.text)]
        left = (re.escape(copy.text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True))
        gone = {at for span in re.fullmatch("(.+?)".join(left), document.text, re.S).regs[1:] for at in range(*span)}
        marked = {position for each in document.entities for position in range(each.start, each.end)}
        others = [word.span() for word in re.finditer(r"\w+", document.text) if word.start() not in marked]
        units = [(each.label, each.start, each.end) for each in document.entities]
        units = [unit for unit in units if not options.labels or unit[0] in options.labels.split(",")]
        for label, start, end in [*units, *(("words in no entity", *span) for span in others)]:
            is_removed = all(each in gone for each in range(start, end) if document.text[each].isalnum())
            total[label] += 1
            removed[label] += is_removed
            if options.mistakes and is_removed == (start not in marked):
                print(f"{label}: {document.text[start:end]!r}")
    print("| label | in the texts | removed, % |\n|---|---|---|")
    for label in sorted(total):
        print(f"| {label} | {total[label]:,} | {100 * removed[label] / total[label]:.1f} |")


if __name__ == "__main__":
    main()
