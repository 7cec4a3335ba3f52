"""`bartner evaluate`."""

from dataclasses import asdict
from typing import Annotated

import typer

from ..corpora import read_documents, write_documents
from ..corpora.writer import output_format
from ..display.report import print_report
from ..files.guard import check_output
from ..loading.pipelines import load_pipeline
from ..model.errors import BartNerError
from ..model.labels import described
from .options import (
    AllowLossOption,
    JsonOption,
    LinkingFlags,
    LoadingFlags,
    ModelOption,
    Names,
    ReadingFlags,
    TaggingFlags,
    names_flag,
)

_LABELS_HELP = (
    "Score only these labels. An open model is asked for them, or else for the gold's; A=words describes one."
)


def evaluate(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="The annotated corpus: a file or a folder.")],
    model: ModelOption,
    as_json: JsonOption = False,
    analyses: Annotated[
        bool, typer.Option("--analyses", help="Add recall by position, and the rates of invalid outputs.")
    ] = False,
    unconstrained: Annotated[bool, typer.Option("--unconstrained", help="Score the paper's search.")] = False,
    output: Annotated[str | None, typer.Option(metavar="PATH", help="Also write the predictions.")] = None,
    allow_loss: AllowLossOption = False,
    labels: Annotated[Names, names_flag("Reading", _LABELS_HELP, "A,B")] = None,
    *,
    reading: ReadingFlags,
    loading: LoadingFlags,
    tagging: TaggingFlags,
    linking: LinkingFlags,
) -> None:
    """Tag an annotated corpus and score the result against it."""
    from ..evaluation.run import evaluate_model, reads_by_line

    if analyses and loading.backend == "onnx":
        raise BartNerError("--analyses runs the search, which needs the torch backend")
    if analyses and tagging.given:
        raise BartNerError("--analyses is about finding entities, so it does not go with --given")
    check_output(output or "-", inputs=[gold, linking.vocabulary], model=model)
    format = output_format(output or "-")
    wanted = read_documents(gold, **reading.options())
    ner = load_pipeline(model, **asdict(loading))
    options = ner.options.but(constrained=not unconstrained, **asdict(tagging))
    scored = described(labels) if labels and ner.config.is_open else labels
    report, found = evaluate_model(ner, wanted, options, labels=scored, steps=linking.steps(), analyses=analyses)
    print_report(report, as_json=as_json)  # first, so that a failed write does not cost the scores
    if output:
        by_line = reads_by_line(ner, options)
        write_documents(found, output, format=format, allow_loss=allow_loss, newline_ends_sentence=by_line)
