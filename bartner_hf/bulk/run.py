"""Tags a whole input: into a file that can be carried on with, or into a stream."""

import errno
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich.console import Console

from ..corpora import write_documents
from ..display.terminal import print_documents
from ..model.entities import Document
from ..model.errors import BartNerError
from .chunks import Chunk, InputChangedError, Position, read_chunks
from .job import Job, json_lines
from .meter import Meter
from .outputs import convert_tagged
from .sources import Source
from .tagger import Tagger

_REJECTS_TOLD = 5


@dataclass(frozen=True)
class Summary:
    """The counts are the whole job's, and `note` is about this run."""

    documents: int
    entities: int
    rejected: int
    note: str
    rejects: Path | None = None

    def __str__(self) -> str:
        counts = f"{self.documents:,} document(s) tagged, {self.entities:,} entities, {self.rejected:,} rejected"
        return f"{counts} ({self.note})" + (f"; see {self.rejects}" if self.rejected and self.rejects else "")


def is_stream(output: str) -> bool:
    """Whether the output cannot be taken up again, as a pipe or a device cannot."""
    return output in ("-", "/dev/stdout") or Path(output).is_fifo() or Path(output).is_char_device()


def tag_to_stream(source: Source, tagger: Tagger, output: str, format: str | None, *, allow_loss: bool) -> Summary:
    """Without a `format`, entities are drawn for a terminal. Each reject is a warning."""
    output = "-" if output == "/dev/stdout" else output
    if format == "parquet":
        raise BartNerError("Parquet cannot go to a stream; name a file with --output")
    meter = Meter(is_shown=source.text is None and not (output == "-" and sys.stdout.isatty()))
    chunks = meter.count(tagger.tagged_chunks(source, Position()))
    if format is None:
        print_documents(_documents(chunks), show_ids=source.text is None, console=Console(file=sys.stdout))
    elif format != "jsonl":
        write_documents(_documents(chunks), output, format=format, allow_loss=allow_loss)
    else:
        with ExitStack() as stack:
            stream = sys.stdout.buffer if output == "-" else stack.enter_context(Path(output).open("wb"))
            for chunk in chunks:
                stream.write(json_lines(chunk.rows))
                stream.flush()
    meter.require_documents()
    return Summary(meter.documents, meter.entities, meter.rejected, meter.rate)


def _documents(chunks: Iterable[Chunk]) -> Iterator[Document]:
    return (Document.from_row(row) for chunk in chunks for row in chunk.rows)


def tag_to_file(source: Source, tagger: Tagger, job: Job, *, allow_loss: bool) -> Summary:
    if source.files and job.output.is_relative_to(source.location.resolve()):
        raise BartNerError(f"{job.name} is the input or lies inside it; write the output elsewhere")
    with job.locked():
        try:
            return _run(source, tagger, job, allow_loss)
        except InputChangedError:
            if job.partial.exists():
                raise BartNerError(
                    f"cannot carry on with {job.name}: since it was begun, the input changed; "
                    f"delete {job.partial} to start again"
                ) from None
            raise BartNerError(f"{job.name} exists and is from another input; --overwrite replaces it") from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            cause = f"{job.name}: cannot write: {error.strerror}"
            raise BartNerError(f"{cause}; once there is room, the same command carries on") from error


def _run(source: Source, tagger: Tagger, job: Job, allow_loss: bool) -> Summary:
    settings = _settings(source, tagger)
    is_published = job.open(settings)
    progress = job.progress
    meter = Meter(done_before=progress.documents, rejects_told=_REJECTS_TOLD)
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
    meter.require_documents()
    return Summary(progress.documents, progress.entities, progress.rejected, note, job.rejects)


def _settings(source: Source, tagger: Tagger) -> dict[str, object]:
    """All that decides the rows, as progress files store it. Device, batch size and workers may change freely."""
    options = {name: tagger.options[name] for name in ("threshold", "num_beams")} | {"quantize": tagger.quantize}
    options |= {name: getattr(source, name) for name in ("text_column", "id_column", "max_characters")}
    options |= {"from" if name == "format" else name: value for name, value in source.options.items() if value}
    named = {f"--{name.replace('_', '-')}": value for name, value in options.items()}
    return {"the input": source.fingerprint(), "the model": tagger.fingerprint()} | named
