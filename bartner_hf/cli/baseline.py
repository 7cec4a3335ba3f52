"""`bartner baseline`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated, Literal

import typer

from ..corpora import write_documents
from ..corpora.writer import output_format
from ..display.report import print_report
from ..files.guard import check_output
from ..model.errors import BartNerError
from .options import JsonOption, KeptLabels, NewlineOption, ReadingFlags


def baseline(
    name: Annotated[Literal["perceptron", "bert-mlp", "bert-crf"], typer.Argument(help="The tagger to train.")],
    train: Annotated[str, typer.Option(metavar="PATH", help="A corpus, or a folder of splits.")],
    overrides: Annotated[
        list[str] | None, typer.Argument(metavar="[--KEY VALUE]...", help="Such as --num_train_epochs 3 --seed 1.")
    ] = None,
    test: Annotated[str | None, typer.Option(metavar="PATH", help="Needed unless --train has a test split.")] = None,
    dev: Annotated[str | None, typer.Option(metavar="PATH", help="For BERT, by default held out from --train.")] = None,
    model: Annotated[str | None, typer.Option(metavar="M", help="The encoder. By default bert-base-cased.")] = None,
    freeze_embeddings: Annotated[
        bool, typer.Option("--freeze-embeddings", help="Do not train the encoder's token embeddings.")
    ] = False,
    newline_ends_sentence: NewlineOption = False,
    word_tags: Annotated[
        bool, typer.Option("--word-tags", help="Learn the tags in --columns as they are, such as parts of speech.")
    ] = False,
    output: Annotated[str | None, typer.Option(metavar="PATH", help="Also write the test predictions.")] = None,
    as_json: JsonOption = False,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Train a plain tagger and score it, to see whether the pointer model is worth it on a corpus."""
    from ..baselines.run import run_baseline
    from ..training.recipe import parse_overrides

    if output == "-":
        raise BartNerError("standard output is for the report: give --output the name of a file")
    check_output(output or "-", inputs=[train, dev, test], model=model)
    format = output_format(output or "-")
    given = {"train": train, "dev": dev, "test": test, "labels": labels, "model": model}
    flags = {"freeze_embeddings": freeze_embeddings, "newline_ends_sentence": newline_ends_sentence}
    settings = parse_overrides(overrides or ()) | {key: value for key, value in given.items() if value is not None}
    settings |= {key: True for key, is_set in flags.items() if is_set}
    options = reading.options()
    with redirect_stdout(sys.stderr):  # Trainer prints its logs
        report, tagged = run_baseline(name, settings, word_tags=word_tags, read_options=options)
    print_report(report, as_json=as_json)  # first, so that a failed write does not cost the scores
    if output:
        write_documents(tagged, output, format=format, newline_ends_sentence=newline_ends_sentence)
