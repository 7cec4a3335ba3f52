"""The output of `bartner redact`."""

from functools import partial

from ...files.endings import ending
from ...files.guard import is_stream
from ...inference.inputs import Input
from ...inference.outputs import Output
from ...model.errors import BartNerError
from .copies import copied_row, write_copy

_KIND_OF_ENDING = {".csv": "csv", ".tsv": "tsv", ".parquet": "parquet"}


def copied_output(source: Input, path: str, *, overwrite: bool) -> Output:
    shape = _shape(source, path)
    write, row = partial(write_copy, shape=shape, source=source), partial(copied_row, source=source)
    claims, summary = list(map(str, source.files)), "copied, {entities:,} placeholders"
    return Output(path, f"redacted {shape}", write, row, shape == "folder", claims, True, overwrite, summary)


def _shape(source: Input, output: str) -> str:
    is_many = source.text is None and (len(source.files) > 1 or source.location.is_dir())
    named = ending(output)
    if named in (".jsonl", ".ndjson") or (is_many and is_stream(output)):
        return "jsonl"
    kinds = list(map(source.format_of, source.files)) if not is_many else []
    if named in _KIND_OF_ENDING and not source.is_pipe and kinds != [_KIND_OF_ENDING[named]]:
        raise BartNerError(f"{output}: a copy has its input's format, or else JSON Lines; give it another ending")
    if kinds == ["parquet"] and is_stream(output):
        raise BartNerError("Parquet cannot go to a stream; name a file with --output")
    return "folder" if is_many else "file"
