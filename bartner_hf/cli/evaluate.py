"""`bartner evaluate`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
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
from ..model.tagging import read_windows, tag_documents
from .options import (
    JsonOption,
    KeptLabels,
    LoadingFlags,
    ModelOption,
    ReadingFlags,
    TaggingFlags,
)

_CHUNK_CHARACTERS = 50_000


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
    names = labels
    ner = load_pipeline(model, **asdict(loading))
    scored = {entity.label for document in wanted for entity in keep_labels(document, names).entities}
    if unknown := sorted(scored - set(ner.processor.labels)):
        advice = "Those entities count as missed; --labels chooses what is scored"
        warn(f"the model lacks the labels {', '.join(unknown)}. {advice}", BartNerWarning, stacklevel=1)

    search: dict[str, Any] = {"num_beams": tagging.num_beams, "batch_size": tagging.batch_size}
    found: list[Document] = []
    for chunk in _chunks(wanted, "tagging"):
        found += tag_documents(
            ner.model, ner.processor, chunk, threshold=tagging.threshold, constrained=not unconstrained, **search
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
