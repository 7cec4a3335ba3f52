"""`bartner train`."""

import json
import shlex
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from ..display.printable import escaped
from ..files.guard import check_output
from ..inference.inputs import Input
from ..model.errors import BartNerError
from ..model.labels import split_names
from ..starters import OPEN_MODEL
from ..training.settings import DECLARED, MAIN_ARGUMENTS
from .command import Command
from .extract import FieldFlags
from .options import JsonOption, KeptLabels, ReadingFlags, flag

_TEXTS_HELP = "The documents that `bartner extract` read. --train is then its table, corrected."
_CORPORA = ("train", "dev", "test")
_BELOW_THE_THRESHOLD = ("least_vote", "least_verified", "discontinuous_power")  # a user has one cut-off to set
_HELP = {key: each.metadata["description"] for key, each in DECLARED.items() if key not in _BELOW_THE_THRESHOLD}


class TrainCommand(Command):
    """Adds a recipe's keys to the help. typer does not parse them, since `--span_scorer` may have a value or none."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        super().format_help(ctx, formatter)
        main = {"model": _HELP["model"]} | MAIN_ARGUMENTS
        rest = {key: text for key, text in _HELP.items() if key not in (*_CORPORA, "labels", *main)}
        for title, keys in {"Main settings": main, "Other keys of a recipe": rest}.items():
            with formatter.section(title):
                formatter.write_dl([(f"--{key}", text) for key, text in keys.items()])


def train(
    context: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RECIPE.yaml] [--KEY VALUE]...", help="A recipe, if not `default`, then overrides."),
    ] = None,
    output: Annotated[Path | None, flag(None, "Where the model goes. Required.", metavar="DIR")] = None,
    train: Annotated[str | None, flag(None, _HELP["train"], metavar="PATH")] = None,
    dev: Annotated[str | None, flag(None, _HELP["dev"], metavar="PATH")] = None,
    test: Annotated[str | None, flag(None, _HELP["test"], metavar="PATH")] = None,
    overwrite: Annotated[bool, flag(None, "Replace an earlier run in DIR.", "--overwrite")] = False,
    seeds: Annotated[str | None, flag(None, "Train once for each seed, and report the mean.", metavar="1,2,3")] = None,
    as_json: JsonOption = False,
    labels: KeptLabels = None,
    texts: Annotated[str | None, flag("Fields", _TEXTS_HELP, metavar="PATH")] = None,
    *,
    asked: FieldFlags,
    reading: ReadingFlags,
) -> None:
    """Train a model. Any key of a recipe or of TrainingArguments can be overridden: --max_steps 100."""
    from ..training.recipe import default_recipe, parse_overrides, read_recipe
    from ..training.run import run_recipe
    from ..training.seeds import run_seeds
    from ..training.telling import say

    words = list(words or ())
    path = Path(words.pop(0)) if words and not words[0].startswith("--") else None
    paths = {name: value for name, value in zip(_CORPORA, (train, dev, test), strict=True) if value is not None}
    flags = [name.lstrip("-") for each in context.command.params for name in each.opts if name.startswith("--")]
    overrides = parse_overrides(words, flags) | paths
    named = read_recipe(path, overrides)
    if output and Path(overrides.get("output_dir") or output) != output:
        raise typer.BadParameter("--output_dir names another folder", param_hint="--output")
    if not (output := output or named.arguments.get("output_dir")):
        raise typer.BadParameter("say where the model goes", param_hint="--output")
    output = Path(output).expanduser()
    if path and path.is_file() and not overwrite and not named.resumes:
        check_output(output, inputs=[path], folder=True, replaces=["recipe.yaml"])
    if texts is not None:
        if seeds or labels:
            raise BartNerError("--seeds and --labels do not go with --texts; --fields chooses a table's columns")
        _from_table(path, overrides, texts, output, asked, reading, overwrite=overwrite, as_json=as_json)
        return
    if any(asdict(asked).values()):
        raise BartNerError("--fields, --rows, --date-order and --decimal-mark are for a corrected table, with --texts")
    recipe = default_recipe(overrides) if path is None else named
    recipe, options = recipe.with_labels(labels), reading.options()
    with redirect_stdout(sys.stderr):  # Trainer prints its logs
        if seeds is None:
            metrics = run_recipe(recipe, output, overwrite=overwrite, read_options=options)
        else:
            metrics = run_seeds(recipe, output, _numbers(seeds), overwrite=overwrite, read_options=options)
    if metrics is None:
        return
    model = shlex.quote(str(output if seeds is None else output / f"seed-{metrics['seeds'][0]}"))
    if as_json:
        print(json.dumps({name: value for name, value in metrics.items() if name != "history"}))
    else:
        line = "{}: precision {precision:.2%}, recall {recall:.2%}, F1 {f1:.2%}"
        if "dev_before" in metrics:
            print(line.format("dev before training", **metrics["dev_before"]))
        line += " (standard deviation {f1_stdev:.2%})" if seeds else ""
        scores = [line.format(name, **metrics[name]) for name in ("dev", "test") if name in metrics]
        print(*scores, f"saved to {output}", sep="\n", flush=True)
    say(f'next: bartner tag --model {model} "Your text."')


def _from_table(
    path: Path | None,
    overrides: dict[str, Any],
    texts: str,
    output: Path,
    asked: FieldFlags,
    reading: ReadingFlags,
    *,
    overwrite: bool,
    as_json: bool,
) -> None:
    """The network stays as it is, unless a recipe or a setting of training is given."""
    from ..training.corrections import train_from_table

    if "train" not in overrides:
        raise BartNerError("--texts needs --train with the table that you corrected")
    overrides = {"model": OPEN_MODEL} | overrides

    def tune(corpus: Path, model: str) -> None:
        from ..training.recipe import default_recipe, read_recipe
        from ..training.run import run_recipe

        keys = overrides | {"train": str(corpus), "model": model}
        with redirect_stdout(sys.stderr):
            run_recipe(read_recipe(path, keys) if path else default_recipe(keys), output, overwrite=overwrite)

    is_tuned = path or overrides.keys() - {"train", "model", "output_dir"}
    source, table = Input(texts, options=reading.options()), Path(overrides["train"]).expanduser()
    options: dict[str, Any] = {"model": str(overrides["model"]), "asked": asdict(asked), "overwrite": overwrite}
    report = train_from_table(table, source, output, tune=tune if is_tuned else None, **options)
    learned = f"learned {', '.join(report['fields'])} from {report['documents']:,} document(s)"
    learned += f"; dates such as 03/02/2025 are read as {order}" if (order := report["date_order"]) else ""
    lines = [escaped(learned), f"{len(report['not_found']):,} cell(s) were not found", f"saved to {output}"]
    print(json.dumps(report) if as_json else "\n".join(lines), flush=True)
    print(f"next: bartner extract --model {shlex.quote(str(output))} --input {shlex.quote(texts)}", file=sys.stderr)


def _numbers(seeds: str) -> list[int]:
    try:
        return [int(name) for name in split_names(seeds) or ()]
    except ValueError:
        raise BartNerError(f"--seeds takes numbers such as 1,2,3, not {seeds!r}") from None
