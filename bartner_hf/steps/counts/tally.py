"""Adds up things and relations, in memory that grows with the number of different ones and not with the documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from ...model.entities import Document
from .variants import Variant, groups_of, variants_in

Row = dict[str, Any]
Item = tuple[Variant, ...]  # a thing, or the two ends of a relation
Family = tuple[Any, ...]


class _Counts:
    """Which variants are one thing is known only at the end, so documents are counted by the set that each has."""

    def __init__(self) -> None:
        self._mentions: Counter[tuple[str, Item, bool]] = Counter()
        self._documents: Counter[tuple[str, frozenset[Item]]] = Counter()

    def add(self, mentions: Iterable[tuple[str, Item, bool]]) -> None:
        """One document's, each with its label and whether it is denied."""
        stated: dict[Family, set[Item]] = defaultdict(set)
        for label, item, is_denied in mentions:
            self._mentions[label, item, is_denied] += 1
            if not is_denied:
                stated[label, *(variant[:2] for variant in item)].add(item)
        self._documents.update((family[0], frozenset(items)) for family, items in stated.items())

    def totals(self, thing_of: Mapping[Variant, Variant]) -> dict[tuple[str, Item], Row]:
        totals: dict[tuple[str, Item], Row] = defaultdict(lambda: {"mentions": 0, "documents": 0, "denied": 0})
        for (label, item, is_denied), count in self._mentions.items():
            totals[label, tuple(thing_of[each] for each in item)]["denied" if is_denied else "mentions"] += count
        for (label, items), count in self._documents.items():
            for things in {tuple(thing_of[each] for each in item) for item in items}:
                totals[label, things]["documents"] += count
        return totals


class Tally:
    def __init__(self) -> None:
        self._documents, self._things, self._relations = 0, _Counts(), _Counts()
        self._spellings: dict[Variant, Counter[str]] = defaultdict(Counter)
        self._links: dict[Variant, tuple[str, str | None]] = {}

    def add(self, records: Iterable[Document]) -> None:
        """Sentences in a row that name one `document` count as that."""
        for _, own in groupby(records, lambda record: record.document or object()):
            self._add_document(list(own))

    def _add_document(self, records: Sequence[Document]) -> None:
        things: list[tuple[str, Item, bool]] = []
        relations: list[tuple[str, Item, bool]] = []
        for record, variants in zip(records, variants_in(records), strict=True):
            denied = {entity for entity in record.entities if entity.is_denied}
            for entity, variant in variants.items():
                self._spellings[variant][" ".join(entity.text_in(record.text).split())] += 1
                if entity.link and entity.link.id:
                    self._links.setdefault(variant, (entity.link.id, entity.link.name))
                things.append((entity.label, (variant,), entity in denied))
                for each in (each for each in entity.relations or () if each.to in variants):
                    relations.append(
                        (each.label, (variant, variants[each.to]), not denied.isdisjoint((entity, each.to)))
                    )
        self._documents += 1
        self._things.add(things)
        self._relations.add(relations)

    def report(self) -> dict[str, Any]:
        """Ready for JSON. Rows are in the order of their labels, and then of their mentions."""
        families: dict[Family, list[Variant]] = defaultdict(list)
        for variant in self._spellings:
            families[variant[:2]].append(variant)
        thing_of: dict[Variant, Variant] = {}
        names, spellings = {}, {}
        for family in families.values():
            is_common_noun = any(each.islower() for variant in family for each in self._spellings[variant])
            for group in groups_of(family, is_common_noun=is_common_noun):
                thing_of |= dict.fromkeys(group, thing := group[0])
                spellings[thing] = dict(sum((self._spellings[each] for each in group), Counter()).most_common())
                id, name = self._links.get(thing, (None, None))
                names[thing] = {"name": name or _fullest(spellings[thing]), "id": id}
        things = [
            {"label": label, **names[thing], **counts, "spellings": spellings[thing]}
            for (label, (thing,)), counts in self._things.totals(thing_of).items()
        ]
        relations = [
            {"label": label, **names[one], "to": names[other]["name"], "to_id": names[other]["id"], **counts}
            for (label, (one, other)), counts in self._relations.totals(thing_of).items()
        ]
        return {
            "documents": self._documents,
            "entities": sorted(things, key=_rank),
            "relations": sorted(relations, key=_rank),
        }


def _fullest(spellings: Mapping[str, int]) -> str:
    """The commonest, but Angela Merkel before Merkel, and Siemens before SIEMENS."""
    return max(spellings, key=lambda each: (len(each.split()) > 1, not each.isupper(), spellings[each], len(each)))


def _rank(row: Row) -> tuple[str, int, int, str]:
    return row["label"], -row["mentions"], -row["denied"], row["name"]
