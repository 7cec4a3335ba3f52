"""From documents to entities: cut, sort the windows by length, decode in batches, gather, and select."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any, TypeVar

import torch

from .configuration_bartner import BartNerConfig
from .entities import Document, Entity, WordIndex, consecutive_runs
from .errors import BartNerError, BartNerWarning
from .generation_settings import decoding_of
from .labels import Labels, check_open_labels, describe_labels
from .linearization import Reading
from .processing_bartner import BartNerProcessor, as_document
from .protocol import PointerModel
from .search import PointerSearchOutput
from .selection import Allowed, select, suits_any_labels
from .settings import Decoding, check
from .windows import CutText, Window, by_text

BATCH_SIZE = 512
# These bound a batch's memory, whatever the batch size.
_BATCH_SUBWORDS = 8192
_PADDED_SUBWORDS = 4 * _BATCH_SUBWORDS

T = TypeVar("T")


def decoder_of(model: PointerModel, decoding: str | None = None, **search: Any) -> Callable[..., PointerSearchOutput]:
    """`model.verify`, or `model.generate` with the options in `search`."""
    if decoding_of(model.generation_config, decoding, search, can_verify=model.config.verifier) == "search":
        return partial(model.generate, **search)
    signature(model.generate).bind_partial(**search)  # a mistyped option is refused here too
    return model.verify


def read_windows(
    model: PointerModel,
    processor: BartNerProcessor,
    cuts: Sequence[CutText],
    *,
    batch_size: int = BATCH_SIZE,
    **generation: Any,
) -> list[list[Reading]]:
    """For each text, what the model says in each of its windows. `generation` goes to `decoder_of`."""
    decode = decoder_of(model, **generation)
    with model.kernels.in_use() if generation.get("use_cache", True) else nullcontext():
        return read_in_batches(
            model, processor, cuts, lambda batch, inputs: processor.read(batch, decode(**inputs)), batch_size
        )


def read_in_batches(
    model: PointerModel,
    processor: BartNerProcessor,
    cuts: Sequence[CutText],
    read: Callable[[list[Window], dict[str, Any]], Iterable[T]],
    batch_size: int = BATCH_SIZE,
) -> list[list[T]]:
    """For each text, what `read` makes of each of its windows, given them in batches with their tensors."""
    processor.check_fits(model)
    if batch_size < 1:
        raise BartNerError(f"batch_size must be at least 1, not {batch_size}")
    windows = [window for cut in cuts for window in cut.windows]
    readings: dict[int, T] = {}
    with torch.inference_mode():
        for indices in _batches([len(window.input_ids) for window in windows], batch_size):
            batch = [windows[index] for index in indices]
            inputs: dict[str, Any] = {name: each.to(model.device) for name, each in processor.collate(batch).items()}
            if processor.asked:
                vectors = model.read_labels(processor.asked)
                inputs["encoder_outputs"] = model.encode(inputs["input_ids"], inputs["attention_mask"], vectors)
            readings.update(zip(indices, read(batch, inputs), strict=True))
    return by_text(cuts, (readings[index] for index in range(len(windows))))


def _batches(lengths: Sequence[int], batch_size: int) -> Iterator[list[int]]:
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    batch: list[int] = []
    subwords = 0
    for index in order:
        subwords += lengths[index]
        padded = (len(batch) + 1) * lengths[batch[0]] if batch else 0
        if batch and (len(batch) == batch_size or subwords > _BATCH_SUBWORDS or padded > _PADDED_SUBWORDS):
            yield batch
            batch, subwords = [], lengths[index]
        batch.append(index)
    if batch:
        yield batch


def threshold_of(model: PointerModel, given: float | None = None) -> float:
    """The least score of an entity: `given`, or else the one saved with the model, or else 0."""
    threshold = getattr(model.generation_config, "threshold", Decoding.threshold) if given is None else given
    check(Decoding, {"threshold": threshold})
    return threshold


def overlaps_of(config: BartNerConfig) -> Allowed | None:
    return suits_any_labels if config.is_open else config.overlaps


def for_labels(model: PointerModel, processor: BartNerProcessor, labels: Labels) -> tuple[BartNerProcessor, set[str]]:
    """The processor for a call with these labels, and their names. A closed model must have them all."""
    descriptions = describe_labels(labels, model.config.label_descriptions)
    if model.config.is_open:
        check_open_labels(descriptions)
        # In an order of our own, so that the caller's changes nothing.
        return processor.asking_for(dict(sorted(descriptions.items(), key=lambda each: each[1]))), set(descriptions)
    if unknown := descriptions.keys() - set(own := model.config.labels):
        cause = f"this model has no label {min(unknown)[:100]!r}, only {', '.join(own[:50])}"
        raise BartNerError(f"{cause}{' and more' if own[50:] else ''}. The starter `general` takes any labels")
    return processor, set(descriptions)


def tag_documents(
    model: PointerModel,
    processor: BartNerProcessor,
    documents: Sequence[Document],
    *,
    labels: Labels | None = None,
    threshold: float | None = None,
    nested: bool = True,
    newline_ends_sentence: bool | None = None,
    **options: Any,
) -> list[Document]:
    """The documents with the model's entities in place of their own. `options` go to `read_windows`.

    With `nested=False`, no two entities share a word. `newline_ends_sentence` overrides the processor's own.
    """
    processor = processor.by_line(newline_ends_sentence)
    processor, wanted = (processor, None) if labels is None else for_labels(model, processor, labels)
    threshold, overlaps = threshold_of(model, threshold), overlaps_of(model.config)
    cuts = processor.cut(documents)
    tagged = []
    for document, cut, readings in zip(documents, cuts, read_windows(model, processor, cuts, **options), strict=True):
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
        tagged.append(with_entities(document, found, threshold, overlaps if nested else []))
    return tagged


def with_entities(
    document: Document, found: Sequence[Entity], threshold: float, overlaps: Allowed | None = None
) -> Document:
    """Those of `found` that pass the threshold and overlap only in the given ways. None allows all."""
    passed = tuple(entity for entity in found if (entity.score or 0.0) >= threshold)
    return replace(document, entities=passed if overlaps is None else select(passed, overlaps))


def tag_texts(
    model: PointerModel,
    processor: BartNerProcessor,
    texts: Sequence[str | Sequence[str]],
    *,
    first_position: int = 0,
    **options: Any,
) -> list[list[dict[str, Any]]]:
    """The pipeline's results. Warnings number the texts from `first_position`."""
    documents = [replace(as_document(text), id=str(number)) for number, text in enumerate(texts, first_position)]
    return [_results(document) for document in tag_documents(model, processor, documents, **options)]


def _results(document: Document) -> list[dict[str, Any]]:
    index = None if document.words is None else WordIndex(document.words)
    results = []
    for entity in document.entities:
        spans = entity.spans if index is None else consecutive_runs(index.words_of(entity.spans) or ())
        results.append(
            {
                "entity_group": entity.label,
                "score": entity.score,
                "word": entity.text_in(document.text),
                "start": spans[0][0],
                "end": spans[-1][1],
                "spans": [list(span) for span in spans],
            }
        )
    return results
