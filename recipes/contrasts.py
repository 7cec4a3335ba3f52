"""Turns the passages in `passages/contrasts/LANGUAGE/` into small corpora, each completely marked for its own names.

`mail-1.txt` and `mail-2.txt` are the corpus `mail`. It comes in several copies, each with fresh values in its slots and
one wording of each name from `names.yml`, because within a corpus two wordings of one name would be learned as rivals.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import yaml
from passages import Mention, Spans, read_passages, unmark
from slots import Slots

from bartner_hf.model.entities import Document, Entity, Relation, normalize_spans, sort_entities

FOLDER = Path(__file__).parent / "passages"
KINDS = ("labels", "attributes", "relations")
COPIES = 8

Wordings = dict[str, dict[str, str]]  # for each of KINDS, a name's wording


class Passage(NamedTuple):
    path: Path
    line: int
    marked: str
    is_dev: bool = False

    @property
    def language(self) -> str:
        return self.path.parent.name

    @property
    def corpus(self) -> str:
        return self.path.stem.partition("-")[0]


@cache
def _settings(name: str = "names") -> dict[str, Any]:
    settings: dict[str, Any] = yaml.load((FOLDER / f"{name}.yml").read_text(encoding="utf-8"), yaml.BaseLoader)
    return settings


def wordings(copy: int, source: str = "names") -> Wordings:
    """A name that a translation lacks stays English."""

    def chosen(listed: str) -> str:
        return (own := listed.split(", "))[copy % len(own)]

    return {
        kind: {name: chosen(listed) for name, listed in (_settings()[kind] | _settings(source)[kind]).items()}
        for kind in KINDS
    }


def variant(passage: Passage, seed: int, words: Wordings) -> Document:
    name = f"{passage.language}-{passage.path.stem}-{passage.line}-{seed}"
    try:
        text, mentions = unmark(Slots(passage.language, name).fill(passage.marked))
        entities = sort_entities(_entities(text, mentions, passage.corpus, words))
    except (ValueError, KeyError) as error:
        raise SystemExit(f"{passage.path}:{passage.line}: {error!r}") from None
    if Random(name).random() < float(_settings()["capitals"].get(passage.corpus, 0)):
        text = "".join(each.upper() if len(each.upper()) == 1 else each for each in text)
    return Document(name, text, entities, document=name)


def _entities(text: str, mentions: Mapping[Spans, Mention], corpus: str, words: Wordings) -> Iterator[Entity]:
    addresses = [spans[0] for spans, mention in mentions.items() if "addr" in mention.labels]
    for ((start, end), *_), mention in mentions.items():
        if "street" in mention.labels and not any(first <= start and end <= last for first, last in addresses):
            mention.labels.add("addr")
    bare = {
        spans: [Entity(words["labels"][label], normalize_spans(text, spans)) for label in _labels(each.labels, corpus)]
        for spans, each in mentions.items()
    }
    for spans, mention in mentions.items():
        attributes = {words["attributes"][name]: True for name in sorted(mention.attributes)}
        relations = tuple(
            Relation(words["relations"][name or min(mentions[to].labels)], other)
            for name, to in sorted(mention.relations)
            for other in bare[to]
        )
        for each in bare[spans]:
            yield Entity(each.label, each.spans, attributes=attributes or None, relations=relations or None)


def _labels(marked: Iterable[str], corpus: str) -> list[str]:
    settings, labels = _settings(), set(marked)
    if unknown := labels - settings["labels"].keys():
        raise ValueError(f"names.yml lacks the label {min(unknown)}")
    for wide, narrow in settings["wider"].items():
        if labels & set(narrow.split()):
            labels.add(wide)
    if corpus in settings["only"]:
        labels &= set(settings["only"][corpus].split())
    return sorted(labels - set(settings["without"].get(corpus, "").split()))


def corpora(*, english: bool) -> Iterator[tuple[str, list[Document]]]:
    """English's corpora, or the other languages': pooled under English names, and apart under their own."""
    groups: dict[tuple[str, str], list[Passage]] = defaultdict(list)
    for path in sorted(FOLDER.glob("contrasts/*/*.txt")):
        for number, (line, marked) in enumerate(read_passages(path), start=1):
            each = Passage(path, line, marked, is_dev=number % 10 == 7)
            if english and each.language == "en":
                groups[each.corpus, "names"].append(each)
            elif not english and each.language != "en":
                groups[f"world-{each.corpus}", "names"].append(each)
                groups[f"{each.language}-{each.corpus}", f"translations/{each.language}"].append(each)
    for (name, source), passages in groups.items():
        copies, each_has = (COPIES, 1) if source == "names" else (2, 3)
        for copy in range(copies):
            first = copy * each_has + (0 if source == "names" else COPIES)
            words, seeds = wordings(copy, source), range(first, first + each_has)
            yield f"{name}-{copy}", [variant(one, seed, words) for seed in seeds for one in passages if not one.is_dev]
        words = wordings(0, source)
        yield f"dev/{name}", [variant(one, seed, words) for seed in range(3) for one in passages if one.is_dev]


if __name__ == "__main__":
    for english in (True, False):
        print(sum(len(documents) for _, documents in corpora(english=english)), "records")
