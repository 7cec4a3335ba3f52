"""Which mentions are plainly of one thing. In doubt they stay apart: rows can be added up, but not split."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...model.entities import Document, Entity
from ..abbreviations import abbreviations_in
from ..spellings import OF_A_GROUP, plain_words, singular, split_legal_form

# Only under these labels is a last word a surname: York is not New York.
_PEOPLE = re.compile(
    r"\b(per|persons?|people|author|patient|customer|doctor|employee|politician|player|(full|last) name)\b|^(sur)?name$"
)
_COMPANIES = re.compile(r"\b(org|organi[sz]ation|company|companies|firm|business|vendor|supplier|employer)\b")
_GENDERED = {"mr": "mr", "herr": "mr", "sir": "mr", "mrs": "mrs", "ms": "ms", "miss": "ms", "frau": "ms"}
_TITLES = frozenset((*_GENDERED, "dr", "prof", "professor", "president", "chancellor", "senator", "judge"))
_TITLE_BEFORE = re.compile(r"(?i)\b(mrs?|ms|miss|herr|frau)\.? $")
_EXACT = re.compile(r"[\d@]|\w\.[a-z]{2,}\b|[+-]$")  # in $5, ann.lee@x.org and "A-", signs matter
_IDLE_SIGNS = re.compile(r"\s|(?<=[^\W\d])-(?=\d)|(?<=\d)-(?=[^\W\d])")


class Variant(NamedTuple):
    """Mentions with one `family` are of one thing, unless `groups_of` parts them by number or by legal form."""

    label: str
    family: str
    words: str = ""
    legal_form: frozenset[str] = frozenset()


def variants_in(records: Sequence[Document]) -> Iterator[dict[Entity, Variant]]:
    """For each record of one document. A surname or an abbreviation gets the variant of its full form there."""
    mentions = [(record, entity) for record in records for entity in record.entities]
    own = [_variant_of(entity, entity.text_in(record.text)) for record, entity in mentions]
    by_text = {
        (e.label, e.text_in(record.text).casefold()): each for (record, e), each in zip(mentions, own, strict=True)
    }
    long_forms = {key: long for each in records for key, long in abbreviations_in(each.text, each.entities).items()}
    people = [_Person.of(entity, record.text) for record, entity in mentions]
    full_names: dict[tuple[str, str], dict[Variant, _Person]] = defaultdict(dict)
    titles: dict[tuple[str, str], set[str]] = defaultdict(set)
    for person, variant in zip(people, own, strict=True):
        if person:
            titles[variant.label, person.words[-1]].add(person.title)
            for start in range(1, len(person.words)) if len(person.words[0]) > 1 else ():
                known = full_names[variant.label, " ".join(person.words[start:])]
                known[variant] = max(person, known.get(variant, person))  # one with a title, if there is one

    def resolved(record: Document, entity: Entity, variant: Variant, person: _Person | None) -> Variant:
        if entity.link and entity.link.id:
            return variant
        if long := long_forms.get(entity.text_in(record.text)):
            return by_text.get((entity.label, long.casefold())) or _variant_of(entity.bare(), long)
        if not person:
            return variant
        initial, *rest = person.words
        is_initial = len(initial) == 1 and rest
        known = full_names.get((entity.label, " ".join(rest if is_initial else person.words)), {})
        fitting = [each for each, full in known.items() if not is_initial or full.words[0][0] == initial]
        seen = titles[entity.label, person.words[-1]]
        # Mrs Brandt may be the mother of Ivo Brandt, and of Mr and Ms Brandt only one has the full name.
        is_doubtful = person.title == "mrs" or ("mr" in seen and bool(seen & {"mrs", "ms"}) and bool(person.title))
        if len(fitting) == 1 and (not is_doubtful or known[fitting[0]].title == person.title):
            return fitting[0]
        return variant._replace(family=f"{person.title} {variant.family}") if person.title and not rest else variant

    found = map(resolved, *zip(*mentions, strict=True), own, people) if mentions else iter(())
    return ({entity: next(found) for entity in record.entities} for record in records)


class _Person(NamedTuple):
    title: str
    words: list[str]

    @classmethod
    def of(cls, entity: Entity, text: str) -> "_Person | None":
        name = entity.text_in(text)
        if not _is(_PEOPLE, entity.label) or not (words := _name_words(name)) or split_legal_form(words)[1]:
            return None
        before = _TITLE_BEFORE.search(text, max(0, entity.start - 8), entity.start)
        return cls(_GENDERED.get(before[1].lower() if before else plain_words(name)[0], ""), words)


@lru_cache(maxsize=1024)
def _is(kind: re.Pattern[str], label: str) -> bool:
    return bool(kind.search(" ".join(plain_words(label))))


def _name_words(name: str) -> list[str]:
    """Without titles, and with "Crane, Edith" as "Edith Crane"."""
    last, _, first = name.partition(",")
    is_turned = (given := plain_words(first)) and not split_legal_form(["", *given])[1] and given[0] not in ("jr", "sr")
    words = plain_words(f"{first} {last}" if is_turned else name)
    while len(words) > 1 and words[0] in _TITLES:
        del words[0]
    return words


def _variant_of(entity: Entity, name: str) -> Variant:
    if entity.link and entity.link.id:
        return Variant(entity.label, f"link:{entity.link.id}")
    if entity.value:
        return Variant(entity.label, f"value:{entity.value}")
    is_person = _is(_PEOPLE, entity.label)
    words = _name_words(name) if is_person else plain_words(name)
    form: list[str] = []
    if not name.islower() or _is(_COMPANIES, entity.label):
        words, form = split_legal_form(words)
        while len(words) > 1 and words[-1] in OF_A_GROUP and (form or _is(_COMPANIES, entity.label)):
            del words[-1]
    if not words or (_EXACT.search(name) and not form and not _is(_COMPANIES, entity.label)):
        return Variant(entity.label, f"exact:{_IDLE_SIGNS.sub('', name.casefold())}")
    if is_person and not form:
        return Variant(entity.label, "".join(words) if len(words) == 1 else " ".join(words), "".join(words))
    words = words[1:] if words[0] == "the" and words[1:] else words
    return Variant(entity.label, "".join([*words[:-1], singular(words[-1])]), "".join(words), frozenset(form))


def groups_of(family: Iterable[Variant], *, is_common_noun: bool) -> list[list[Variant]]:
    """Rashes are a rash, but Williams is not William. Siemens is Siemens AG, but Merck may be either of two."""
    by_words: dict[str, list[Variant]] = defaultdict(list)
    for variant in family:
        by_words["" if is_common_noun else variant.words].append(variant)
    groups: dict[tuple[str, frozenset[str]], list[Variant]] = defaultdict(list)
    for words, variants in by_words.items():
        forms = {variant.legal_form for variant in variants}
        fullest = [form for form in forms if not any(form < other for other in forms)]
        for variant in variants:
            fitting = [form for form in fullest if variant.legal_form <= form]
            groups[words, fitting[0] if len(fitting) == 1 else variant.legal_form].append(variant)
    return list(groups.values())
