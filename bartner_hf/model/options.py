"""A call's options, declared once. The pipeline's keywords, the flags and the server's schema all follow from this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from .asking import joining
from .labels import described
from .settings import BATCH_SIZE, DECODINGS, check, names_of, setting

SEARCH_OPTIONS = ("decoding", "num_beams", "length_penalty", "max_new_tokens", "constrained", "use_cache")


def _names(description: str, parse: Any = list, metavar: str = "A,B", **more: Any) -> Any:
    return setting(None, description, parse=parse, metavar=metavar, **more)


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves a choice to the model.

    Besides its help and range, a field's metadata may have `flag`, if commands take it; `parse`, which turns the
    names between a flag's commas into its value; and `served`, the range that a server allows, as it sets a cost.
    """

    labels: list[str] | dict[str, str | None] | None = _names(
        "What to find, such as person,order number. A=words describes a label.", described, flag=True
    )
    attributes: list[str] | dict[str, str | None] | None = _names(
        "What to tell of each entity, such as negated,family. By default those that the model was trained for.",
        described,
        flag=True,
    )
    relations: list[str] | dict[str, list[str] | list[list[str]] | None] | None = _names(
        "Which entities belong together, such as dose=drug>dose,works for. By default as for attributes.",
        joining,
        "A=X>Y,B",
        flag=True,
    )
    given: bool = setting(False, "Take the input's own entities instead of finding them.", flag=True)
    threshold: float | None = setting(None, "The least score of an entity.", ge=0, le=1, flag=True)
    nested: bool = setting(True, "Whether two entities may share a word.", flag=True)
    ignore_labels: list[str] | None = _names("Leave out the entities with these labels.")
    newline_ends_sentence: bool | None = setting(None, "Whether every line is read on its own.", flag=True)
    stride: int | None = setting(None, "The subwords that two windows of a long text share.", ge=0)
    batch_size: int = setting(BATCH_SIZE, "The most windows in a batch.", ge=1, served=(1, 256), flag=True)
    decoding: str | None = setting(None, "How entities are found.", choices=DECODINGS, flag=True)
    num_beams: int | None = setting(None, "Search with this many beams.", ge=1, served=(1, 16), flag=True)
    length_penalty: float | None = setting(None, "Ranks the search's finished beams.", served=(-10, 10))
    max_new_tokens: int | None = setting(None, "The search's budget of steps in a window.", ge=1, served=(1, 1024))
    constrained: bool = setting(True, "False is the paper's search, which may write invalid entities.")
    use_cache: bool = setting(True, "False makes the search decode each prefix again.")

    def __post_init__(self) -> None:
        check(Options, vars(self))

    def but(self, **given: Any) -> "Options":
        """These options, with those that are given in their place. None gives nothing."""
        if unknown := given.keys() - set(names := names_of(Options)):
            raise TypeError(f"unknown option {min(unknown)!r}: choose from {', '.join(names)}")
        return replace(self, **{name: value for name, value in given.items() if value is not None})

    def among(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}


NO_OPTIONS = Options()
