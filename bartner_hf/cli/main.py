"""The entry point: gathers the subcommands, and turns users' mistakes into one message."""

import sys
import warnings
from collections.abc import Sequence
from typing import Annotated

import typer
from tqdm import tqdm

from .. import __version__
from ..display.printable import escaped
from ..model.errors import BartNerError, BartNerWarning
from ..registration import once_transformers_is_imported
from .agreement import agreement
from .baseline import baseline
from .command import Command, with_groups
from .convert import convert
from .count import count
from .evaluate import evaluate
from .export import export
from .extract import extract
from .inspect import inspect
from .publish import publish
from .redact import redact
from .score import score
from .serve import serve
from .tag import tag
from .train import TrainCommand, train
from .view import view

_COMMANDS = (
    tag,
    extract,
    serve,
    redact,
    count,
    train,
    evaluate,
    score,
    agreement,
    convert,
    inspect,
    view,
    publish,
    export,
    baseline,
)
_INTERRUPTED = 130  # the status that typer gives for Ctrl-C


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"bartner {__version__}")
        raise typer.Exit


def _own_flags(
    version: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    """Find flat, nested and discontinuous named entities."""


def build_app() -> typer.Typer:
    app = typer.Typer(callback=_own_flags, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    for command in _COMMANDS:
        # These two take any key of TrainingArguments as an override.
        takes_overrides = dict.fromkeys(("allow_extra_args", "ignore_unknown_options"), command in (train, baseline))
        kind = TrainCommand if command is train else Command
        app.command(cls=kind, context_settings=takes_overrides)(with_groups(command))
    return app


def _tell(kind: str, message: object) -> None:
    # Messages quote ids, labels and file names, whose control characters must not reach the terminal.
    tqdm.write(f"{kind}: {escaped(str(message))}", file=sys.stderr)  # on a line of its own, above any progress bar


def _hide_progress_bars() -> None:
    """Those of loading and saving weights. Trainer's own stays."""
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line. Always ends in `SystemExit`."""
    once_transformers_is_imported(_hide_progress_bars)
    with warnings.catch_warnings():
        warnings.simplefilter("always", BartNerWarning)
        warnings.showwarning = lambda message, *_, **__: _tell("warning", message)
        try:
            build_app()(args=arguments, prog_name="bartner")
        except (BartNerError, OSError) as error:
            _tell("error", error)
            sys.exit(1)
        except SystemExit as stop:
            if stop.code == _INTERRUPTED:
                _tell("error", "interrupted")
            raise
