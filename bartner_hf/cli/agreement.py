"""`bartner agreement`."""

from itertools import islice
from typing import Annotated

import typer

from ..display.report import print_report
from ..files.guard import check_output
from ..starters import DEFAULT_STARTER
from .options import JsonOption, ModelOption
from .tag import InputFlags


def agreement(
    path: Annotated[str, typer.Argument(metavar="INPUT", help="Texts, as for `bartner tag --input`.")],
    model: ModelOption = DEFAULT_STARTER,
    limit: Annotated[int, typer.Option(min=1, help="Compare the first so many documents.")] = 1000,
    as_json: JsonOption = False,
    *,
    reading: InputFlags,
) -> None:
    """Tag your texts in fp32 and with --quantize int8, and score the second against the first. No gold is needed."""
    from ..inference.agreement import int8_agreement

    check_output("-", inputs=[path], model=model)
    print_report(int8_agreement(model, list(islice(reading.open(path).documents(), limit))), as_json=as_json)
