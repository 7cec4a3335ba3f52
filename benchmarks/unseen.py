"""How an open model does on domains that it was not trained on, given only the labels' names.

    python benchmarks/unseen.py unseen/ --split dev --thresholds 0.2,0.3,0.4
    python benchmarks/unseen.py unseen/ --split test --cadec cadec/test.json --output predictions/

`unseen/` has a folder of splits for each domain. Scores are strict F1 with no overlaps, but for CADEC's.
The calibration error is the gap between the entities' mean score and the share that is right, over ten equal bins.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from bartner_hf import Document, load_pipeline
from bartner_hf.corpora import read_documents
from bartner_hf.evaluation import score_documents
from bartner_hf.evaluation.predictions import prediction_rows
from bartner_hf.model.tagging import with_entities

SPELLED_OUT = {
    "misc": "miscellaneous",
    "programlang": "programming language",
    "musicalartist": "musical artist",
    "musicgenre": "music genre",
    "musicalinstrument": "musical instrument",
    "politicalparty": "political party",
    "RATINGS_AVERAGE": "average rating",
    "ADR": "adverse drug reaction",
}


def calibration_error(gold: Sequence[Document], found: Sequence[Document]) -> float:
    gaps = defaultdict(list)
    for wanted, document in zip(gold, found, strict=True):
        for entity in document.entities:
            gaps[min(int(10 * entity.score), 9)].append(entity.score - (entity in wanted.entities))
    return sum(abs(sum(own)) for own in gaps.values()) / max(1, sum(map(len, gaps.values())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("unseen", type=Path)
    parser.add_argument("--model", default="general")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--domains", default="ai,music,politics,movie")
    parser.add_argument("--cadec", type=Path, metavar="FILE")
    parser.add_argument("--thresholds", help="by default the model's own")
    parser.add_argument("--output", type=Path, metavar="DIR", help="for the first threshold's predictions and scores")
    options = parser.parse_args()
    ner = load_pipeline(options.model)
    thresholds = list(map(float, options.thresholds.split(","))) if options.thresholds else [ner.threshold]
    paths = {name: options.unseen / name / f"{options.split}.jsonl.gz" for name in options.domains.split(",")}
    reports = {}
    for name, path in (paths | ({"cadec": options.cadec} if options.cadec else {})).items():
        gold = read_documents(path)
        labels = {entity.label: SPELLED_OUT.get(entity.label) for each in gold for entity in each.entities}
        # Selection goes from the highest score down, so a higher threshold only takes entities away.
        found = ner.tag(gold, ner.options.but(labels=labels, nested=name == "cadec", threshold=min(thresholds)))
        kept = [[with_entities(each, each.entities, least) for each in found] for least in thresholds]
        reports[name] = [score_documents(gold, each) for each in kept]
        error = reports[name][0]["calibration_error"] = calibration_error(gold, kept[0])
        print(f"{name}:", *(f"{each['f1']:.2%}" for each in reports[name]), f"calibration error {error:.3f}")
        if options.output:
            options.output.mkdir(parents=True, exist_ok=True)
            rows = "".join(json.dumps(row) + "\n" for row in prediction_rows(kept[0]))
            (options.output / f"{name}_{options.split}_predictions.jsonl").write_text(rows, encoding="utf-8")
    means = [fmean(reports[name][column]["f1"] for name in paths) for column in range(len(thresholds))]
    print("mean of the domains:", *(f"{each:.2%}" for each in means))
    if options.cadec:
        print("cadec, discontinuous:", *(f"{each['shapes']['discontinuous']['f1']:.2%}" for each in reports["cadec"]))
    if options.output:
        metrics = {"split": options.split, "f1": means[0], "domains": {name: own[0] for name, own in reports.items()}}
        (options.output / "metrics.json").write_text(json.dumps(metrics, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
