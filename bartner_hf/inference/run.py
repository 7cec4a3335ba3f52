"""Tags a whole input: into a file that can be carried on with, or into a stream."""

import errno
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from rich.console import Console

from ..corpora import write_documents
from ..display.terminal import print_documents
from ..files.guard import STANDARD_OUTPUT, is_stream
from ..model.errors import BartNerError
from .chunks import Chunk, InputChangedError, Position, read_chunks
from .inputs import Input
from .job import Job, json_lines
from .meter import Meter
from .outputs import check_tagged_output, convert_tagged, tagged_format
from .progress import Progress
from .tagger import Tagger

_REJECTS_TOLD = 5


def tag_input(
    source: Input,
    model: str,
    load: Callable[[str], Tagger],
    *,
    output: str,
    to: str | None,
    overwrite: bool,
    allow_loss: bool,
) -> Progress:
    """The output is checked before the model is loaded. A summary goes to standard error."""
    format = tagged_format(output, to)
    check_tagged_output(output, format, source, model)
    job = None
    if not is_stream(output):
        job = Job(output, format, overwrite=overwrite)
        for beside in (job.partial, job.rejects):
            check_tagged_output(str(beside), "jsonl", source, model)
    elif format == "parquet":
        raise BartNerError("Parquet cannot go to a stream; name a file with --output")
    tagger = load(model)
    by_line = tagger.ner.processor.by_line(tagger.options["newline_ends_sentence"]).newline_ends_sentence
    write = partial(write_documents, format=format, allow_loss=allow_loss, newline_ends_sentence=by_line)
    if job:
        convert = partial(convert_tagged, format=format, source=source, write=write)
        note, progress = run_job(source, tagger, job, convert), job.progress
    else:
        progress, on_terminal = Progress({}), output in STANDARD_OUTPUT and sys.stdout.isatty()
        meter = Meter(progress, is_shown=source.text is None and not on_terminal)
        chunks = meter.count(tagger.tagged_chunks(source, Position()))
        documents = (task.document for chunk in chunks for task in chunk.tasks)
        if on_terminal and output == "-" and to is None:
            print_documents(documents, show_ids=source.text is None, console=Console(file=sys.stdout))
        elif format == "jsonl":
            _stream_lines(chunks, output)
        else:
            write(documents, output)
        meter.require_documents()
        note = meter.rate
    if source.text is None:
        tell_summary(f"tagged, {progress.entities:,} entities", progress, job, note)
    return progress


def tell_summary(done: str, progress: Progress, job: Job | None, note: str) -> None:
    see = f"; see {job.rejects}" if job and progress.rejected else ""
    print(f"{progress.documents:,} document(s) {done}, {progress.rejected:,} rejected ({note}){see}", file=sys.stderr)


def _stream_lines(chunks: Iterable[Chunk], output: str) -> None:
    with nullcontext(sys.stdout.buffer) if output in STANDARD_OUTPUT else Path(output).open("wb") as stream:
        for chunk in chunks:
            stream.write(json_lines(task.tagged_row() for task in chunk.tasks))
            stream.flush()


def run_job(source: Input, tagger: Tagger, job: Job, convert: Callable[[Path, Path], None]) -> str:
    """Returns a note about this run. `convert` is for `Job.publish`."""
    with job.locked():
        try:
            settings = _settings(source, tagger)
            is_published = job.open(settings)
            meter = Meter(progress := job.progress, rejects_told=_REJECTS_TOLD)
            if is_published:
                if settings["the input"] is None and next(read_chunks(source, progress.position, 1), None):
                    raise InputChangedError
                note = "already complete"
            else:
                if progress.documents:
                    print(f"carrying on after {progress.documents:,} document(s)", file=sys.stderr)
                for chunk in meter.count(tagger.tagged_chunks(source, progress.position)):
                    job.add(chunk)
                note = meter.rate
                job.publish(convert)
            job.close()
        except InputChangedError:
            if job.partial.exists():
                cause = f"since it was begun, the input changed; delete {job.partial} to start again"
                raise BartNerError(f"cannot carry on with {job.name}: {cause}") from None
            raise BartNerError(f"{job.name} exists and is from another input; --overwrite replaces it") from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            cause = f"{job.name}: cannot write: {error.strerror}"
            raise BartNerError(f"{cause}; once there is room, the same command carries on") from error
    meter.require_documents()
    return note


def _settings(source: Input, tagger: Tagger) -> dict[str, object]:
    """All that decides the rows, as progress files store it. Device, batch size and workers may change freely."""
    options = {name: value for name, value in tagger.options.items() if name not in ("batch_size", "nested")}
    options["no_nested"] = not tagger.options["nested"] or None  # unset in the jobs of earlier releases
    options |= {name: getattr(source, name) for name in ("text_column", "id_column", "max_characters", "quotes")}
    options |= {"from" if name == "format" else name: value for name, value in source.options.items() if value}
    options |= {"backend": tagger.backend, **tagger.settings}
    named = {f"--{name.replace('_', '-')}": value for name, value in options.items()}
    return {"the input": source.fingerprint(), "the model": tagger.fingerprint(), "--quantize": tagger.quantize} | named
