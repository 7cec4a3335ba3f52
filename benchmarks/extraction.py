"""Scores `bartner extract` on receipts, contracts and e-mails, before and after 30 corrected rows, beside a peer.

    python benchmarks/extraction.py CORPORA [--model M] [--sets receipts,contracts,e-mails] [--documents N] [--peer]

The corrected rows are drawn from the part `tune`, once for each seed.
All scores are on the part `report`.
"""

import argparse
import json
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from extraction_sets import FIELDS, Cells, cells_right, f1, load

from bartner_hf import Document
from bartner_hf.files.file import Place
from bartner_hf.inference.extraction import Extraction
from bartner_hf.steps.fields.step import Fields, Wanted, answers_in
from bartner_hf.training.corrected_table import TableRow
from bartner_hf.training.corrections import learn_fields

CORRECTED_ROWS = 30

Labelled = Sequence[tuple[Document, Cells]]


def score(name: str, rows: Sequence[dict[str, list[dict]]], gold: Labelled) -> dict[str, float]:
    """The receipts' answers are given as they are printed, and the others' as values."""
    key = "text" if name == "receipts" else "value"
    answers = [
        {field: [each.get(key) or each["text"] for each in found] for field, found in row.items()} for row in rows
    ]
    return (cells_right if name == "e-mails" else f1)(answers, [cells for _, cells in gold])


def measure(name: str, step: Extraction, report: Labelled, tune: Labelled, seeds: Sequence[int]) -> dict[str, object]:
    tagged = step.tagger([document for document, _ in report])

    def scored(fields: Fields) -> dict[str, float]:
        return score(name, [answers_in(each, fields.wanted)[0] for each in fields(tagged)], report)

    results: dict[str, object] = {"no training": scored(step.fields)}
    draws = {seed: random.Random(seed).sample(tune, CORRECTED_ROWS) for seed in seeds}
    drawn = {each.id: each for chosen in draws.values() for each, _ in chosen}
    drawn = dict(zip(drawn, step.tagger(list(drawn.values())), strict=True))
    for seed, chosen in draws.items():
        rows = [[TableRow(Place(name), each.id, {k: "; ".join(v) for k, v in cells.items()})] for each, cells in chosen]
        learned, *_ = learn_fields(step.fields, [drawn[each.id] for each, _ in chosen], rows)
        results[f"corrected, seed {seed}"] = scored(replace(step.fields, learned=learned))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with records/sroie and records/nda")
    parser.add_argument("--model", default="general-auto")
    parser.add_argument("--sets", default=",".join(FIELDS))
    parser.add_argument("--documents", type=int, help="score only the first so many of each set")
    parser.add_argument("--seeds", type=int, default=3, help="how many times to draw the corrected rows")
    parser.add_argument("--peer", action="store_true", help="score the peer, and not ours")
    arguments = parser.parse_args()
    for name in arguments.sets.split(","):
        wanted, report = Wanted.of(FIELDS[name]), load(name, "report", arguments.corpora)[: arguments.documents]
        if arguments.peer:
            from extraction_peer import Peer

            peer = Peer()
            rows = [{field.name: peer.answer(field, each.text) for field in wanted.fields} for each, _ in report]
            results: dict[str, object] = {"peer": score(name, rows, report)}
        else:
            tune, seeds = load(name, "tune", arguments.corpora), range(1, arguments.seeds + 1)
            results = measure(name, Extraction(arguments.model, wanted), report, tune, seeds)
        print(json.dumps({"set": name, "documents": len(report)} | results), flush=True)


if __name__ == "__main__":
    main()
