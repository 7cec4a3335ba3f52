"""What the search for one field's answer works with: the model's entities, the layout, and mentions."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from ...model.entities import Entity, Span
from .layout import Layout
from .spec import Field
from .words import plain

OWN = ""  # stands for a field's own name among the labels of kinds


@dataclass
class Mention:
    """Mentions with one `key` are one answer. `core` is what the model may have marked, if that is not all of it.

    `doubt` is the flag that would settle its value.
    """

    span: Span
    core: Span
    key: str
    sources: set[str] = field(default_factory=set)
    value: str | None = None
    readings: tuple[str, ...] = ()
    doubt: str | None = None
    currency: str | None = None
    entity: Entity | None = None


class Marks:
    """The model's entities by label and place. A strength is 0.5 at its threshold, whatever its scores' scale."""

    def __init__(self, entities: Collection[Entity], threshold: float) -> None:
        self.threshold = max(threshold, 0.05)
        self.by_label: dict[str, list[Entity]] = defaultdict(list)
        self._near: dict[tuple[str, int], list[Entity]] = defaultdict(list)
        for entity in entities:
            self.by_label[entity.label].append(entity)
            for block in range(entity.start // 64, entity.end // 64 + 1):
                self._near[entity.label, block].append(entity)

    def strength(self, entity: Entity) -> float:
        score = 1.0 if entity.score is None else entity.score
        return score / (score + self.threshold)

    def over(self, labels: Collection[str], span: Span) -> Iterator[tuple[Entity, int]]:
        """The entities that share characters with the span, and how many."""
        blocks = range(span[0] // 64, span[1] // 64 + 1)
        for entity in dict.fromkeys(
            e for label in labels for block in blocks for e in self._near.get((label, block), ())
        ):
            if (shared := min(entity.end, span[1]) - max(entity.start, span[0])) > 0:
                yield entity, shared

    def support(self, labels: Collection[str], *spans: Span) -> float:
        """The strength of the best entity there, less where it covers more or less than the span."""
        return max(
            (
                self.strength(entity) * shared / (max(entity.end, span[1]) - min(entity.start, span[0]))
                for span in spans
                for entity, shared in self.over(labels, span)
            ),
            default=0.0,
        )


@dataclass
class Search:
    """One field in one document. `labels` has the model's label for `OWN`, and those of the field's kind."""

    field: Field
    layout: Layout
    marks: Marks
    labels: Mapping[str, str]

    def labels_of(self, *names: str) -> list[str]:
        return [self.labels[name] for name in names if name in self.labels]

    @property
    def kind_labels(self) -> list[str]:
        return [label for name, label in self.labels.items() if name != OWN]

    @property
    def all_labels(self) -> list[str]:
        return list(dict.fromkeys(self.labels.values()))

    @property
    def marked(self) -> list[Entity]:
        return [entity for label in self.all_labels for entity in self.marks.by_label.get(label, ())]

    def mention(self, span: Span, source: str, core: Span | None = None) -> Mention:
        text = self.layout.text[slice(*span)]
        start, end = span[1] - len(text.lstrip(' \t\n*>"“:')), span[0] + len(text.rstrip(' \t\n*"”,;:'))
        if text.count("(") > text.count(")") and self.layout.text[end : end + 1] == ")":
            end += 1
        return Mention((start, end), core or (start, end), plain(self.layout.text[start:end]), {source})
