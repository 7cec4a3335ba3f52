"""Label names, the words that describe them, and the vectors that an open model reads from those."""

import re
import reprlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from .errors import BartNerError

Labels = Iterable[str] | Mapping[str, str | None]

MOST_LABELS = 1_000  # in one call of an open model
MOST_CHARACTERS = 500  # of what an open model reads for a label
MOST_SUBWORDS = 100
LABEL_TOKENIZER = "label_tokenizer.json"
_BATCH_SIZE = 64
_MOST_KEPT = 20_000
_HUMP = re.compile("(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")  # FullName and IPAddress, but not mRNA

_USUAL_DESCRIPTIONS = {
    "ADR": "adverse drug reaction",
    "LOC": "location",
    "MISC": "miscellaneous",
    "ORG": "organization",
    "PER": "person",
}


def describe_labels(labels: Labels, known: Mapping[str, str] | None = None) -> dict[str, str]:
    """Each label with the words that describe it: those given in a mapping, or in `known`, or else its own name."""
    names = list(labels)
    if isinstance(labels, str) or not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise BartNerError(f"labels must be a list of one or more names, not {reprlib.repr(labels)}")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise BartNerError(f"labels must differ, but {repeated[0][:100]!r} is there twice")
    given = labels if isinstance(labels, Mapping) else {}
    if wrong := [name for name, each in given.items() if not isinstance(each, str | None)]:
        raise BartNerError(f"the description of {wrong[0][:100]!r} must be text, not {type(given[wrong[0]]).__name__}")
    usual = _USUAL_DESCRIPTIONS | dict(known or {})
    return {name: given.get(name) or usual.get(as_known(name, usual), in_words(name)) for name in names}


def in_words(name: str) -> str:
    return (name if " " in name else _HUMP.sub(" ", name)).replace("_", " ")


def as_known(name: str, known: Collection[str]) -> str:
    """The name itself, unless `known` has it only in another case: then the last such spelling."""
    if name in known:
        return name
    return {each.casefold(): each for each in known}.get(name.casefold(), name)


def check_open_labels(descriptions: Mapping[str, str]) -> None:
    if len(descriptions) > MOST_LABELS:
        raise BartNerError(f"{len(descriptions):,} labels are too many: an open model takes {MOST_LABELS:,} at a time")
    first: dict[str, str] = {}
    for name, description in descriptions.items():
        if not description.strip() or len(description) > MOST_CHARACTERS:
            raise BartNerError(f"the label {name[:40]!r} must be described in 1 to {MOST_CHARACTERS} characters")
        if (other := first.setdefault(" ".join(description.lower().split()), name)) != name:
            raise BartNerError(f"the labels {other[:40]!r} and {name[:40]!r} read alike: describe one in other words")


def split_names(value: str | None) -> list[str] | None:
    """The names of an option such as `--labels A,B`."""
    if value is None:
        return None
    if names := [name.strip() for name in value.split(",") if name.strip()]:
        return names
    raise BartNerError(f"expected names with commas between them, not {value!r}")


def described(names: Sequence[str]) -> dict[str, str | None]:
    """The labels of `--labels "ADR=adverse drug reaction,drug"`."""
    parts = [name.partition("=") for name in names]
    describe_labels([name.strip() for name, *_ in parts])  # a mapping would hide a repeat
    return {name.strip(): description.strip() or None for name, _, description in parts}


class LabelVectors:
    """Each description is read once, in lower case."""

    def __init__(self) -> None:
        self._kept: dict[str, Any] = {}

    def get(self, descriptions: Sequence[str], tokenizer: Any, read: Callable[[list[list[int]]], Any]) -> list[Any]:
        """`read` gives a vector for each row of subwords."""
        kept = self._kept if len(self._kept) < _MOST_KEPT else {}
        new = iter(sorted(set(descriptions) - kept.keys(), key=lambda each: (len(each), each)))
        while batch := list(islice(new, _BATCH_SIZE)):
            rows = tokenizer([each.lower() for each in batch], split_special_tokens=True)["input_ids"]
            for description, row in zip(batch, rows, strict=True):
                if len(row) > MOST_SUBWORDS:
                    raise BartNerError(f"the label {description[:40]!r}... has more than {MOST_SUBWORDS} subwords")
            kept.update(zip(batch, read(rows), strict=True))
        self._kept = kept
        return [kept[each] for each in descriptions]
