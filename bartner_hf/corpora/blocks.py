"""The lines of a file between its blank lines."""

from collections.abc import Iterator
from itertools import groupby

from ..files.batches import batched
from ..files.file import MAX_RECORD_CHARACTERS, TOO_LARGE, File
from ..model.errors import BartNerError

Block = list[tuple[int, str]]  # each line with its number


def read_blocks(file: File, encoding: str) -> Iterator[Block]:
    for is_filled, lines in groupby(file.lines(encoding), key=lambda line: bool(line[1].strip())):
        if is_filled:
            block = next(batched(lines, (lambda line: len(line[1]), MAX_RECORD_CHARACTERS + 1)))
            if sum(len(line) for _, line in block) > MAX_RECORD_CHARACTERS:
                raise BartNerError(f"{file.name}:{block[0][0]}: {TOO_LARGE}; end each with a blank line")
            yield block
