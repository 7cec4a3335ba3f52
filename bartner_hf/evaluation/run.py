"""Tags an annotated corpus with a model, and scores the result."""

from collections.abc import Collection, Sequence
from typing import Any
from warnings import warn

from tqdm.auto import tqdm

from ..files.batches import batched
from ..limits import check_nesting
from ..model.entities import Document
from ..model.errors import BartNerWarning
from ..model.options import SEARCH_OPTIONS, Options
from ..model.tagging import for_labels
from .alignment import keep_labels
from .scores import score_documents
from .sentences import recall_by_position

_BATCH_CHARACTERS = 50_000


def evaluate_model(
    ner: Any, gold: Sequence[Document], options: Options, *, labels: Collection[str] | None, analyses: bool = False
) -> tuple[dict[str, Any], list[Document]]:
    """The report and the tagged documents. An open model is asked for the scored `labels`, or else for the gold's."""
    scored = [keep_labels(document, labels) for document in gold]
    for document in scored:  # before the tagging, which takes long
        check_nesting(document.id, document.entities)
    present = sorted({entity.label for document in scored for entity in document.entities})
    if ner.config.is_open:
        options = options.but(labels=labels or present or None)
    elif unknown := [label for label in present if label not in ner.config.labels]:
        advice = "Those entities count as missed; --labels chooses what is scored"
        warn(f"the model lacks the labels {', '.join(unknown)}. {advice}", BartNerWarning, stacklevel=2)
    progress = tqdm(gold, desc="tagging", unit=" documents", disable=None, leave=False)
    batches = batched(progress, (lambda document: len(document.text), _BATCH_CHARACTERS))
    found = [document for batch in batches for document in ner.tag(batch, options)]
    by_line = reads_by_line(ner, options)
    report = score_documents(gold, found, labels=labels, newline_ends_sentence=by_line)
    if analyses:
        from .analyses import draft_report, invalid_rates  # needs torch

        model, processor = ner.model, ner.processor.by_line(by_line)
        processor = for_labels(model, processor, options.labels)[0] if options.labels else processor
        report["recall_by_position"] = recall_by_position(zip(scored, found, strict=True), by_line)
        report |= draft_report(model, processor, scored, labels) if model.config.verifier else {}
        search = options.but(constrained=False, decoding="search").among(("batch_size", *SEARCH_OPTIONS))
        read = model.read_windows(processor, processor.cut(gold), **search)
        report["invalid_outputs"] = invalid_rates(window for windows in read for window in windows)
    return report, found


def reads_by_line(ner: Any, options: Options) -> bool:
    return ner.processor.by_line(options.newline_ends_sentence).newline_ends_sentence
