"""From documents to entities: cut, sort the windows by length, decode in batches, gather, and select."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any, TypeVar

import torch

from .entities import Document, Entity, WordIndex, consecutive_runs
from .errors import BartNerError, BartNerWarning
from .generation_settings import decoding_of
from .linearization import Reading
from .processing_bartner import BartNerProcessor, as_document
from .protocol import PointerModel
from .search import PointerSearchOutput
from .selection import select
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
    read: Callable[[list[Window], dict[str, torch.Tensor]], Iterable[T]],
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
            inputs = {name: tensor.to(model.device) for name, tensor in processor.collate(batch).items()}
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


def tag_documents(
    model: PointerModel,
    processor: BartNerProcessor,
    documents: Sequence[Document],
    *,
    threshold: float | None = None,
    nested: bool = True,
    newline_ends_sentence: bool | None = None,
    **options: Any,
) -> list[Document]:
    """The documents with the model's entities in place of their own. `options` go to `read_windows`.

    With `nested=False`, no two entities share a word. `newline_ends_sentence` overrides the processor's own.
    """
    processor = processor.by_line(newline_ends_sentence)
    threshold, overlaps = threshold_of(model, threshold), model.config.overlaps if nested else []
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
        tagged.append(with_entities(document, processor.entities(cut, readings), threshold, overlaps))
    return tagged


def with_entities(
    document: Document, found: Sequence[Entity], threshold: float, overlaps: Iterable[Sequence[str]] | None = None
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
