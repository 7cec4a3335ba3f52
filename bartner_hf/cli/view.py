"""`bartner view`: show a corpus or predictions as a page, or in the terminal."""

from typing import Annotated

import typer

from .. import display
from ..corpora import read_documents
from ..evaluation.predictions import is_predictions_file, read_predicted
from ..files.endings import DATA_ENDINGS, text_ending
from ..files.folders import listed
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
    wanted = None if gold is None else read_documents(gold, **reading.options())
    if wanted is not None:
        found = read_predicted(file, wanted, format=predicted_from, skip_bad=reading.skip_bad)
    elif is_predictions_file(file):
        raise BartNerError(f"{file} holds predictions without their text; give their corpus with --gold")
    else:
        found = read_documents(file, **reading.options() | {"format": reading.format or predicted_from})
    present = {entity.label for document in (*found, *(wanted or ())) for entity in document.entities}
    if absent := sorted(set(labels or ()) - present):
        raise BartNerError(f"no entity has the label {listed(absent)}; the labels are: {listed(sorted(present), 60)}")
    shown = display.view(found, wanted, labels=labels)
    if output:
        shown.save(output)
    else:
        shown.print()
