"""`bartner view`: show a corpus or predictions as a page, or in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from .. import display
from ..corpora import read_documents
from ..display.terminal import print_documents
from ..evaluation.predictions import is_predictions_file, read_predicted
from ..model.errors import BartNerError
from .options import KeptLabels, PredictedFromOption, ReadingFlags


def view(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Predictions, or any annotated corpus.")],
    output: Annotated[
        str | None, typer.Option(metavar="PAGE.html", help="The page to write. Without it, entities are printed.")
    ] = None,
    gold: Annotated[
        str | None, typer.Option("--gold", metavar="GOLD", help="Mark what is missed, spurious and mislabelled.")
    ] = None,
    predicted_from: PredictedFromOption = None,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Show entities. --from, --encoding, --tag-names and --columns describe GOLD if there is one, else FILE."""
    options = reading.options(labels)
    if output is not None:
        _refuse_to_replace(output, file, gold)
    if gold is not None:
        if output is None:
            raise BartNerError("--gold needs --output PAGE.html")
        kept = options.pop("labels")
        wanted = read_documents(gold, **options)
        found = read_predicted(file, wanted, format=predicted_from, skip_bad=reading.skip_bad)
        display.view(found, wanted, labels=kept).save(output)
        return
    if is_predictions_file(file):
        raise BartNerError(f"{file} holds predictions without their text; give their corpus with --gold")
    options["format"] = reading.format or predicted_from
    documents = read_documents(file, **options)
    if output is None:
        print_documents(documents, show_ids=True)
    else:
        display.view(documents).save(output)


def _refuse_to_replace(output: str, *inputs: str | None) -> None:
    if Path(output).resolve() in [Path(path).resolve() for path in inputs if path is not None]:
        raise BartNerError(f"{output} is one of the inputs; give the page another name")
