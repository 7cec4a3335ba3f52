"""The entry point: gathers the subcommands, and turns users' mistakes into one message."""

import sys
import warnings
from collections.abc import Sequence

import typer

from ..model.errors import BartNerError, BartNerWarning
from .agreement import agreement
from .baseline import baseline
from .convert import convert
from .evaluate import evaluate
from .groups import with_groups
from .inspect import inspect
from .publish import publish
from .score import score
from .tag import tag
from .train import TrainCommand, train
from .view import view


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Find flat, nested and discontinuous named entities.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for command in (tag, train, evaluate, score, agreement, convert, inspect, view, publish, baseline):
        # These two take any key of TrainingArguments as an override.
        takes_overrides = dict.fromkeys(("allow_extra_args", "ignore_unknown_options"), command in (train, baseline))
        app.command(cls=TrainCommand if command is train else None, context_settings=takes_overrides)(
            with_groups(command)
        )
    return app


def _tell(kind: str, message: object) -> None:
    # Messages quote ids, labels and file names, whose control characters must not reach the terminal.
    shown = "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in str(message))
    print(f"{kind}: {shown}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line. Always ends in `SystemExit`."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", BartNerWarning)
        warnings.showwarning = lambda message, *_, **__: _tell("warning", message)
        try:
            build_app()(args=arguments, prog_name="bartner")
        except (BartNerError, OSError) as error:
            _tell("error", error)
            sys.exit(1)
