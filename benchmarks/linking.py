"""How often given mentions get the right link, and how often one that has no entry gets a link all the same.

    python benchmarks/linking.py medic.csv.gz ncbi/dev.jsonl.gz --cut-offs 0,0.1,0.2,0.3,0.4,0.5
    python benchmarks/linking.py medic.csv.gz ncbi/test.jsonl.gz --synonyms ncbi/train.jsonl.gz
    python benchmarks/linking.py benchmarks/companies/vocabulary.csv benchmarks/companies/dev.jsonl

A null link counts as wrong where the gold has an id. For the second figure, the mentions are those whose gold is
null. If there are none, every second entry that the gold names is taken out of the vocabulary, and they are the
mentions of those.
"""

import argparse
import re
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from bartner_hf import Document, Entity, Vocabulary
from bartner_hf.corpora import read_documents
from bartner_hf.files.file import File
from bartner_hf.files.records import write_records
from bartner_hf.steps.links.entries import read_entries


def ids_of(id: str | None) -> set[str]:
    return set(re.split(r"[|+]", id)) if id else set()


def linked(entries: Sequence[tuple[str, str]], gold: Sequence[Document]) -> list[tuple[Entity, Entity]]:
    """Each gold entity, and the same with its best link however doubtful."""
    with tempfile.TemporaryDirectory() as folder:
        write_records(({"id": id, "name": name} for id, name in entries), path := Path(folder, "names.csv"), "csv")
        vocabulary = Vocabulary(path)
    vocabulary.least_score = 0
    found = vocabulary([replace(each, entities=tuple(entity.bare() for entity in each.entities)) for each in gold])
    return [pair for a, b in zip(gold, found, strict=True) for pair in zip(a.entities, b.entities, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vocabulary", type=Path)
    parser.add_argument("gold")
    parser.add_argument("--synonyms", metavar="CORPUS", help="add its mentions to the vocabulary")
    parser.add_argument("--cut-offs", default=str(Vocabulary.least_score))
    parser.add_argument("--whole-only", action="store_true", help="leave out the second figure")
    options = parser.parse_args()
    entries, gold = list(read_entries(File(str(options.vocabulary), options.vocabulary))), read_documents(options.gold)
    for document in read_documents(options.synonyms) if options.synonyms else ():
        entries += [(entity.link.id, entity.text_in(document.text)) for entity in document.entities]
    pairs = linked(entries, gold)
    absent = [found for wanted, found in pairs if not wanted.link.id]
    pairs = [(wanted, found) for wanted, found in pairs if wanted.link.id]
    if not absent and not options.whole_only:
        gone = set(sorted({id for wanted, _ in pairs for id in ids_of(wanted.link.id)})[::2])
        rest = [entry for entry in entries if not ids_of(entry[0]) & gone]
        absent = [found for wanted, found in linked(rest, gold) if ids_of(wanted.link.id) <= gone]
    for least in map(float, options.cut_offs.split(",")):
        given = [bool(ids_of(a.link.id) & ids_of(b.link.id)) for a, b in pairs if b.link.id and b.link.score >= least]
        print(f"cut-off {least}: of {len(pairs)} mentions, {sum(given) / len(pairs):.1%} right", end="")
        print(f" and {given.count(False) / len(pairs):.1%} wrong", end="; " if absent else "\n")
        if absent:
            still = fmean(bool(each.link.id) and each.link.score >= least for each in absent)
            print(f"of {len(absent)} with no entry, {still:.1%} linked")


if __name__ == "__main__":
    main()
