"""`bartner view`: show a corpus or predictions as a page, or in the terminal."""

from typing import Annotated

import typer

from .. import display
from ..corpora import read_documents
from ..evaluation.predictions import is_predictions_file, read_predicted
from ..files.endings import DATA_ENDINGS, text_ending
from ..files.guard import check_output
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
    check_output(output or "-", inputs=[file, gold])
    if output and text_ending(output) in DATA_ENDINGS:
        raise BartNerError(f"{output}: the output is a page; give it a name that ends in .html")
    if gold is not None:
        wanted = read_documents(gold, **reading.options())
        found = read_predicted(file, wanted, format=predicted_from, skip_bad=reading.skip_bad)
        shown = display.view(found, wanted, labels=labels)
    elif is_predictions_file(file):
        raise BartNerError(f"{file} holds predictions without their text; give their corpus with --gold")
    else:
        options = reading.options(labels)
        options["format"] = reading.format or predicted_from
        shown = display.view(read_documents(file, **options))
    if output:
        shown.save(output)
    else:
        shown.print()
