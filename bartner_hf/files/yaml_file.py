"""YAML within limits, so that a few lines cannot stand for gigabytes or overflow the stack."""

import re
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from ..model.errors import BartNerError

MAX_SIZE = 1_000_000  # bytes in the file, and characters once its aliases are written out
MAX_DEPTH = 20
MAX_VALUE = 10_000  # characters


class BoundedLoader(yaml.SafeLoader):
    """Every fault is a `YAMLError`, also a date or a number that cannot exist."""

    def __init__(self, stream: str | bytes) -> None:
        super().__init__(stream)
        self._depth = self._size = 0
        self._sizes: dict[yaml.Node | None, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        event, before = self.peek_event(), self._size
        length = len(getattr(event, "value", ""))
        if self._depth > MAX_DEPTH:
            raise _fault(f"it is nested more than {MAX_DEPTH} deep", event.start_mark)
        if length > MAX_VALUE:
            raise _fault(f"a value has more than {MAX_VALUE:,} characters", event.start_mark)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        # A node without a size is unfinished, so this alias is a part of what it names.
        self._size += self._sizes.get(node, MAX_SIZE) if isinstance(event, yaml.AliasEvent) else length + 1
        self._sizes.setdefault(node, self._size - before)
        if self._size > MAX_SIZE:
            raise _fault(f"its aliases make it longer than {MAX_SIZE:,} characters", event.start_mark)
        return node

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError, OverflowError, RecursionError) as error:
            shown = reprlib.repr(node.value) if isinstance(node, yaml.ScalarNode) else "this"
            kind = node.tag.rpartition(":")[2]
            raise _fault(f"{shown} is no {kind}; if it is text, put it in quotes", node.start_mark) from error

    def compose_mapping_node(self, anchor: Any) -> Any:
        node, seen = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:  # or the last would silently win
                    raise _fault(f"{key.value:.60} is set twice", key.start_mark)
                seen.add(key.value)
        return node


def _whole_number(loader: BoundedLoader, node: Any) -> int:
    """As in YAML 1.2. In 1.1, 010 is eight and 1:30 is ninety."""
    return int(node.value, 10 if node.value.lstrip("+-").replace("_", "").isdecimal() else 0)


BoundedLoader.add_implicit_resolver("tag:yaml.org,2002:int", re.compile(r"[-+]?[0-9]+$"), list("-+0"))
BoundedLoader.add_constructor("tag:yaml.org,2002:int", _whole_number)


def _fault(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


@contextmanager
def open_yaml(path: Path) -> Iterator[BoundedLoader]:
    """A loader for the file. What it raises in the block becomes an error that names the file and the line."""
    if path.stat().st_size > MAX_SIZE:
        raise BartNerError(f"{path}: too large for a YAML file of settings, which has at most {MAX_SIZE:,} bytes")
    try:
        yield BoundedLoader(path.read_bytes())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = f"{error.context}, {error.problem}" if str(error.problem).startswith("but ") else str(error.problem)
        raise BartNerError(f"{path}:{line}: not valid YAML: {cause:.200}") from error
    except yaml.YAMLError as error:
        raise BartNerError(f"{path}: not text in UTF-8 or UTF-16") from error


def read_yaml(path: Path) -> Any:
    with open_yaml(path) as loader:
        return loader.get_single_data()
