"""`bartner train`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from ..model.errors import BartNerError
from .options import (
    ColumnsOption,
    EncodingOption,
    FromOption,
    LabelsOption,
    SkipBadOption,
    TagNamesOption,
    read_options,
    split_names,
)


def train(
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where the checkpoint goes.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RECIPE.yaml] [--KEY VALUE]...", help="A recipe, if not `default`, then overrides."),
    ] = None,
    train: Annotated[str | None, typer.Option(metavar="PATH", help="A corpus, or a folder of splits.")] = None,
    dev: Annotated[str | None, typer.Option(metavar="PATH", help="By default held out from --train.")] = None,
    test: Annotated[str | None, typer.Option(metavar="PATH", help="Scored once, at the end.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier run in DIR.")] = False,
    seeds: Annotated[
        str | None, typer.Option(metavar="1,2,3", help="Train once for each seed, and report the mean and spread.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the metrics as one JSON object.")] = False,
    labels: LabelsOption = None,
    format: FromOption = None,
    skip_bad: SkipBadOption = False,
    encoding: EncodingOption = None,
    tag_names: TagNamesOption = None,
    columns: ColumnsOption = None,
) -> None:
    """Train a model. Any key of a recipe or of TrainingArguments can be overridden: --max_steps 100."""
    from ..training.defaults import default_recipe
    from ..training.recipe import parse_overrides, read_recipe
    from ..training.run import run_recipe
    from ..training.seeds import run_seeds

    words = list(words or ())
    path = Path(words.pop(0)) if words and not words[0].startswith("--") else None
    paths = {name: value for name, value in {"train": train, "dev": dev, "test": test}.items() if value is not None}
    overrides = parse_overrides(words) | paths
    recipe = default_recipe(overrides, output) if path is None else read_recipe(path, overrides)
    recipe = recipe.with_labels(split_names(labels))
    options = read_options(format, None, skip_bad, encoding, tag_names, columns)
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
