"""Brings a record into the shape that the formats expect, and tells of annotations that none of them read."""

import ast
import json
import re
from typing import Any

from ..files.file import Records
from ..model.entities import Document
from ..model.errors import BartNerError
from .reading import ReadState
from .records import Record, expect, find_name

ENTITY_KEYS = ("label", "labels", "entities", "annotations", "spans", "ents", "ner", "column_label")
# The start of a list of entities that was saved as a string.
SPELLED_OUT = re.compile(r"""\[\s*(?:[\[(]\s*\d+\s*,|\{\s*["'])|\{\s*["']+entities""")

_OFFSET_KEY = re.compile(r"start|begin|offset|^(from|spans?|index)$", re.IGNORECASE)
_LABEL_KEY = re.compile(r"label|type|tag|entity|class|categ", re.IGNORECASE)


def holds_entities(value: Any, depth: int = 2) -> bool:
    """Whether a value looks like a list of labelled offsets, or has one inside."""
    if isinstance(value, str):
        return bool(SPELLED_OUT.match(value) and (value[1:2] in "[(" or _OFFSET_KEY.search(value[:200])))
    if isinstance(value, dict):
        return depth > 0 and any(holds_entities(inner, depth - 1) for inner in value.values())
    if not isinstance(value, list) or not value:
        return False
    if isinstance(first := value[0], list):
        kinds = list(map(type, first[:5]))
        return str in kinds and kinds.count(int) + kinds.count(float) >= 2
    if isinstance(first, dict) and all(any(map(name.search, first)) for name in (_OFFSET_KEY, _LABEL_KEY)):
        return True
    return isinstance(first, dict) and holds_entities(first, depth)


def unpack(records: Records) -> Records:
    """NER Annotator saves spaCy's pairs inside one object, with null for a text that was passed over."""
    for place, record in records:
        if isinstance(record, dict) and "classes" in record and record.keys() == {"classes", "annotations"}:
            pairs = enumerate(record["annotations"] if isinstance(record["annotations"], list) else [record], 1)
            yield from ((place._replace(record=number), pair) for number, pair in pairs if pair is not None)
        else:
            yield place, record


def usual_shape(value: Any) -> Record:
    """With its entities in a list at the top, and `id` and `text` in lower case."""
    if isinstance(value, list) and len(value) == 2 and isinstance(value[0], str) and isinstance(value[1], dict):
        value = value[1] | {"text": value[0]}  # spaCy's pair
    record = expect(value, dict, "a record")
    for wanted in ("id", "text"):
        if (key := find_name(record, wanted)) not in (None, wanted) and isinstance(record[key], str | int):
            record = _renamed(record, key, wanted)
    if isinstance(record.get("entities"), list):  # the other keys may be the user's own, to be kept as they are
        return record
    record = dict(record)
    for key, held in list(record.items()):
        is_named = key.lower() in ENTITY_KEYS
        if isinstance(held, str) and key != "text" and (is_named or '"labels"' in held) and _is_list(held):
            record[key] = held = _evaluate(key, held)
        if is_named and key.lower() not in record and (held == [] or holds_entities(held)):
            record = _renamed(record, key, key := key.lower())
        if is_named and isinstance(held, dict):
            inner = {"spans" if name == "sc" else name: part for name, part in held.items()}
            outer = {name: part for name, part in record.items() if name != key}
            if any(isinstance(inner.get(name), list) for name in ENTITY_KEYS) and not inner.keys() & outer.keys():
                record = outer | inner
    return record


def _renamed(record: Record, old: str | None, new: str) -> dict[str, Any]:
    return {new if key == old else key: value for key, value in record.items()}


def _is_list(text: str) -> bool:
    return text.strip() == "[]" or bool(SPELLED_OUT.match(text.lstrip()))


def _evaluate(key: str, text: str) -> Any:
    """A table's cell holds JSON, or what pandas writes for a list."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        try:
            return json.loads(json.dumps(ast.literal_eval(text.strip())))
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            raise BartNerError(f'"{key[:80]}" starts as a list of entities but is damaged or cut short') from None


def note_unread(document: Document, reading: ReadState) -> None:
    for key, value in document.extra.items():
        if holds_entities(value):
            reading.note(f'records whose "{key[:80]}" looks like entities but was not read as such (see --from)')
