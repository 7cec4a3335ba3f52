"""What all commands do that typer does not: take a group of flags as one value, and refuse a repeated flag."""

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from inspect import Parameter, Signature, signature
from itertools import chain
from typing import Any

from typer.core import TyperCommand


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # typer has no option whose value is optional, so `--ray` is a switch and its address arrives as the argument.
        end = args.index("--") if "--" in args else len(args)
        parts = (each.split("=", 1) if each.startswith("--ray=") else [each] for each in args[:end])
        args = [*chain.from_iterable(parts), *args[end:]]
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for flag, count in Counter(given).items():
            if count > 1 and not flag.multiple:  # or the last would silently win
                ctx.fail(f"{' or '.join(flag.opts + flag.secondary_opts)} is given {count} times; give it once")
        return super().parse_args(ctx, args)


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
