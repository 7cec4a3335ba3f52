"""From one corpus on disk to another."""

from typing import Any

from ..files.endings import is_file_name
from ..files.guard import STANDARD_OUTPUT, check_output
from ..model.errors import BartNerError
from .formats import format_name
from .reader import iter_splits
from .reading import ReadOptions
from .writer import split_entry, write_documents, write_splits


def convert_corpus(
    source: str, output: str, options: ReadOptions, *, format: str | None, in_place: bool = False, **writing: Any
) -> None:
    """A corpus with several splits becomes a folder of splits. `writing` goes to `write_documents`."""
    splits = iter_splits(source, **options)
    if len(splits) == 1:
        is_brat = format_name(format or "") == "brat"
        check_output(output, inputs=[source], folder=is_brat, replaces=("*.txt", "*.ann"), in_place=in_place)
        write_documents(next(iter(splits.values())), output, format=format, **writing)
    elif output in STANDARD_OUTPUT or is_file_name(output):
        raise BartNerError(f"{source} holds the splits {', '.join(splits)}; write to a folder, or name one split")
    else:
        check_output(output, inputs=[source], folder=True, replaces=[split_entry(name, format) for name in splits])
        write_splits(splits, output, format=format, **writing)
