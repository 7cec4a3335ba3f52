"""From documents to entities: cut, let the model read the windows, gather, and select."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from .answering import Answering
from .asking import asked_of
from .entities import Document, Entity
from .errors import BartNerError, BartNerWarning
from .labels import Labels, as_known, check_open_labels, describe_labels
from .linearization import Reading
from .options import NO_OPTIONS, SEARCH_OPTIONS, Options
from .results import results_of, with_results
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
    """The documents with the model's entities in place of their own, and with what is asked about each."""
    config, reach = model.config, processor.window_overlap
    processor, wanted = (processor, None) if options.labels is None else for_labels(model, processor, options.labels)
    asked = asked_of(config, options.attributes, options.relations, None if options.given else processor.labels)
    # Windows that shared less might part the two entities of a relation.
    stride = max(options.stride or 0, reach) if asked else options.stride
    processor = processor.by_line(options.newline_ends_sentence).overlapping(stride)
    answering = Answering(model, asked, reach) if asked else None
    if options.given and not answering:
        return [_kept(document, document.entities, options) for document in documents]
    cuts = processor.cut(documents)
    how = options.among(("batch_size", *SEARCH_OPTIONS)) | {"find": not options.given, "keep_states": bool(asked)}
    tagged = []
    for document, cut, readings in zip(documents, cuts, model.read_windows(processor, cuts, **how), strict=True):
        if cut_short := [window for window, each in zip(cut.windows, readings, strict=True) if each.truncated]:
            warnings.warn(
                f"document {document.id}: the decoding budget ran out in {len(cut_short)} window(s), the first at "
                f"character {cut.words[cut_short[0].first_word][0]}, so entities may be missing: raise max_new_tokens",
                BartNerWarning,
                stacklevel=2,
            )
        found = (
            document.entities if options.given else _chosen(model, processor.entities(cut, readings), wanted, options)
        )
        document = _kept(document, found, options)
        tagged.append(answering(document, cut, [each.states for each in readings]) if answering else document)
    return tagged


def _chosen(
    model: TaggingModel, found: Sequence[Entity], wanted: set[str] | None, options: Options
) -> Sequence[Entity]:
    threshold, overlaps = threshold_of(model, options.threshold), overlaps_of(model.config)
    if wanted is not None and not model.config.is_open:  # the other labels still win where they fit better
        found = [each for each in passing(found, threshold, overlaps) if each.label in wanted]
    return passing(found, threshold, overlaps if options.nested else [])


def _kept(document: Document, entities: Sequence[Entity], options: Options) -> Document:
    ignored = [options.ignore_labels] if isinstance(options.ignore_labels, str) else options.ignore_labels or ()
    return replace(document, entities=tuple(each for each in entities if each.label not in ignored))


def with_entities(
    document: Document, found: Sequence[Entity], threshold: float, overlaps: Allowed | None = None
) -> Document:
    return replace(document, entities=passing(found, threshold, overlaps))


def passing(found: Sequence[Entity], threshold: float, overlaps: Allowed | None) -> tuple[Entity, ...]:
    """Those of `found` that pass the threshold and overlap only in the given ways. None allows all."""
    passed = tuple(entity for entity in found if (entity.score or 0.0) >= threshold)
    return passed if overlaps is None else select(passed, overlaps)


def call_of(
    texts: Sequence[str | Sequence[str]], *, first_position: int = 0, entities: Any = None, **options: Any
) -> tuple[list[Document], Options]:
    """Messages number the texts from `first_position`. `entities` has each one's given."""
    documents = [replace(as_document(text), id=str(number)) for number, text in enumerate(texts, first_position)]
    if entities is not None:
        documents, options["given"] = [with_results(*each) for each in zip(documents, entities, strict=True)], True
    return documents, NO_OPTIONS.but(**options)


def tag_texts(
    model: TaggingModel, processor: TextProcessor, texts: Sequence[str | Sequence[str]], **options: Any
) -> list[list[dict[str, Any]]]:
    """The pipeline's results."""
    return list(map(results_of, tag_documents(model, processor, *call_of(texts, **options))))
