"""`bartner inspect`."""

from typing import Annotated

import typer

from ..corpora import read_splits
from ..display.audit_tables import audit_tables
from ..display.report import print_report
from ..files.guard import check_output
from ..starters import BACKBONE
from .options import JsonOption, KeptLabels, NewlineOption, ReadingFlags


def inspect(
    corpus: Annotated[str, typer.Argument(help="A file, a folder, a folder of splits or a Hub id.")],
    as_json: JsonOption = False,
    model: Annotated[
        str, typer.Option(metavar="M", help="The backbone, or the trained model, whose way of cutting text counts.")
    ] = BACKBONE,
    newline_ends_sentence: NewlineOption = False,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Describe a corpus before training: its counts, and the entities that a model could not express."""
    from ..loading.inspection import inspect_corpus

    check_output("-", inputs=[corpus], model=model)
    splits = read_splits(corpus, **reading.options(labels))
    report = inspect_corpus(splits, model, newline_ends_sentence=newline_ends_sentence)
    print_report(report if as_json else audit_tables(report), as_json=as_json)
