"""Gathers the corpora of the `general` starter in one folder, with labels as a user would write them.

    python recipes/general_corpus.py mixed/ --chia chia/train --tac tac_adr/train --output corpora/

`mixed/` has public corpora in the project's format under their own label names; the starter's card lists them.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import yaml
from passages import read_passages

from bartner_hf import Document, Entity
from bartner_hf.corpora import read_documents, write_documents
from bartner_hf.model.entities import normalize_spans, sort_entities

HERE = Path(__file__).parent
PUBLIC = "fewnerd_a fewnerd_b multiconer2 wfb snips hwu64 presidio btc maccrobat bionlp13cg bc5cdr"
MOST_RECORDS = 6000


def passages() -> Iterator[Document]:
    for path in sorted(HERE.glob("passages/*.txt")):
        for number, (text, mentions) in enumerate(read_passages(path), start=1):
            entities = {Entity(label.lower(), normalize_spans(text, spans)) for label, spans in mentions}
            yield Document(name := f"{path.stem}-{number}", text, sort_entities(entities), document=name)


def with_wider_labels(documents: Sequence[Document]) -> list[Document]:
    endings = yaml.safe_load((HERE / "passages/wider.yml").read_text(encoding="utf-8"))
    patterns = {wide: "|".join(words.split()).replace("_", " ").replace("*", r"\w*") for wide, words in endings.items()}
    labels = {entity.label for each in documents for entity in each.entities}
    wordings: dict[str, str | None] = {
        label: ";".join([label, *(wide for wide, own in patterns.items() if re.search(rf"(^| )({own})$", label))])
        for label in labels
    }
    return relabelled(documents, wordings)


def relabelled(documents: Sequence[Document], wordings: dict[str, str | None]) -> list[Document]:
    """A label that `wordings` lacks is spelled out: `Lab_value` as "lab value"."""

    def names(label: str) -> list[str]:
        spelled = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label.rpartition("/")[2]).lower()
        return [name.strip() for name in (wordings.get(label, spelled) or "").split(";") if name]

    return [
        replace(each, entities=sort_entities({Entity(n, one.spans) for one in each.entities for n in names(one.label)}))
        for each in documents
    ]


def sample(documents: Sequence[Document]) -> list[Document]:
    """Records with rare labels are the likelier to stay."""
    counts, random = Counter(entity.label for each in documents for entity in each.entities), Random(0)
    least = 0.5 / max(counts.values())
    weights = [sum(1 / counts[label] for label in {one.label for one in each.entities}) + least for each in documents]
    waits = [random.expovariate(round(weight, 12)) for weight in weights]
    return [documents[row] for row in sorted(sorted(range(len(waits)), key=waits.__getitem__)[:MOST_RECORDS])]


def by_intent(documents: Sequence[Document]) -> dict[str, list[Document]]:
    """Each of Snips's kinds of request has labels of its own."""
    groups = defaultdict(list)
    for each in documents:
        groups[f"snips-{each.extra['intent']}"].append(each)
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mixed", type=Path)
    parser.add_argument("--chia", type=Path, required=True)
    parser.add_argument("--tac", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    options = parser.parse_args()
    wordings = yaml.safe_load((HERE / "passages/wordings.yml").read_text(encoding="utf-8"))
    paths = {name: options.mixed / f"{name}.jsonl.gz" for name in PUBLIC.split()}
    corpora = {"passages": list(passages())}
    corpora["passages-wider"] = with_wider_labels(corpora["passages"])
    for name, path in (paths | {"chia": options.chia, "tac": options.tac}).items():
        documents = relabelled(read_documents(path), wordings[name])
        corpora |= by_intent(documents) if name == "snips" else {name: sample(documents)}
    options.output.mkdir(parents=True, exist_ok=True)
    for name, documents in corpora.items():
        write_documents(documents, options.output / f"{name}.jsonl")
        labels = {entity.label for each in documents for entity in each.entities}
        print(f"{name}: {len(documents)} records, {len(labels)} labels")


if __name__ == "__main__":
    main()
