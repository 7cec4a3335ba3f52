"""`bartner tag`."""

import sys
from typing import Annotated, Any

import typer

from ..bulk.file_records import KINDS
from ..bulk.outputs import OUTPUT_FORMATS, output_format
from ..bulk.rows import MAX_CHARACTERS
from ..bulk.sources import Source
from ..corpora import READ_FORMATS
from ..model.errors import BartNerError
from ..model.tagging import BATCH_SIZE
from ..starters import DEFAULT_STARTER
from .options import (
    THRESHOLD_HELP,
    AllowLossOption,
    ColumnsOption,
    EncodingOption,
    ModelOption,
    QuantizeOption,
    SkipBadOption,
    TagNamesOption,
    read_options,
)

SOME_REJECTED = 3

_FROM_HELP = (
    "By default told from the name and the content. A plain text file is one document (text), or one a line (lines). "
    f"One of {', '.join(dict.fromkeys((*KINDS, *READ_FORMATS)))}."
)


def _option(panel: str, help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **settings)


def tag(
    model: ModelOption = DEFAULT_STARTER,
    text: Annotated[str | None, typer.Argument(help="The text to tag. After --ray, the cluster's address.")] = None,
    path: Annotated[
        str | None, typer.Option("--input", metavar="PATH", help="A file, a folder, or - for standard input.")
    ] = None,
    output: Annotated[
        str, typer.Option(metavar="PATH", help="A file, or a folder for brat. A stopped job carries on there.")
    ] = "-",
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help=f"By default jsonl: {', '.join(OUTPUT_FORMATS)}.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace existing output.")] = False,
    allow_loss: AllowLossOption = False,
    threshold: Annotated[float | None, _option("Model", THRESHOLD_HELP, min=0, max=1)] = None,
    num_beams: Annotated[int | None, _option("Model", "By default the model's own.", min=1)] = None,
    batch_size: Annotated[int, _option("Model", "Windows in a batch.", min=1)] = BATCH_SIZE,
    device: Annotated[str | None, _option("Model", "Such as cpu or cuda:0. By default a GPU, if any.")] = None,
    format: Annotated[str | None, _option("Reading", _FROM_HELP, "--from", metavar="FORMAT")] = None,
    text_column: Annotated[str | None, _option("Reading", "By default text.", metavar="NAME")] = None,
    id_column: Annotated[str | None, _option("Reading", "By default id, or else the position.", metavar="NAME")] = None,
    max_characters: Annotated[int, _option("Reading", "Reject longer documents.", min=1)] = MAX_CHARACTERS,
    encoding: EncodingOption = None,
    skip_bad: SkipBadOption = False,
    tag_names: TagNamesOption = None,
    columns: ColumnsOption = None,
    ray: Annotated[bool, _option("Ray", "Tag on a local Ray cluster, or with --ray ADDRESS on that.", "--ray")] = False,
    workers: Annotated[int | None, _option("Ray", "By default one a GPU, or one for 4 CPUs.", min=1)] = None,
    quantize: QuantizeOption = None,
) -> None:
    """Find the entities of a text, a file or a folder. The exit status is 3 if some records were rejected."""
    from transformers.utils.logging import disable_progress_bar

    from ..bulk.job import Job
    from ..bulk.run import is_stream, tag_to_file, tag_to_stream
    from ..bulk.tagger import Tagger

    # typer has no options with an optional value, so the address arrives as the argument.
    address, text = (text, None) if ray else (None, text)
    if text is not None and path is not None:
        raise BartNerError("give either a text or --input, not both")
    if text is None and path is None and sys.stdin.isatty():
        raise BartNerError("give a text or --input, or pipe text in")
    options = read_options(format, None, skip_bad, encoding, tag_names, columns)
    source = Source("-" if path is None else path, text, text_column, id_column, max_characters, options)
    if ray and source.is_pipe:
        raise BartNerError("--ray needs a file or a folder as --input")
    if workers and not ray:
        raise BartNerError("--workers needs --ray")
    written = output_format(to, output)
    job = None if is_stream(output) else Job(output, written, overwrite=overwrite)

    disable_progress_bar()
    settings: dict[str, Any] = {
        "threshold": threshold,
        "num_beams": num_beams,
        "batch_size": batch_size,
        "quantize": quantize,
    }
    if ray:
        from ..bulk.ray_job import ClusterTagger

        tagger: Tagger = ClusterTagger(model, address=address, workers=workers, device=device, **settings)
    else:
        tagger = Tagger(model, device=device, **settings)

    if job:
        summary = tag_to_file(source, tagger, job, allow_loss=allow_loss)
    else:
        is_drawn = output == "-" and to is None and sys.stdout.isatty()
        summary = tag_to_stream(source, tagger, output, None if is_drawn else written, allow_loss=allow_loss)
    if text is None:
        print(summary, file=sys.stderr)
    if summary.rejected:
        raise typer.Exit(SOME_REJECTED)
