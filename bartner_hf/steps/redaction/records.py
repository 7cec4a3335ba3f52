"""Every string of a record, however deep it lies, and the record with other strings in their place."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

_OFFSETS = ({"start", "end"}, {"start_offset", "end_offset"}, {"startoffset", "endoffset"}, {"begin", "end"})
_LABELS = {"label", "labels", "type", "tag", "entity", "entity_group", "entity_type"}
_ANNOTATIONS = {"entities", "label", "labels", "spans", "words", "tokens", "ner", "annotations", "offsets", "mentions"}


class Cell(NamedTuple):
    """A value as text, and the key or column that it is under."""

    header: str
    text: str


@dataclass
class Walk:
    """`cell` gives a cell's new text, and `key` a key's. What lies under a key in `kept` is left as it is."""

    cell: Callable[[Cell], str]
    key: Callable[[str], str]
    kept: Collection[str]
    drops_offsets: bool = False
    has_dropped: bool = False

    def __call__(self, value: Any, header: str = "") -> Any:
        if isinstance(value, Mapping):
            return self._record(value, header)
        if isinstance(value, list | tuple):
            left = [item for item in value if not (self.drops_offsets and _is_annotation(item, header))]
            self.has_dropped |= len(left) < len(value)
            return [self(item, header) for item in left]
        if value is None or isinstance(value, bool):
            return value
        new = self.cell(Cell(header, str(value)))
        return value if new == str(value) else new  # a number that is left stays a number

    def _record(self, record: Mapping[str, Any], header: str) -> dict[str, Any]:
        changed: dict[str, Any] = {}
        for key, value in record.items():
            if key.casefold() in self.kept:
                changed[key] = value
                continue
            name = self.key(key)
            while name in changed or (name != key and name in record):
                name = f"{name}_{len(changed)}"
            # {"phone": {"value": ...}} says what it holds one level up.
            changed[name] = self(value, header if key.casefold() in ("value", "line", "number") and header else key)
        return changed


def _is_annotation(item: Any, header: str) -> bool:
    """Whether it says where something stands in a text."""
    is_named = header.casefold() in _ANNOTATIONS
    if isinstance(item, list | tuple):
        is_pair = len(item) >= 2 and type(item[0]) is type(item[1]) is int and 0 <= item[0] <= item[1]
        return is_named and (is_pair or any(_is_annotation(each, header) for each in item))
    if not isinstance(item, Mapping):
        return False
    numbers = {key.casefold() for key, value in item.items() if type(value) is int}
    is_labelled = not _LABELS.isdisjoint(item)
    inner = (item.get(key) for key in ("value", "head_span", "spans") if is_labelled)
    has_offsets = any(pair <= numbers for pair in _OFFSETS) and (is_named or is_labelled)
    return has_offsets or any(_is_annotation(each, "spans") for each in inner)
