"""`bartner agreement`."""

from typing import Annotated

import typer

from ..display.report import print_report
from ..starters import DEFAULT_STARTER
from .options import EncodingOption, FromOption, ModelOption, read_options


def agreement(
    path: Annotated[str, typer.Argument(metavar="INPUT", help="Texts, as for `bartner tag --input`.")],
    model: ModelOption = DEFAULT_STARTER,
    limit: Annotated[int, typer.Option(min=1, help="Compare the first so many documents.")] = 1000,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, with scores from 0 to 1.")] = False,
    text_column: Annotated[str | None, typer.Option(metavar="NAME", help="By default text.")] = None,
    format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Tag your texts in fp32 and with --quantize int8, and score the second against the first. No gold is needed."""
    from ..bulk.agreement import first_documents, int8_agreement
    from ..bulk.sources import Source

    source = Source(path, text_column=text_column, options=read_options(format, encoding=encoding))
    print_report(int8_agreement(model, first_documents(source, limit)), as_json=as_json)
