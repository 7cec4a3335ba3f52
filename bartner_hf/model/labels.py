"""Label names, and the vectors that they start from."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor

from .errors import BartNerError

Labels = Iterable[str] | Mapping[str, str | None]

_USUAL_DESCRIPTIONS = {
    "ADR": "adverse drug reaction",
    "LOC": "location",
    "MISC": "miscellaneous",
    "ORG": "organization",
    "PER": "person",
}


def describe_labels(labels: Labels) -> dict[str, str]:
    """Each label with the words that describe it: those given in a mapping, or else the label's own name."""
    names = list(labels)
    if isinstance(labels, str) or not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise BartNerError(f"labels must be a list of one or more names, not {labels!r}")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise BartNerError(f"labels must differ, but {repeated[0]!r} is there twice")
    given = labels if isinstance(labels, Mapping) else {}
    return {name: given.get(name) or _USUAL_DESCRIPTIONS.get(name, name.replace("_", " ")) for name in names}


def label_vector(description: str, tokenizer: Any, embeddings: Tensor) -> Tensor:
    """The mean embedding of the description's subwords."""
    ids = tokenizer(" " + description, add_special_tokens=False, split_special_tokens=True)["input_ids"]
    return embeddings[torch.tensor(ids or [tokenizer.unk_token_id], device=embeddings.device)].mean(dim=0)
