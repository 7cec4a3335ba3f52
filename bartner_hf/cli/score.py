"""`bartner score`: compare a file of predictions with the gold."""

from collections.abc import Sequence
from typing import Annotated

import typer

from ..corpora import read_documents
from ..display.report import print_report
from ..evaluation import score_documents
from ..evaluation.predictions import is_predictions_file, read_predictions
from ..model.entities import Document
from .options import (
    JsonOption,
    KeptLabels,
    NewlineOption,
    ReadingFlags,
)

PredictedFromOption = Annotated[
    str | None,
    typer.Option(metavar="FORMAT", help="The predictions' format, by default told from their content."),
]


def score(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="The annotated corpus: a file or a folder.")],
    predicted: Annotated[
        str, typer.Argument(metavar="PREDICTED", help="The same documents, tagged; or a test_predictions.jsonl.")
    ],
    as_json: JsonOption = False,
    newline_ends_sentence: NewlineOption = False,
    resamples: Annotated[int, typer.Option(min=0, help="Of the bootstrap interval; 0 skips it.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Of the bootstrap interval.")] = 0,
    predicted_from: PredictedFromOption = None,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Score predictions against the gold. --from, --encoding, --tag-names and --columns describe GOLD."""
    wanted = read_documents(gold, **reading.options())
    found = read_predicted(predicted, wanted, format=predicted_from, skip_bad=reading.skip_bad)
    report = score_documents(
        wanted,
        found,
        labels=labels,
        newline_ends_sentence=newline_ends_sentence,
        resamples=resamples,
        seed=seed,
    )
    print_report(report, as_json=as_json)


def read_predicted(path: str, gold: Sequence[Document], *, format: str | None, skip_bad: bool) -> list[Document]:
    """Documents in any format, or predictions without text, which take theirs from the gold."""
    if format is None and is_predictions_file(path):
        return read_predictions(path, gold)
    return read_documents(path, format=format, skip_bad=skip_bad)
