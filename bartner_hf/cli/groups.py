"""Lets a command take a group of flags as one value. typer itself knows only one parameter for each flag."""

import functools
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from inspect import Parameter, Signature, signature
from typing import Any


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer needs it: each parameter whose type is a dataclass gives way to that class's fields."""
    own = signature(command).parameters
    groups: dict[str, Any] = {name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)}
    flags = [each for name, each in own.items() if name not in groups]
    flags += [each for group in groups.values() for each in signature(group).parameters.values()]

    @functools.wraps(command)
    def flat(**values: object) -> None:
        built = {
            name: group(**{field.name: values.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        command(**values, **built)

    flat.__signature__ = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in flags])  # type: ignore[attr-defined]
    flat.__annotations__ = {each.name: each.annotation for each in flags}
    return flat
