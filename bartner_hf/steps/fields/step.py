"""The step from a document with the model's entities to one with its fields' answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...model.entities import Document, Entity, Row, entity_rows, sort_entities
from ...model.errors import BartNerError
from ...model.labels import describe_labels
from ..values.amounts import DECIMAL_MARKS
from ..values.dates import DATE_ORDERS
from .choosing import choose
from .layout import Conventions, Layout
from .listing import listed_entities
from .search import OWN, Marks, Search
from .spec import Field, parse_fields
from .stored import StoredFields

Learned = Mapping[str, Mapping[str, float]]  # for each field's name, the weights that corrections gave

_FOUND_BY_FORM = ("date", "money", "number", "identifier", "email")


@dataclass(frozen=True)
class Wanted:
    """The table that is asked for. With `rows`, each entity of that field is a row, and not each document."""

    fields: tuple[Field, ...]
    rows: Field | None = None
    conventions: Conventions = field(default_factory=Conventions)

    @property
    def all_fields(self) -> tuple[Field, ...]:
        return (self.rows, *self.fields) if self.rows else self.fields

    def stored(self, learned: Learned) -> StoredFields:
        fields, weights = list(map(str, self.fields)), {name: dict(own) for name, own in learned.items()}
        rows = str(self.rows) if self.rows else None
        return StoredFields(fields=fields, rows=rows, weights=weights, **self.conventions._asdict())

    @classmethod
    def of(
        cls,
        fields: Iterable[str] | str | None,
        rows: str | None = None,
        date_order: str | None = None,
        decimal_mark: str | None = None,
        stored: StoredFields | None = None,
    ) -> "Wanted":
        """From what a user says, and for the rest from what the model remembers."""
        if stored:
            date_order, decimal_mark = date_order or stored.date_order, decimal_mark or stored.decimal_mark
            fields, rows = (stored.fields, rows or stored.rows) if fields is None else (fields, rows)
        if date_order not in (None, *DATE_ORDERS):
            raise BartNerError(f"the order of a date is one of {', '.join(DATE_ORDERS)}, not {date_order!r}")
        if decimal_mark not in (None, *DECIMAL_MARKS):
            raise BartNerError(f"the decimal mark is a point or a comma, not {decimal_mark!r}")
        if not fields and not rows:
            raise BartNerError(
                'name the fields, as in --fields "customer,total:money", or give a model trained from a table'
            )
        own, heads = parse_fields(fields) if fields else (), parse_fields(rows) if rows else ()
        if len(heads) > 1:
            raise BartNerError(f"rows are made for one label, not for {rows!r}")
        same = [each for each in own if heads and each.name.casefold() == heads[0].name.casefold()]
        head = next((replace(each, is_list=False) for each in (*same, *heads)), None)
        if any(each.name.casefold() == "id" for each in (*own, *heads)):
            raise BartNerError('the column "id" names the document; call the field otherwise, such as "id number"')
        return cls(tuple(each for each in own if each not in same), head, Conventions(date_order, decimal_mark))


@dataclass(frozen=True)
class Fields:
    """`labels` is from `labels_for`, and `threshold` the model's. A row's entity has relations to its answers."""

    wanted: Wanted
    labels: Mapping[str, Mapping[str, str]]
    threshold: float
    learned: Learned = field(default_factory=dict)

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        return [replace(document, entities=sort_entities(self._answers(document))) for document in documents]

    def searches(self, document: Document) -> list[Search]:
        layout, marks = Layout(document, self.wanted.conventions), Marks(document.entities, self.threshold)
        return [Search(each, layout, marks, self.labels[each.name]) for each in self.wanted.all_fields]

    def _answers(self, document: Document) -> Iterable[Entity]:
        searches = self.searches(document)
        if self.wanted.rows:
            return listed_entities(searches[0], searches[1:], self.learned)
        return (entity for each in searches for entity in choose(each, self.learned.get(each.field.name, {})))


def answers_in(document: Document, wanted: Wanted) -> list[dict[str, list[Row]]]:
    """The rows of a document that `Fields` has been through: in each, the entities under their fields' names."""
    groups = [[replace(entity, relations=None) for entity in document.entities]]
    row_of = dict(zip(groups[0], entity_rows(groups[0], document.text), strict=True))
    if wanted.rows:
        heads = (each for each in document.entities if each.label == wanted.rows.name)
        groups = [[head, *(relation.to for relation in head.relations or ())] for head in heads]
    names = [each.name for each in wanted.all_fields]
    return [{name: [row_of[each] for each in group if each.label == name] for name in names} for group in groups]


def labels_for(fields: Sequence[Field], config: Any) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """The labels to ask a model for, with their descriptions, and for each field those that speak for it."""
    known = describe_labels(config.labels, config.label_descriptions)
    if config.is_open:
        own = describe_labels({each.name: each.description for each in fields}, config.label_descriptions)
        wanted = own | {f"any {label}": label for each in fields for label in each.kind_labels}
        by_words: dict[str, str] = {}
        for label, words in wanted.items():
            by_words.setdefault(" ".join(words.lower().split()), label)
    else:
        own, wanted = {each.name: each.wording for each in fields}, known
        by_words = {name.lower(): label for label, words in known.items() for name in (words, label.replace("_", " "))}
    labels = {}
    for each in fields:
        names = {OWN: " ".join(own[each.name].lower().split())} | {label: label for label in each.kind_labels}
        labels[each.name] = {key: by_words[words] for key, words in names.items() if words in by_words}
        if not labels[each.name] and each.kind not in _FOUND_BY_FORM:
            cause = f"this model has no label for the field {each.name[:100]!r}, only {', '.join(list(known)[:50])}"
            raise BartNerError(f"{cause}. The starter `general` takes any fields")
    # A mention has one label. Where that is "end date", it is a date to the field "start date" too.
    kin = [(each, labels[each.name][OWN]) for each in fields if each.kind_labels and OWN in labels[each.name]]
    for each in fields:
        alike = (label for other, label in kin if other != each and {*other.kind_labels} <= {*each.kind_labels})
        labels[each.name] |= {f"like {label}": label for label in alike}
    return {label: wanted[label] for label in by_words.values()}, labels
