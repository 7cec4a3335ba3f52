"""What plain rules get on MACCROBAT's gold entities, to hold a model's attributes and relations against.

    python benchmarks/plain_rules.py maccrobat/brat.tar.gz --split test

- POLARITY=NEG: a cue word such as "no" stands at most `--reach` words before the entity, in its sentence.
- MODIFY: the entity modifies the nearest one in its sentence. The train split says which labels mostly modify another,
  and which labels they modify.
"""

import argparse
import warnings
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bartner_hf import Document, Entity
from bartner_hf.corpora import read_splits
from bartner_hf.evaluation import score_documents
from bartner_hf.evaluation.sentences import sentences_of
from bartner_hf.model.entities import Relation

CUES = {"no", "not", "without", "denied", "denies", "neither", "nor", "never", "absence", "negative", "free"}
RARE = 0.02  # of a label's relations: a target that is rarer is not tried


def targets_of(train: Sequence[Document]) -> dict[str, set[str]]:
    """For each label whose entities mostly modify another, the labels that they modify."""
    entities, targets = Counter[str](), defaultdict(Counter[str])
    for entity in (entity for document in train for entity in document.entities):
        entities[entity.label] += 1
        targets[entity.label].update(each.to.label for each in entity.relations or () if each.label == "MODIFY")
    return {
        label: {target for target, count in own.items() if count >= RARE * own.total()}
        for label, own in targets.items()
        if 2 * own.total() >= entities[label]
    }


def by_rules(document: Document, targets: dict[str, set[str]], reach: int) -> Document:
    words, sentences = sentences_of(document, by_line=True)
    starts, firsts = [start for start, _ in words], [first for first, _ in sentences]

    def sentence_of(entity: Entity) -> int:
        """Its first word."""
        return firsts[bisect_right(firsts, bisect_right(starts, entity.start) - 1) - 1]

    def answered(entity: Entity) -> Entity:
        word, first = bisect_left(starts, entity.start), sentence_of(entity)
        before = {document.text[slice(*span)].lower() for span in words[max(first, word - reach) : word]}
        rivals = [
            other
            for other in document.entities
            if other != entity and other.label in targets.get(entity.label, ()) and sentence_of(other) == first
        ]
        nearest = min(rivals, key=lambda other: max(other.start - entity.end, entity.start - other.end), default=None)
        relations = (Relation("MODIFY", nearest.bare()),) if nearest else ()
        return replace(entity.bare(), attributes={"POLARITY": "NEG"} if before & CUES else {}, relations=relations)

    return replace(document, entities=tuple(map(answered, document.entities)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--reach", type=int, default=5, help="the default was chosen on dev")
    options = parser.parse_args()
    with warnings.catch_warnings(action="ignore"):
        splits = read_splits(options.corpus)
    gold, targets = splits[options.split], targets_of(splits["train"])
    report = score_documents(gold, [by_rules(each, targets, options.reach) for each in gold], resamples=0)
    for kind, name in (("attributes", "POLARITY=NEG"), ("relations", "MODIFY")):
        scores = report[kind]["per_label"][name]
        print(f"{name}:", *(f"{key} {scores[key]:.2%}" for key in ("precision", "recall", "f1")))


if __name__ == "__main__":
    main()
