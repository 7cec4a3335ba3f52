"""Tags a whole input: into a file that can be carried on with, or into a stream."""

import errno
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from rich.console import Console

from ..corpora import write_documents
from ..display.terminal import print_documents
from ..model.entities import Document
from ..model.errors import BartNerError
from .chunks import Chunk, InputChangedError, Position, read_chunks
from .inputs import Input
from .job import Job, json_lines
from .meter import Meter
from .outputs import convert_tagged, output_format
from .progress import Progress
from .tagger import Tagger

_REJECTS_TOLD = 5


def tag_input(
    source: Input, load: Callable[[], Tagger], *, output: str, to: str | None, overwrite: bool, allow_loss: bool
) -> Progress:
    """The output is checked before the model is loaded. A summary goes to standard error."""
    format, path = output_format(to, output), Path(output)
    if output in ("-", "/dev/stdout") or path.is_fifo() or path.is_char_device():  # these cannot be taken up again
        if format == "parquet":
            raise BartNerError("Parquet cannot go to a stream; name a file with --output")
        is_drawn = output == "-" and to is None and sys.stdout.isatty()
        output, tagger = "-" if output == "/dev/stdout" else output, load()
        progress = Progress({})
        meter = Meter(progress, is_shown=source.text is None and not (output == "-" and sys.stdout.isatty()))
        chunks = meter.count(tagger.tagged_chunks(source, Position()))
        if is_drawn:
            print_documents(_documents(chunks), show_ids=source.text is None, console=Console(file=sys.stdout))
        else:
            _to_stream(chunks, output, format, allow_loss)
        meter.require_documents()
        note, see = meter.rate, ""
    else:
        job = Job(output, format, overwrite=overwrite)
        if source.files and job.output.is_relative_to(source.location.resolve()):
            raise BartNerError(f"{output} is the input or lies inside it; write the output elsewhere")
        note, progress = _to_file(source, load(), job, allow_loss), job.progress
        see = f"; see {job.rejects}" if progress.rejected else ""
    if source.text is None:
        counts = f"{progress.documents:,} document(s) tagged, {progress.entities:,} entities"
        print(f"{counts}, {progress.rejected:,} rejected ({note}){see}", file=sys.stderr)
    return progress


def _documents(chunks: Iterable[Chunk]) -> Iterator[Document]:
    return (task.document for chunk in chunks for task in chunk.tasks)


def _to_stream(chunks: Iterable[Chunk], output: str, format: str, allow_loss: bool) -> None:
    if format != "jsonl":
        write_documents(_documents(chunks), output, format=format, allow_loss=allow_loss)
        return
    with nullcontext(sys.stdout.buffer) if output == "-" else Path(output).open("wb") as stream:
        for chunk in chunks:
            stream.write(json_lines(task.tagged_row() for task in chunk.tasks))
            stream.flush()


def _to_file(source: Input, tagger: Tagger, job: Job, allow_loss: bool) -> str:
    """Returns a note about this run."""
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
                job.publish(partial(convert_tagged, format=job.format, source=source, allow_loss=allow_loss))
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
    options = {name: value for name, value in tagger.options.items() if name != "batch_size"}
    options |= {name: getattr(source, name) for name in ("text_column", "id_column", "max_characters")}
    options |= {"from" if name == "format" else name: value for name, value in source.options.items() if value}
    named = {f"--{name.replace('_', '-')}": value for name, value in options.items()}
    return {"the input": source.fingerprint(), "the model": tagger.fingerprint(), "--quantize": tagger.quantize} | named
