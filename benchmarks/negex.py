"""Attributes of given entities on the NegEx and ConText kit (Chapman et al.), beside medspaCy's ConText.

    python benchmarks/negex.py negex/dev.jsonl.gz --model general --context medspacy-env/bin/python

medspaCy needs an older spaCy than this package, so it gets an environment of its own:

    python -m venv medspacy-env && medspacy-env/bin/pip install medspacy "numpy<2"

It runs with its default rules and sentences. An entity that does not fit its tokens is widened to them.
"""

import argparse
import json
import subprocess
from collections.abc import Sequence
from dataclasses import replace

from bartner_hf import Document, load_pipeline
from bartner_hf.corpora import read_documents
from bartner_hf.evaluation import score_documents

ATTRIBUTES = ["negated", "historical", "hypothetical"]
CONTEXT = """
import json, sys
import medspacy
nlp = medspacy.load()
context = nlp.get_pipe("medspacy_context")
for line in sys.stdin:
    row = json.loads(line)
    doc = nlp(row["text"], disable=["medspacy_context"])
    for entity in row["entities"]:
        start, end = entity["spans"][0][0], entity["spans"][-1][1]
        doc.ents = [doc.char_span(start, end, entity["label"], alignment_mode="expand")]
        [span] = context(doc).ents
        entity["attributes"] = {name: getattr(span._, f"is_{name}") for name in sys.argv[1:]}
    print(json.dumps(row))
"""


def by_context(python: str, documents: Sequence[Document]) -> list[Document]:
    rows = "".join(json.dumps(document.to_row()) + "\n" for document in documents)
    done = subprocess.run([python, "-c", CONTEXT, *ATTRIBUTES], input=rows, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return [Document.from_row(json.loads(line)) for line in done.stdout.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kit", metavar="FILE")
    parser.add_argument("--model", default="general", help="none leaves the model out")
    parser.add_argument("--context", metavar="PYTHON", help="an interpreter that has medspaCy")
    options = parser.parse_args()
    gold = read_documents(options.kit)
    given = [replace(each, entities=tuple(entity.bare() for entity in each.entities)) for each in gold]
    sides = {"ConText": by_context(options.context, given)} if options.context else {}
    if options.model != "none":
        ner = load_pipeline(options.model)
        sides[options.model] = ner.tag(given, ner.options.but(given=True, attributes=ATTRIBUTES))
    for side, found in sides.items():
        scores = score_documents(gold, found, resamples=0)["attributes"]["per_label"]
        for name in ATTRIBUTES:
            print(f"{side}, {name}:", *(f"{key} {scores[name][key]:.2%}" for key in ("precision", "recall", "f1")))


if __name__ == "__main__":
    main()
