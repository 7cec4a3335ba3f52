"""From documents to entities: cut, let the model read the windows, gather, and select."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from .entities import Document, Entity, WordIndex, consecutive_runs, entity_rows
from .errors import BartNerError, BartNerWarning
from .labels import Labels, as_known, check_open_labels, describe_labels
from .linearization import Reading
from .options import NO_OPTIONS, SEARCH_OPTIONS, Options
from .selection import Allowed, select, suits_any_labels
from .settings import Decoding, check
from .text_processor import Processor, TextProcessor, as_document
from .windows import CutText


class TaggingModel(Protocol):
    """A model in torch or in ONNX Runtime."""

    config: Any
    generation_config: Any

    def read_windows(self, processor: Any, cuts: Sequence[CutText], **options: Any) -> list[list[Reading]]: ...


def threshold_of(model: TaggingModel, given: float | None = None) -> float:
    """The least score of an entity: `given`, or else the one saved with the model, or else 0."""
    threshold = getattr(model.generation_config, "threshold", Decoding.threshold) if given is None else given
    check(Decoding, {"threshold": threshold})
    return threshold


def overlaps_of(config: Any) -> Allowed | None:
    return suits_any_labels if config.is_open else config.overlaps


def for_labels(model: TaggingModel, processor: Processor, labels: Labels) -> tuple[Processor, set[str]]:
    """The processor for a call with these labels, and their names. A closed model must have them all, in any case."""
    descriptions = describe_labels(labels, model.config.label_descriptions)
    if model.config.is_open:
        check_open_labels(descriptions)
        # In an order of our own, so that the caller's changes nothing.
        return processor.asking_for(dict(sorted(descriptions.items(), key=lambda each: each[1]))), set(descriptions)
    own = model.config.labels
    if unknown := (wanted := {as_known(name, own) for name in descriptions}) - set(own):
        cause = f"this model has no label {min(unknown)[:100]!r}, only {', '.join(own[:50])}"
        raise BartNerError(f"{cause}{' and more' if own[50:] else ''}. The starter `general` takes any labels")
    return processor, wanted


def tag_documents(
    model: TaggingModel, processor: TextProcessor, documents: Sequence[Document], options: Options = NO_OPTIONS
) -> list[Document]:
    """The documents with the model's entities in place of their own."""
    processor = processor.by_line(options.newline_ends_sentence).overlapping(options.stride)
    processor, wanted = (processor, None) if options.labels is None else for_labels(model, processor, options.labels)
    threshold, overlaps = threshold_of(model, options.threshold), overlaps_of(model.config)
    ignored = [options.ignore_labels] if isinstance(options.ignore_labels, str) else options.ignore_labels or ()
    cuts = processor.cut(documents)
    read, tagged = model.read_windows(processor, cuts, **options.among(("batch_size", *SEARCH_OPTIONS))), []
    for document, cut, readings in zip(documents, cuts, read, strict=True):
        if cut_short := [window for window, each in zip(cut.windows, readings, strict=True) if each.truncated]:
            warnings.warn(
                f"document {document.id}: the decoding budget ran out in {len(cut_short)} window(s), the first at "
                f"character {cut.words[cut_short[0].first_word][0]}, so entities may be missing: raise max_new_tokens",
                BartNerWarning,
                stacklevel=2,
            )
        found = processor.entities(cut, readings)
        if wanted is not None and not model.config.is_open:  # the other labels still win where they fit better
            chosen = with_entities(document, found, threshold, overlaps).entities
            found = tuple(each for each in chosen if each.label in wanted)
        found = with_entities(document, found, threshold, overlaps if options.nested else []).entities
        tagged.append(replace(document, entities=tuple(each for each in found if each.label not in ignored)))
    return tagged


def with_entities(
    document: Document, found: Sequence[Entity], threshold: float, overlaps: Allowed | None = None
) -> Document:
    """Those of `found` that pass the threshold and overlap only in the given ways. None allows all."""
    passed = tuple(entity for entity in found if (entity.score or 0.0) >= threshold)
    return replace(document, entities=passed if overlaps is None else select(passed, overlaps))


def tag_texts(
    model: TaggingModel,
    processor: TextProcessor,
    texts: Sequence[str | Sequence[str]],
    *,
    first_position: int = 0,
    **options: Any,
) -> list[list[dict[str, Any]]]:
    """The pipeline's results. Warnings number the texts from `first_position`."""
    documents = [replace(as_document(text), id=str(number)) for number, text in enumerate(texts, first_position)]
    return list(map(results_of, tag_documents(model, processor, documents, NO_OPTIONS.but(**options))))


def results_of(document: Document) -> list[dict[str, Any]]:
    """Its entities as the pipeline gives them. If it came split into words, offsets count those."""
    index = None if document.words is None else WordIndex(document.words)
    results = []
    for entity, row in zip(document.entities, entity_rows(document.entities, "", decimals=None), strict=True):
        spans = entity.spans if index is None else consecutive_runs(index.words_of(entity.spans) or ())
        result = {
            "entity_group": entity.label,
            "score": entity.score,
            "word": entity.text_in(document.text),
            "start": spans[0][0],
            "end": spans[-1][1],
            "spans": [list(span) for span in spans],
        }
        results.append(result | {key: row[key] for key in row if key not in ("label", "text", *result)})
    return results
