"""`bartner evaluate`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any
from warnings import warn

import typer
from tqdm.auto import tqdm

from ..corpora import read_documents, write_documents
from ..display.report import print_report
from ..evaluation import score_documents
from ..evaluation.alignment import keep_labels
from ..evaluation.analyses import invalid_rates, recall_by_position
from ..loading.pipelines import load_pipeline
from ..model.entities import Document
from ..model.errors import BartNerWarning
from ..model.tagging import BATCH_SIZE, read_windows, tag_documents
from .options import (
    THRESHOLD_HELP,
    ColumnsOption,
    EncodingOption,
    FromOption,
    LabelsOption,
    ModelOption,
    QuantizeOption,
    SkipBadOption,
    TagNamesOption,
    read_options,
    split_names,
)

_CHUNK_CHARACTERS = 50_000


def evaluate(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="The annotated corpus: a file or a folder.")],
    model: ModelOption,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, with scores from 0 to 1.")] = False,
    analyses: Annotated[
        bool, typer.Option("--analyses", help="Add recall by position, and the rates of invalid outputs.")
    ] = False,
    unconstrained: Annotated[bool, typer.Option("--unconstrained", help="Score the paper's search.")] = False,
    output: Annotated[str | None, typer.Option(metavar="PATH", help="Also write the predictions.")] = None,
    threshold: Annotated[float | None, typer.Option(min=0, max=1, help=THRESHOLD_HELP)] = None,
    num_beams: Annotated[int | None, typer.Option(min=1, help="By default the model's own.")] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Windows in a batch.")] = BATCH_SIZE,
    device: Annotated[str | None, typer.Option(help="Such as cpu or cuda:0. By default a GPU, if any.")] = None,
    format: FromOption = None,
    labels: LabelsOption = None,
    skip_bad: SkipBadOption = False,
    encoding: EncodingOption = None,
    tag_names: TagNamesOption = None,
    columns: ColumnsOption = None,
    quantize: QuantizeOption = None,
) -> None:
    """Tag an annotated corpus and score the result against it."""
    wanted = read_documents(gold, **read_options(format, None, skip_bad, encoding, tag_names, columns))
    names = split_names(labels)
    ner = load_pipeline(model, device=device, quantize=quantize)
    scored = {entity.label for document in wanted for entity in keep_labels(document, names).entities}
    if unknown := sorted(scored - set(ner.processor.labels)):
        advice = "Those entities count as missed; --labels chooses what is scored"
        warn(f"the model lacks the labels {', '.join(unknown)}. {advice}", BartNerWarning, stacklevel=1)

    search: dict[str, Any] = {"num_beams": num_beams, "batch_size": batch_size}
    found: list[Document] = []
    for chunk in _chunks(wanted, "tagging"):
        found += tag_documents(
            ner.model, ner.processor, chunk, threshold=threshold, constrained=not unconstrained, **search
        )
    by_line = ner.processor.newline_ends_sentence
    report = score_documents(wanted, found, labels=names, newline_ends_sentence=by_line)
    if analyses:
        pairs = [(keep_labels(document, names), tagged) for document, tagged in zip(wanted, found, strict=True)]
        report["recall_by_position"] = recall_by_position(pairs, newline_ends_sentence=by_line)
        report["invalid_outputs"] = invalid_rates(
            reading
            for chunk in _chunks(wanted, "without constraints")
            for readings in read_windows(
                ner.model, ner.processor, ner.processor.cut(chunk), constrained=False, **search
            )
            for reading in readings
        )
    if output is not None:
        write_documents(found, output)
    print_report(report, as_json=as_json)


def _chunks(documents: Sequence[Document], description: str) -> Iterator[Sequence[Document]]:
    """Runs of documents long enough to batch well, with a progress bar on a terminal."""
    with tqdm(total=len(documents), desc=description, unit=" documents", disable=None, leave=False) as progress:
        start = characters = 0
        for stop, document in enumerate(documents, 1):
            characters += len(document.text)
            if characters >= _CHUNK_CHARACTERS or stop == len(documents):
                yield documents[start:stop]
                progress.update(stop - start)
                start, characters = stop, 0
