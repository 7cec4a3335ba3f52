"""Which attributes and relations a call asks for, by what it says and what the model has learned."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .errors import BartNerError
from .labels import as_known, check_open_labels, describe_labels, in_words

Attributes = Mapping[str, Sequence[bool | str]]  # each with the values that it has besides false
Relations = Mapping[str, Sequence[Sequence[str]]]  # each with the pairs of labels that it joins; none for any

MOST_NAMES = 200  # of attributes, and of relations, in one call


class Column(NamedTuple):
    """What one logit says: that an attribute has this value, or with None that a relation holds."""

    name: str
    value: bool | str | None

    def text(self, descriptions: Mapping[str, str]) -> str:
        """What an open model reads for it."""
        words = descriptions.get(self.name) or in_words(self.name)
        return f"{words}: {self.value}" if isinstance(self.value, str) else words


def columns_of(attributes: Attributes | None, relations: Relations | None) -> list[Column]:
    own = [Column(name, value) for name, values in (attributes or {}).items() for value in values]
    return sorted(own, key=str) + [Column(name, None) for name in sorted(relations or ())]


class Asked(NamedTuple):
    """The names as the caller spells them. `columns` has each of their columns as the model knows it."""

    attributes: Attributes
    relations: Relations
    columns: dict[Column, Column]
    descriptions: Mapping[str, str]


def joining(names: Sequence[str]) -> dict[str, list[list[str]]]:
    """The relations of `--relations "dose=drug>dose,works for"`. A name may come again with another pair."""
    relations: dict[str, list[list[str]]] = {}
    for name, has_pair, pair in (each.partition("=") for each in names):
        ends = [label.strip() for label in pair.split(">")]
        if not name.strip() or ">" in name or (has_pair and (len(ends) != 2 or not all(ends))):
            raise BartNerError(f"a relation is written NAME or NAME=LABEL>LABEL, not {name + has_pair + pair!r}")
        if name.strip() in relations and bool(relations[name.strip()]) != bool(has_pair):
            raise BartNerError(f"the relation {name.strip()!r} is there both with labels and without")
        relations.setdefault(name.strip(), []).extend([ends] if has_pair else [])
    return relations


def asked_of(config: Any, attributes: Any, relations: Any, labels: Iterable[str] | None) -> Asked | None:
    """None if there is nothing to ask. `labels` are those that entities can have, if that is known."""
    own_attributes, own_relations = config.attributes or {}, config.relations or {}
    if (attributes or relations) and not config.answers:
        cause = f"this model has learned no {'attributes' if attributes else 'relations'}"
        raise BartNerError(f"{cause}. Train one on a corpus that has them")
    columns: dict[Column, Column] = {}
    descriptions, wanted_attributes, wanted_relations = {}, {}, {}
    for name, words in _names("attributes", own_attributes if attributes is None else attributes).items():
        known = _known("attribute", name, own_attributes, config)
        if words and attributes and isinstance(attributes, Mapping):
            descriptions[known] = words
        wanted_attributes[name] = own_attributes.get(known, [True])
        columns |= {Column(name, value): Column(known, value) for value in wanted_attributes[name]}
    for name in _names("relations", own_relations if relations is None else relations):
        known = _known("relation", name, own_relations, config)
        pairs = _pairs(name, relations[name], labels) if isinstance(relations, Mapping) else []
        wanted_relations[name] = pairs or (own_relations[known] if relations is None or not config.is_open else [])
        columns[Column(name, None)] = Column(known, None)
    return Asked(wanted_attributes, wanted_relations, columns, descriptions) if columns else None


def _names(kind: str, given: Any) -> dict[str, Any]:
    """Each name with what it was mapped to, if that is text."""
    if not isinstance(given, str) and not given:
        return {}
    try:
        names = describe_labels(given if isinstance(given, str) else list(given))
        if isinstance(given, Mapping):
            names |= {name: words for name, words in given.items() if words and isinstance(words, str)}
        check_open_labels({name: f"{number} {words}" for number, (name, words) in enumerate(names.items())})
    except BartNerError as error:
        raise BartNerError(f"{kind}: {str(error).replace('labels', 'names').replace('label', 'name')}") from None
    if len(names) > MOST_NAMES:
        raise BartNerError(f"{len(names):,} {kind} are too many: a call takes {MOST_NAMES}")
    return names


def _known(kind: str, name: str, own: Mapping[str, Any], config: Any) -> str:
    if (known := as_known(name, own)) not in own and not config.is_open:
        has = f"only {', '.join(list(own)[:50])}" if own else "and no other"
        raise BartNerError(f"this model has no {kind} {name[:100]!r}, {has}")
    return known


def _pairs(name: str, given: Any, labels: Iterable[str] | None) -> list[list[str]]:
    """From one pair of labels, or several."""
    is_list = isinstance(given, list | tuple)
    pairs = [given] if is_list and given and isinstance(given[0], str) else given or []
    if not isinstance(pairs, list | tuple) or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 and all(isinstance(end, str) for end in pair)
        for pair in pairs
    ):
        wanted = 'the two labels that it joins, as in ["drug", "dose"]'
        raise BartNerError(f"the relation {name[:100]!r} needs {wanted}, not {reprlib.repr(given)}")
    known = None if labels is None else {label.casefold() for label in labels}
    if unknown := [end for pair in pairs for end in pair if known is not None and end.casefold() not in known]:
        raise BartNerError(f"the relation {name[:100]!r} joins {unknown[0][:100]!r}, which is not among the labels")
    return [list(pair) for pair in pairs]
