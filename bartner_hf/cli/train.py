"""`bartner train`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..model.errors import BartNerError
from ..training.settings import DECLARED
from .options import JsonOption, KeptLabels, ReadingFlags, flag, split_names

_CORPORA = ("train", "dev", "test")
_HELP = {key: each.metadata["description"] for key, each in DECLARED.items()}


class TrainCommand(TyperCommand):
    """Adds a recipe's keys to the help. typer does not parse them, since `--span_scorer` may have a value or none."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        super().format_help(ctx, formatter)
        with formatter.section("Keys of a recipe"):
            formatter.write_dl([(f"--{key}", text) for key, text in _HELP.items() if key not in (*_CORPORA, "labels")])


def train(
    output: Annotated[Path, flag(None, "Where the checkpoint goes.", metavar="DIR")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RECIPE.yaml] [--KEY VALUE]...", help="A recipe, if not `default`, then overrides."),
    ] = None,
    train: Annotated[str | None, flag(None, _HELP["train"], metavar="PATH")] = None,
    dev: Annotated[str | None, flag(None, _HELP["dev"], metavar="PATH")] = None,
    test: Annotated[str | None, flag(None, _HELP["test"], metavar="PATH")] = None,
    overwrite: Annotated[bool, flag(None, "Replace an earlier run in DIR.", "--overwrite")] = False,
    seeds: Annotated[str | None, flag(None, "Train once for each seed, and report the mean.", metavar="1,2,3")] = None,
    as_json: JsonOption = False,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Train a model. Any key of a recipe or of TrainingArguments can be overridden: --max_steps 100."""
    from ..training.defaults import default_recipe
    from ..training.recipe import parse_overrides, read_recipe
    from ..training.run import run_recipe
    from ..training.seeds import run_seeds

    words = list(words or ())
    path = Path(words.pop(0)) if words and not words[0].startswith("--") else None
    paths = {name: value for name, value in zip(_CORPORA, (train, dev, test), strict=True) if value is not None}
    overrides = parse_overrides(words) | paths
    recipe = default_recipe(overrides, output) if path is None else read_recipe(path, overrides)
    recipe, options = recipe.with_labels(labels), reading.options()
    with redirect_stdout(sys.stderr):  # Trainer prints its logs
        if seeds is None:
            metrics = run_recipe(recipe, output, overwrite=overwrite, read_options=options)
        else:
            metrics = run_seeds(recipe, output, _numbers(seeds), overwrite=overwrite, read_options=options)
    if metrics is None:
        return
    if as_json:
        print(json.dumps({name: value for name, value in metrics.items() if name != "history"}))
        return
    for name in ("dev", "test"):
        if name in metrics:
            line = "{}: precision {precision:.2%}, recall {recall:.2%}, F1 {f1:.2%}"
            print((line + (" (standard deviation {f1_stdev:.2%})" if seeds else "")).format(name, **metrics[name]))
    print(f"saved to {output}")


def _numbers(seeds: str) -> list[int]:
    try:
        return [int(name) for name in split_names(seeds) or ()]
    except ValueError:
        raise BartNerError(f"--seeds takes numbers such as 1,2,3, not {seeds!r}") from None
