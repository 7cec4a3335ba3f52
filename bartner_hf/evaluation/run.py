"""Tags an annotated corpus with a model, and scores the result."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any
from warnings import warn

from tqdm.auto import tqdm

from ..files.batches import batched
from ..limits import check_nesting
from ..model.entities import Document, Entity
from ..model.errors import BartNerWarning
from ..model.options import SEARCH_OPTIONS, Options
from ..model.tagging import for_labels
from .alignment import keep_labels
from .scores import score_documents
from .sentences import recall_by_position

_BATCH_CHARACTERS = 50_000


def evaluate_model(
    ner: Any,
    gold: Sequence[Document],
    options: Options,
    *,
    labels: Collection[str] | None,
    steps: Sequence[Any] = (),
    analyses: bool = False,
) -> tuple[dict[str, Any], list[Document]]:
    """The report and the tagged documents. An open model is asked for the scored `labels`, or else for the gold's."""
    scored = [keep_labels(document, labels) for document in gold]
    for document in scored:  # before the tagging, which takes long
        check_nesting(document.id, document.entities)
    present = sorted({entity.label for document in scored for entity in document.entities})
    scored = [replace(each, entities=tuple(_as_asked(entity, options) for entity in each.entities)) for each in scored]
    shown = [replace(each, entities=tuple(entity.bare() for entity in each.entities)) for each in scored]
    if ner.config.is_open:
        options = options.but(labels=labels or present or None, **_questions(ner.config, scored, options))
    elif not options.given and (unknown := [label for label in present if label not in ner.config.labels]):
        advice = "Those entities count as missed; --labels chooses what is scored"
        warn(f"the model lacks the labels {', '.join(unknown)}. {advice}", BartNerWarning, stacklevel=2)
    for step in steps:
        step.check_labels(present if options.given else options.labels or ner.config.labels)
    progress = tqdm(shown, desc="tagging", unit=" documents", disable=None, leave=False)
    batches = batched(progress, (lambda document: len(document.text), _BATCH_CHARACTERS))
    found = [document for batch in batches for document in ner.tag(batch, options)]
    for step in steps:
        found = step(found)
    by_line = reads_by_line(ner, options)
    report = score_documents(scored, found, labels=labels, newline_ends_sentence=by_line)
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


def _as_asked(entity: Entity, options: Options) -> Entity:
    """Without the attributes, or the relations, that a call which names some leaves out."""
    attributes, relations = entity.attributes, entity.relations
    if attributes and options.attributes is not None:
        attributes = {name: value for name, value in attributes.items() if name in options.attributes}
    if relations and options.relations is not None:
        relations = tuple(each for each in relations if each.label in options.relations)
    return replace(entity, attributes=attributes, relations=relations)


def _questions(config: Any, gold: Sequence[Document], options: Options) -> dict[str, list[str]]:
    """The gold's attributes and relations, for an open model that was not trained on just these."""
    entities, known = [entity for document in gold for entity in document.entities], config.attributes or {}
    # Of an attribute that it has not learned, a model can only say yes or no.
    said = (each for entity in entities for each in (entity.attributes or {}).items())
    names = {
        "attributes": {name for name, value in said if name in known or isinstance(value, bool)},
        "relations": {each.label for entity in entities for each in entity.relations or ()},
    }
    unasked = (kind for kind in names if config.answers and getattr(options, kind) is None)
    return {kind: sorted(names[kind]) for kind in unasked if names[kind] != set(getattr(config, kind) or ())}


def reads_by_line(ner: Any, options: Options) -> bool:
    return ner.engine(options).processor.by_line(options.newline_ends_sentence).newline_ends_sentence
