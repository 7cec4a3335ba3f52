"""Label names, the words that describe them, and the vectors that they start from."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor

from .errors import BartNerError

Labels = Iterable[str] | Mapping[str, str | None]

MOST_LABELS = 1_000  # in one call of an open model
MOST_CHARACTERS = 500  # of what an open model reads for a label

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
    return {name: given.get(name) or usual.get(name, name.replace("_", " ")) for name in names}


def check_open_labels(descriptions: Mapping[str, str]) -> None:
    if len(descriptions) > MOST_LABELS:
        raise BartNerError(f"{len(descriptions):,} labels are too many: an open model takes {MOST_LABELS:,} at a time")
    first: dict[str, str] = {}
    for name, description in descriptions.items():
        if not description.strip() or len(description) > MOST_CHARACTERS:
            raise BartNerError(f"the label {name[:40]!r} must be described in 1 to {MOST_CHARACTERS} characters")
        if (other := first.setdefault(" ".join(description.lower().split()), name)) != name:
            raise BartNerError(f"the labels {other[:40]!r} and {name[:40]!r} read alike: describe one in other words")


def label_vector(description: str, tokenizer: Any, embeddings: Tensor) -> Tensor:
    """The mean embedding of the description's subwords."""
    ids = tokenizer(" " + description, add_special_tokens=False, split_special_tokens=True)["input_ids"]
    return embeddings[torch.tensor(ids or [tokenizer.unk_token_id], device=embeddings.device)].mean(dim=0)
