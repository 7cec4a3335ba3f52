"""Runs a step over a whole input: into a file that can be carried on with, or into a stream."""

import glob
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from ..files.guard import STANDARD_OUTPUT, Name, check_output, is_stream
from ..files.writing import WriteError, full_disk_as_error
from ..model.errors import BartNerError
from ..model.settings import BATCH_SIZE
from .chunks import Chunk, InputChangedError, Position, read_chunks
from .inputs import Input
from .job import Job, json_lines
from .outputs import Output
from .progress import Meter, Progress
from .ray_job import Cluster
from .tagger import Step

_REJECTS_TOLD = 5


def run_job(
    source: Input,
    load: Callable[..., Step],
    output: Output,
    *,
    model: str,
    inputs: Sequence[Name | None] = (),
    batch_size: int = BATCH_SIZE,
    cluster: Cluster | None = None,
) -> Progress:
    """The output is checked, also against `model` and further `inputs`, before the step is loaded.

    Ray's workers call `load(device=...)` too. A summary goes to standard error.
    """
    check = partial(check_output, inputs=[source.path if source.text is None else None, *inputs], model=model)
    claimed = {glob.escape(name.split("/")[0]) for name in output.claims}
    check(output.path, folder=output.folder, replaces=claimed)
    job = None if is_stream(output.path) else Job(output, check)
    step = output.step = load(device="cpu") if cluster else load()

    def done(start: Position) -> Iterator[Chunk]:
        chunks = read_chunks(source, start, batch_size)
        if cluster:
            return cluster.run(load, step.settings, chunks)
        return (chunk.with_documents(step(chunk.documents)) for chunk in chunks)

    if job:
        meter, note = _into_file(job, source, step, done)
    else:
        is_on_terminal = output.path in STANDARD_OUTPUT and sys.stdout.isatty()
        meter = Meter(Progress({}), is_shown=source.text is None and not is_on_terminal)
        _into_stream(meter.count(done(Position())), output)
        note = meter.rate
    meter.require_documents()
    progress = meter.progress
    if source.text is None:
        what = f"{progress.documents:,} document(s) {output.summary.format(entities=progress.entities)}"
        see = f"; see {job.rejects}" if job and progress.rejected else ""
        print(f"{what}, {progress.rejected:,} rejected ({note}){see}", file=sys.stderr)
    return progress


def _into_stream(chunks: Iterator[Chunk], output: Output) -> None:
    if output.write:
        output.write((output.row(task) for chunk in chunks for task in chunk.tasks), output.path)
        return
    with nullcontext(sys.stdout.buffer) if output.path in STANDARD_OUTPUT else Path(output.path).open("wb") as stream:
        for chunk in chunks:
            stream.write(json_lines(map(output.row, chunk.tasks)))
            stream.flush()


def _into_file(job: Job, source: Input, step: Step, done: Callable[[Position], Iterator[Chunk]]) -> tuple[Meter, str]:
    try:
        with job.locked(), full_disk_as_error(job.name):
            is_published = job.open(settings := source.settings() | step.settings)
            meter, note = Meter(progress := job.progress, rejects_told=_REJECTS_TOLD), "already complete"
            if not is_published:
                if progress.documents:
                    print(f"carrying on after {progress.documents:,} document(s)", file=sys.stderr)
                for chunk in meter.count(done(progress.position)):
                    job.add(chunk)
                note = meter.rate
                job.publish()
            elif settings["the input"] is None and next(read_chunks(source, progress.position, 1), None):
                raise InputChangedError
            job.close()
    except InputChangedError:
        if job.partial.exists():
            cause = f"since it was begun, the input changed; delete {job.partial} to start again"
            raise BartNerError(f"cannot carry on with {job.name}: {cause}") from None
        raise BartNerError(f"{job.name} exists and is from another input; --overwrite replaces it") from None
    except WriteError as error:
        raise BartNerError(f"{error}; once there is room, the same command carries on") from error
    return meter, note
