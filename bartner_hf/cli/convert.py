"""`bartner convert`"""

from typing import Annotated

import typer

from ..corpora.writer import convert_corpus
from .options import AllowLossOption, KeptLabels, NewlineOption, ReadingFlags, ToOption


def convert(
    source: Annotated[str, typer.Argument(metavar="INPUT", help="A file, a folder, a folder of splits or a Hub id.")],
    output: Annotated[str, typer.Argument(help="A file; a folder for brat or for splits; - for standard output.")],
    to: ToOption = None,
    labels: KeptLabels = None,
    allow_loss: AllowLossOption = False,
    newline_ends_sentence: NewlineOption = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let the output replace the input file.")] = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Convert annotations from one format to another."""
    writing = {"allow_loss": allow_loss, "newline_ends_sentence": newline_ends_sentence}
    convert_corpus(source, output, reading.options(labels), format=to, in_place=overwrite, **writing)
