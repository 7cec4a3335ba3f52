"""`bartner tag`."""

import sys
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated

import typer

from ..corpora import READ_FORMATS
from ..inference.inputs import Input
from ..inference.outputs import tagged_output
from ..inference.ray_job import Cluster
from ..inference.run import run_job
from ..inference.tagger import Tagger
from ..inference.tasks import MAX_CHARACTERS
from ..model.errors import BartNerError
from ..starters import DEFAULT_MODEL, OPEN_MODEL
from .options import (
    MODEL_HELP,
    AllowLossOption,
    LinkingFlags,
    LoadingFlags,
    Names,
    ReadingFlags,
    TaggingFlags,
    ToOption,
    flag,
    names_flag,
)

SOME_REJECTED = 3

_FROM_HELP = (
    "By default told from the name and the content. A plain text file is one document (text), or one a line (lines). "
    f"One of {', '.join(READ_FORMATS)}."
)
_QUOTES_HELP = "Whether quotation marks in CSV and TSV enclose cells, or are ordinary characters."
_MODEL_HELP = f"{MODEL_HELP} By default {DEFAULT_MODEL}, or {OPEN_MODEL} with --labels, --attributes or --relations."
_LABELS_HELP = "What to find, such as person,order number. A=words describes a label. A closed model keeps only these."
_OUTPUT_HELP = "A file, or a folder for brat. A stopped job carries on there."

InputOption = Annotated[str | None, flag(None, "A file, a folder, or - for standard input.", "--input", metavar="PATH")]
OverwriteOption = Annotated[bool, flag(None, "Replace existing output.", "--overwrite")]


@dataclass(frozen=True)
class InputFlags(ReadingFlags):
    format: Annotated[str | None, flag("Reading", _FROM_HELP, "--from", metavar="FORMAT")] = None
    text_column: Annotated[str | None, flag("Reading", "By default text.", metavar="NAME")] = None
    id_column: Annotated[str | None, flag("Reading", "By default id, or else the position.", metavar="NAME")] = None
    max_characters: Annotated[int, flag("Reading", "Reject longer documents.", min=1)] = MAX_CHARACTERS
    quotes: Annotated[bool | None, flag("Reading", _QUOTES_HELP, "--quotes/--no-quotes", show_default=False)] = None

    def open(
        self, path: str | None, text: str | None = None, kind: type[Input] = Input, *, given: bool = False
    ) -> Input:
        """The text, the path, or else standard input."""
        if text is not None and path is not None:
            raise BartNerError("give either a text or --input, not both")
        if text is None and path is None and sys.stdin.isatty():
            raise BartNerError("give a text or --input, or pipe text in")
        path, columns = "-" if path is None else path, (self.text_column, self.id_column)
        return kind(path, text, *columns, self.max_characters, self.options(), self.quotes, given)


@dataclass(frozen=True)
class RayFlags:
    ray: Annotated[bool, flag("Ray", "Run on a local Ray cluster, or with --ray ADDRESS on that.", "--ray")] = False
    workers: Annotated[int | None, flag("Ray", "By default one a GPU, or one for 4 CPUs.", min=1)] = None

    def cluster(self, argument: str | None, loading: LoadingFlags) -> tuple[Cluster | None, str | None]:
        """The cluster, and the command's argument unless that was its address."""
        if self.workers and not self.ray:
            raise BartNerError("--workers needs --ray")
        if self.ray and loading.device not in (None, "cpu", "cuda"):
            raise BartNerError("with --ray, --device is cpu or cuda: Ray gives each worker a GPU of its own")
        device = loading.device or ("cpu" if loading.quantize == "int8" or loading.backend == "onnx" else None)
        return (Cluster(argument, self.workers, device), None) if self.ray else (None, argument)


def tag(
    model: Annotated[str | None, flag(None, _MODEL_HELP, metavar="M")] = None,
    text: Annotated[str | None, typer.Argument(help="The text to tag. After --ray, the cluster's address.")] = None,
    path: InputOption = None,
    labels: Annotated[Names, names_flag("Model", _LABELS_HELP, "A,B")] = None,
    output: Annotated[str, flag(None, _OUTPUT_HELP, metavar="PATH")] = "-",
    to: ToOption = None,
    overwrite: OverwriteOption = False,
    allow_loss: AllowLossOption = False,
    *,
    reading: InputFlags,
    loading: LoadingFlags,
    tagging: TaggingFlags,
    linking: LinkingFlags,
    ray: RayFlags,
) -> None:
    """Find the entities of a text, a file or a folder. The exit status is 3 if some records were rejected."""
    cluster, text = ray.cluster(text, loading)
    source, options = reading.open(path, text, given=tagging.given), tagging.options(labels)
    if model is None:
        model = OPEN_MODEL if labels or options.attributes or options.relations else DEFAULT_MODEL
    steps = linking.steps()
    if tagging.given and linking.link_labels:
        source.check_labels(steps[0].check_labels)
    load = partial(Tagger, model, options, steps=steps, **asdict(loading))
    tagged = tagged_output(source, output, to, overwrite=overwrite, allow_loss=allow_loss)
    if run_job(
        source, load, tagged, model=model, inputs=[linking.vocabulary], batch_size=options.batch_size, cluster=cluster
    ).rejected:
        raise typer.Exit(SOME_REJECTED)
