"""`bartner evaluate`."""

from dataclasses import asdict
from typing import Annotated

import typer

from ..corpora import read_documents, write_documents
from ..display.report import print_report
from ..evaluation.run import evaluate_model
from ..loading.pipelines import load_pipeline
from .options import JsonOption, KeptLabels, LoadingFlags, ModelOption, ReadingFlags, TaggingFlags


def evaluate(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="The annotated corpus: a file or a folder.")],
    model: ModelOption,
    as_json: JsonOption = False,
    analyses: Annotated[
        bool, typer.Option("--analyses", help="Add recall by position, and the rates of invalid outputs.")
    ] = False,
    unconstrained: Annotated[bool, typer.Option("--unconstrained", help="Score the paper's search.")] = False,
    output: Annotated[str | None, typer.Option(metavar="PATH", help="Also write the predictions.")] = None,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
    loading: LoadingFlags,
    tagging: TaggingFlags,
) -> None:
    """Tag an annotated corpus and score the result against it."""
    wanted = read_documents(gold, **reading.options())
    ner = load_pipeline(model, **asdict(loading))
    report, found = evaluate_model(
        ner.model,
        ner.processor,
        wanted,
        scored_labels=labels,
        analyses=analyses,
        constrained=not unconstrained,
        **asdict(tagging),
    )
    if output is not None:
        write_documents(found, output)
    print_report(report, as_json=as_json)
