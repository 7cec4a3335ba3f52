"""A field, as the user writes it, and what its name says about the answer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ...model.errors import BartNerError
from .words import KIND_LABELS, KIND_OF_WORD, SYNONYMS, stem, words_of

TYPES = ("date", "money", "number")
MAX_FIELDS = 200


@dataclass(frozen=True)
class Field:
    """Written as `name`, or with more, as `name=other words:date:list`."""

    name: str
    description: str | None = None
    type: str | None = None
    is_list: bool = False

    def __str__(self) -> str:
        described = f"{self.name}={self.description}" if self.description else self.name
        return ":".join(filter(None, (described, self.type, "list" * self.is_list)))

    @property
    def wording(self) -> str:
        return self.description or self.name.replace("_", " ")

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Its head noun is the last: "date of birth" gives birth, date."""
        head, _, rest = self.wording.lower().partition(" of ")
        return (*words_of(rest), *words_of(head))

    @cached_property
    def kind(self) -> str:
        """Its type, or else what its head noun stands for, such as a person or an identifier. Any other is text."""
        words = [word for word in self.words if word not in ("name", "full")] or ["person"]
        if self.wording.lower().startswith("number of "):
            return self.type or "number"
        if words[-2:] in (["governing", "law"], ["applicable", "law"]):
            words = ["jurisdiction"]
        if "address" in words and len(words) > 1 and words[-2] in ("email", "mail", "web", "ip", "mac"):
            words = words[:-1]
        if KIND_OF_WORD.get(words[-1]) == "identifier" and "phone" in map(KIND_OF_WORD.get, words):
            return self.type or "phone"
        return self.type or KIND_OF_WORD.get(words[-1]) or KIND_OF_WORD.get(words[-1].removesuffix("s"), "text")

    @cached_property
    def cues(self) -> list[frozenset[str]]:
        """For each of its words, the stems that a document may have in its place."""
        stems = map(stem, self.words)
        return [frozenset({each}.union(*(group for group in SYNONYMS if each in group))) for each in stems]

    @property
    def kind_labels(self) -> tuple[str, ...]:
        return KIND_LABELS.get(self.kind, ())


def parse_fields(written: Iterable[str] | str) -> tuple[Field, ...]:
    names = [each for each in written.split(",") if each.strip()] if isinstance(written, str) else list(written)
    if not 0 < len(names) <= MAX_FIELDS or not all(isinstance(each, str) for each in names):
        raise BartNerError(f'give 1 to {MAX_FIELDS} fields, such as "customer,order date:date,total:money"')
    fields: dict[str, Field] = {}
    for field in map(_parse, names):
        if fields.setdefault(field.name.casefold(), field) is not field:
            raise BartNerError(f"fields must differ, but {field.name[:100]!r} is there twice")
    return tuple(fields.values())


def _parse(written: str) -> Field:
    named, *marks = (each.strip() for each in written.split(":"))
    name, _, description = (each.strip() for each in named.partition("="))
    marks = [mark.lower() for mark in marks]
    types = [mark for mark in marks if mark != "list"]
    if not re.search(r"\w", name):
        raise BartNerError(f"the field {written[:100]!r} has no name")
    if len(types) > 1 or not set(types) <= set(TYPES):
        raise BartNerError(f"the field {written[:100]!r} may end in one of :{', :'.join(TYPES)}, and in :list")
    return Field(name, description or None, types[0] if types else None, "list" in marks)
