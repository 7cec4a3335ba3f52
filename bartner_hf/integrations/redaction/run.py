"""Redacts a whole input, through the job that `bartner tag` uses."""

import glob
from collections.abc import Callable
from pathlib import PurePosixPath
from warnings import warn

from ...files.guard import check_output, is_stream
from ...inference.chunks import Position
from ...inference.file_records import ending
from ...inference.job import Job
from ...inference.meter import Meter
from ...inference.outputs import rows_of
from ...inference.progress import Progress
from ...inference.run import run_job, tell_summary
from ...model.errors import BartNerError, BartNerWarning
from .copies import CopiedInput, write_copy
from .redactor import Redactor

_KIND_OF_ENDING = {".csv": "csv", ".tsv": "tsv", ".parquet": "parquet"}


def redact_input(
    source: CopiedInput, model: str, load: Callable[[str], Redactor], *, output: str, overwrite: bool
) -> Progress:
    """The output is checked before the model is loaded. A summary goes to standard error."""
    shape, inputs = _shape(source, output), [source.path] if source.text is None else []
    replaces = [glob.escape(name.parts[0]) for name in source.files]
    check_output(output, inputs=inputs, model=model, folder=shape == "folder", replaces=replaces)
    job = None if is_stream(output) else Job(output, f"redacted {shape}", overwrite=overwrite)
    for beside in (job.partial, job.rejects) if job else ():
        check_output(beside, inputs=inputs, model=model)
    redactor = load(model)
    if redactor.unfound:
        warn(f"this model has no label for {', '.join(redactor.unfound)}", BartNerWarning, stacklevel=2)
    if job:
        note = run_job(
            source, redactor, job, lambda rows, to: write_copy(rows_of(rows), to, shape=shape, source=source)
        )
        progress = job.progress
    else:
        meter = Meter(progress := Progress({}), is_shown=source.text is None)
        chunks = meter.count(redactor.tagged_chunks(source, Position()))
        write_copy((task.row for chunk in chunks for task in chunk.tasks), output, shape=shape, source=source)
        meter.require_documents()
        note = meter.rate
    if source.text is None:
        tell_summary(f"copied, {progress.entities:,} placeholders", progress, job, note)
    return progress


def _shape(source: CopiedInput, output: str) -> str:
    is_many = source.text is None and (len(source.files) > 1 or source.location.is_dir())
    named = ending(PurePosixPath(output))
    if named in (".jsonl", ".ndjson") or (is_many and is_stream(output)):
        return "jsonl"
    kinds = [source.layout_of(*each)["kind"] for each in source.files.items()] if not is_many else []
    if named in _KIND_OF_ENDING and not source.is_pipe and kinds != [_KIND_OF_ENDING[named]]:
        raise BartNerError(f"{output}: a copy has its input's format, or else JSON Lines; give it another ending")
    if kinds == ["parquet"] and is_stream(output):
        raise BartNerError("Parquet cannot go to a stream; name a file with --output")
    return "folder" if is_many else "file"
