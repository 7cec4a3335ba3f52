"""`bartner convert`"""

from pathlib import Path
from typing import Annotated
from warnings import warn

import typer

from ..corpora import iter_splits, write_documents, write_splits
from ..model.errors import BartNerError, BartNerWarning
from .options import AllowLossOption, KeptLabels, ReadingFlags, ToOption


def convert(
    source: Annotated[str, typer.Argument(metavar="INPUT", help="A file, a folder, a folder of splits or a Hub id.")],
    output: Annotated[str, typer.Argument(help="A file; a folder for brat or for splits; - for standard output.")],
    to: ToOption = None,
    labels: KeptLabels = None,
    allow_loss: AllowLossOption = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Convert annotations from one format to another."""
    splits = iter_splits(source, **reading.options(labels))
    ending = Path(output).suffix.lower()
    if len(splits) == 1:
        write_documents(next(iter(splits.values())), output, format=to, allow_loss=allow_loss)
    elif output == "-" or ending in (".jsonl", ".json", ".conll", ".csv", ".txt"):
        raise BartNerError(f"{source} holds the splits {', '.join(splits)}; write to a folder, or name one split")
    else:
        write_splits(splits, output, format=to, allow_loss=allow_loss)
    if to is None and ending in (".conll", ".bio", ".csv", ".tsv", ".ann", ".parquet"):
        warn(f"{output} was written as JSON Lines; choose another format with --to", BartNerWarning, stacklevel=1)
