"""`bartner score`: compare a file of predictions with the gold."""

from typing import Annotated, Any

import typer

from ..corpora import read_documents
from ..display.report import print_report
from ..evaluation import score_documents
from ..evaluation.predictions import read_predicted
from ..files.guard import check_output
from .options import JsonOption, KeptLabels, NewlineOption, PredictedFromOption, ReadingFlags


def score(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="The annotated corpus: a file or a folder.")],
    predicted: Annotated[
        str, typer.Argument(metavar="PREDICTED", help="The same documents, tagged; or a test_predictions.jsonl.")
    ],
    as_json: JsonOption = False,
    newline_ends_sentence: NewlineOption = False,
    resamples: Annotated[int, typer.Option(min=0, help="Of the bootstrap interval; 0 skips it.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Of the bootstrap interval.")] = 0,
    given: Annotated[
        bool,
        typer.Option("--given", help="Score attributes, relations and links on the entities that both sides have."),
    ] = False,
    predicted_from: PredictedFromOption = None,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Score predictions against the gold. --from, --encoding, --tag-names and --columns describe GOLD."""
    check_output("-", inputs=[gold, predicted])
    wanted = read_documents(gold, **reading.options())
    found = read_predicted(predicted, wanted, format=predicted_from, skip_bad=reading.skip_bad)
    settings: Any = {"newline_ends_sentence": newline_ends_sentence, "resamples": resamples, "seed": seed}
    report = score_documents(wanted, found, labels=labels, given=given, **settings)
    print_report(report, as_json=as_json)
