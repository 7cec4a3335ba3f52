"""Another tool's label names, as a model is asked for them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..model.labels import check_open_labels, describe_labels


class Asked(NamedTuple):
    """`labels` go to the pipeline. `names` gives the tool's name for each."""

    labels: dict[str, str | None]
    names: dict[str, str]


def plain(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def ask_for(config: Any, wanted: Mapping[str, str | None]) -> Asked:
    """An open model takes them all. Another is asked for those of its own whose name or description is the same."""
    if not wanted:
        return Asked({}, {})
    if config.is_open:
        check_open_labels(describe_labels(wanted, config.label_descriptions))
        return Asked(dict(wanted), {name: name for name in wanted})
    by_words = {plain(words): name for name, words in describe_labels(wanted).items()}
    by_words |= {plain(name): name for name in wanted}
    own = describe_labels(config.labels, config.label_descriptions)
    matches = {label: by_words.get(plain(label)) or by_words.get(plain(words)) for label, words in own.items()}
    names = {label: name for label, name in matches.items() if name}
    return Asked(dict.fromkeys(names), names)
