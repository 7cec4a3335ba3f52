"""Options that several commands share. Each defaults to None or False.

A command passes what it got to `read_options`, and the result to a reader: `read_documents(path, **options)`.
"""

from typing import Annotated

import typer

from ..corpora import READ_FORMATS, WRITE_FORMATS, ReadOptions
from ..model.errors import BartNerError
from ..starters import STARTERS

_READING = "Reading"

FromOption = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help=f"The input's format, by default told from its content: {', '.join(READ_FORMATS)}.",
        rich_help_panel=_READING,
    ),
]
LabelsOption = Annotated[
    str | None, typer.Option("--labels", metavar="A,B", help="Keep only these labels.", rich_help_panel=_READING)
]
SkipBadOption = Annotated[
    bool, typer.Option("--skip-bad", help="Skip damaged records and count them.", rich_help_panel=_READING)
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The encoding of files without a BOM, such as cp1252. By default UTF-8.",
        rich_help_panel=_READING,
    ),
]
TagNamesOption = Annotated[
    str | None,
    typer.Option(
        "--tag-names", metavar="O,B-X,I-X", help="What the integer tags 0, 1, 2 stand for.", rich_help_panel=_READING
    ),
]
ColumnsOption = Annotated[
    str | None,
    typer.Option(
        "--columns",
        metavar="WORD,TAG",
        help="The word column, then the tag columns: names, or numbers from 1. By default told from the content.",
        rich_help_panel=_READING,
    ),
]
ToOption = Annotated[
    str | None,
    typer.Option("--to", metavar="FORMAT", help=f"The output's format, by default jsonl: {', '.join(WRITE_FORMATS)}."),
]
AllowLossOption = Annotated[
    bool, typer.Option("--allow-loss", help="Leave out entities that the output's format cannot hold, and count them.")
]

MODEL_HELP = f"A starter ({', '.join(STARTERS)}), a checkpoint's folder or Hub id, or an adapter file."
THRESHOLD_HELP = "Keep entities with at least this score. By default the model's own, or 0."
ModelOption = Annotated[str, typer.Option("--model", metavar="M", help=MODEL_HELP)]
QuantizeOption = Annotated[
    str | None,
    typer.Option("--quantize", metavar="int8", help="Faster on a CPU. `bartner agreement` says what it changes."),
]


def split_names(value: str | None) -> list[str] | None:
    """The names of an option such as `--labels A,B`."""
    if value is None:
        return None
    if names := [name.strip() for name in value.split(",") if name.strip()]:
        return names
    raise BartNerError(f"expected names with commas between them, not {value!r}")


def read_options(
    format: str | None = None,
    labels: str | None = None,
    skip_bad: bool = False,
    encoding: str | None = None,
    tag_names: str | None = None,
    columns: str | None = None,
) -> ReadOptions:
    """The keyword arguments of the readers, from the values of the options above."""
    return ReadOptions(
        format=format,
        labels=split_names(labels),
        skip_bad=skip_bad,
        encoding=encoding,
        tag_names=split_names(tag_names),
        columns=split_names(columns),
    )
