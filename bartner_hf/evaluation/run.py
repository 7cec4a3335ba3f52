"""Tags an annotated corpus with a model, and scores the result."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any
from warnings import warn

from torch.nn import Module
from tqdm.auto import tqdm

from ..files.batches import batched
from ..limits import check_nesting
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from ..model.modeling_bartner import BartForPointerNER
from ..model.options import NO_OPTIONS
from ..model.processing_bartner import BartNerProcessor
from ..model.tagging import for_labels, tag_documents
from .alignment import keep_labels
from .analyses import invalid_rates, recall_by_position
from .drafts import draft_report
from .scores import score_documents

_BATCH_CHARACTERS = 50_000


def evaluate_model(
    model: BartForPointerNER,
    processor: BartNerProcessor,
    gold: Sequence[Document],
    *,
    scored_labels: Collection[str] | None = None,
    analyses: bool = False,
    threshold: float | None = None,
    **search: Any,
) -> tuple[dict[str, Any], list[Document]]:
    """The report of `score_documents`, and the tagged documents. `threshold` and `search` go to `tag_documents`.

    An open model is asked for `scored_labels`, which may map to descriptions, or else for the gold's labels.
    """
    if analyses and not isinstance(model, Module):
        raise BartNerError("--analyses runs the search, which needs the torch backend")
    processor = processor.by_line(search.pop("newline_ends_sentence", None))
    scored = [keep_labels(document, scored_labels) for document in gold]
    for document in scored:  # before the tagging, which takes long
        check_nesting(document.id, document.entities)
    present = {entity.label for document in scored for entity in document.entities}
    if model.config.is_open and (asked := scored_labels or present):
        processor, _ = for_labels(model, processor, asked)
    if unknown := sorted(present - {*processor.labels}):
        advice = "Those entities count as missed; --labels chooses what is scored"
        warn(f"the model lacks the labels {', '.join(unknown)}. {advice}", BartNerWarning, stacklevel=2)
    found: list[Document] = []
    for batch in _batches(gold, "tagging"):
        found += tag_documents(model, processor, batch, NO_OPTIONS.but(threshold=threshold, **search))
    by_line = processor.newline_ends_sentence
    report = score_documents(gold, found, labels=scored_labels, newline_ends_sentence=by_line)
    if analyses:
        report["recall_by_position"] = recall_by_position(
            zip(scored, found, strict=True), newline_ends_sentence=by_line
        )
        if model.config.verifier:
            report |= draft_report(model, processor, scored, labels=scored_labels)
        unconstrained: dict[str, Any] = search | {"constrained": False, "decoding": "search"}
        unconstrained.pop("nested", None)
        report["invalid_outputs"] = invalid_rates(
            window
            for batch in _batches(gold, "without constraints")
            for windows in model.read_windows(processor, processor.cut(batch), **unconstrained)
            for window in windows
        )
    return report, found


def _batches(documents: Sequence[Document], description: str) -> Iterator[Sequence[Document]]:
    """Runs of documents long enough to batch well, with a progress bar on a terminal."""
    with tqdm(total=len(documents), desc=description, unit=" documents", disable=None, leave=False) as progress:
        for batch in batched(documents, (lambda document: len(document.text), _BATCH_CHARACTERS)):
            yield batch
            progress.update(len(batch))
