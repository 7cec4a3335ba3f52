"""Gathers the corpora of the `general` starter in one folder, with labels as a user would write them.

    python recipes/general_corpus.py data/ --output corpora/

`data/` has the public corpora that the starter's card lists, under their own label names. In the project's format:
`mixed/NAME.jsonl.gz`, `relations/redocred.jsonl.gz`, `privacy/{tab,meddocan}/train.jsonl.gz` and, for `--multilingual`,
`uner/LANGUAGE/train.jsonl.gz`. As brat, with a folder `train` inside: `{chia,tac_adr,maccrobat}/brat.tar.gz`.
A tenth of the passages in `passages/contrasts/` is kept out, in `corpora/dev/`.
"""

import argparse
import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import contrasts
import yaml
from passages import read_passages, unmark

from bartner_hf.corpora import read_documents, write_documents
from bartner_hf.model.entities import Document, Entity, Relation, changed_entities, normalize_spans, sort_entities

HERE = Path(__file__).parent
WORDINGS = yaml.safe_load((HERE / "passages/wordings.yml").read_text(encoding="utf-8"))
MIXED = "fewnerd_a fewnerd_b multiconer2 wfb snips hwu64 presidio btc bionlp13cg bc5cdr"
MOST_RECORDS = 6000


def passages() -> Iterator[Document]:
    for path in sorted(HERE.glob("passages/*.txt")):
        for number, (_, marked) in enumerate(read_passages(path), start=1):
            text, mentions = unmark(marked)
            entities = (
                Entity(label.lower(), normalize_spans(text, spans))
                for spans, mention in mentions.items()
                for label in mention.labels
            )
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

    def renamed(entity: Entity) -> Iterator[Entity]:
        relations = tuple(
            Relation(each.label, Entity(name, each.to.spans))
            for each in entity.relations or ()
            for name in names(each.to.label)
        )
        for name in names(entity.label):
            yield Entity(name, entity.spans, attributes=entity.attributes, relations=relations or None)

    return [
        replace(each, entities=sort_entities(new for one in each.entities for new in renamed(one)))
        for each in documents
    ]


def with_plain_names(document: Document, names: dict[str, str]) -> Document:
    """Keeps the attributes and relations that `names` lists, as `wordings.yml` describes, under their names there."""
    attributes: dict[Entity, dict[str, bool]] = defaultdict(dict)
    relations = defaultdict(list)
    for entity in document.entities:
        for key, value in (entity.attributes or {}).items():
            if name := names.get(f"{key}={value}"):
                attributes[entity][name] = True
        for each in entity.relations or ():
            if name := names.get(f"{each.label}=any"):
                attributes[entity][name] = True
            elif name := names.get(f"{entity.label} {each.label}"):
                relations[each.to].append(Relation(name, entity.bare()))
            elif name := names.get(each.label):
                relations[entity].append(Relation(name, each.to))
    entities = (
        Entity(each.label, each.spans, attributes=attributes.get(each), relations=tuple(relations[each]))
        for each in document.entities
    )
    return replace(document, entities=tuple(entities))


def as_users_mean(document: Document) -> Document:
    """TAB's names include a title and its dates include durations. MEDDOCAN's places include postcodes."""

    def changed(entity: Entity) -> Entity:
        words = entity.text_in(document.text)
        if entity.label == "PERSON" and (title := re.match(r"(Mrs?|Ms|Miss|Dr|Sir|Judge)\.? +(?=\w)", words)):
            return Entity(entity.label, ((entity.start + title.end(), entity.end),))
        if entity.label == "DATETIME" and re.search(r"\b(year|month|week|day|hour)s?\b", words):
            return Entity("duration", entity.spans)
        return Entity("postcode", entity.spans) if entity.label == "TERRITORIO" and words.isdigit() else entity

    return replace(document, entities=changed_entities(document.entities, changed))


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


def brat_train(archive: Path) -> list[Document]:
    with TemporaryDirectory() as folder, tarfile.open(archive) as tar:
        tar.extractall(folder, [each for each in tar if each.name.startswith("train")], filter="data")
        return list(read_documents(Path(folder, "train")))


def english(data: Path) -> Iterator[tuple[str, list[Document]]]:
    yield from contrasts.corpora(english=True)
    yield "passages", (written := list(passages()))
    yield "passages-wider", with_wider_labels(written)
    for name in MIXED.split():
        documents = relabelled(read_documents(data / f"mixed/{name}.jsonl.gz"), WORDINGS[name])
        yield from by_intent(documents).items() if name == "snips" else [(name, sample(documents))]
    redocred = read_documents(data / "relations/redocred.jsonl.gz")
    as_named = {
        each.label: each.label for one in redocred for entity in one.entities for each in entity.relations or ()
    }
    for name, documents, names in [
        ("chia", brat_train(data / "chia/brat.tar.gz"), {}),
        ("tac", brat_train(data / "tac_adr/brat.tar.gz"), {}),
        ("maccrobat", brat_train(data / "maccrobat/brat.tar.gz"), {}),
        ("redocred-nouns", redocred[::2], as_named),
        ("redocred-verbs", redocred[1::2], as_named),
        ("tab", list(map(as_users_mean, read_documents(data / "privacy/tab/train.jsonl.gz"))), {}),
        ("meddocan", list(map(as_users_mean, read_documents(data / "privacy/meddocan/train.jsonl.gz"))), {}),
    ]:
        plain = names | WORDINGS["attributes and relations"].get(name, {})
        yield name, relabelled([with_plain_names(each, plain) for each in documents], WORDINGS[name.partition("-")[0]])


def other_languages(data: Path) -> Iterator[tuple[str, list[Document]]]:
    yield from contrasts.corpora(english=False)
    for path in sorted(data.glob("mixed/multiconer2_*.jsonl.gz")):
        yield path.name.partition(".")[0], relabelled(read_documents(path), WORDINGS["multiconer2"])
    for path in sorted(data.glob("uner/*/train.jsonl.gz")):
        yield f"uner_{path.parent.name}", sample(relabelled(read_documents(path), WORDINGS["uner"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--multilingual", action="store_true", help="add the corpora of other languages")
    options = parser.parse_args()
    (options.output / "dev").mkdir(parents=True, exist_ok=True)
    for name, documents in chain(english(options.data), other_languages(options.data) if options.multilingual else ()):
        if documents:
            write_documents(documents, options.output / f"{name}.jsonl")
            entities = [entity for each in documents for entity in each.entities]
            print(
                f"{name}: {len(documents)} records, {sum(len(each.text.split()) for each in documents)} words,",
                f"{len({each.label for each in entities})} labels,",
                f"{len({key for each in entities for key in each.attributes or ()})} attributes,",
                f"{len({one.label for each in entities for one in each.relations or ()})} relations",
            )


if __name__ == "__main__":
    main()
