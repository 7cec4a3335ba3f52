"""Runs a torch model over windows, in batches sorted by length."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar

import torch

from .generation_settings import decoding_of
from .indexing import batches
from .linearization import Reading
from .processing_bartner import BartNerProcessor
from .protocol import PointerModel
from .search import PointerSearchOutput
from .settings import BATCH_SIZE
from .verifying import verified_readings
from .windows import CutText, Window, read_by_text

T = TypeVar("T")


def decoder_of(model: PointerModel, decoding: str | None = None, **search: Any) -> Callable[..., PointerSearchOutput]:
    """`model.verify`, or `model.generate` with the options in `search`."""
    if decoding_of(model.generation_config, decoding, search, can_verify=model.config.verifier) == "search":
        return partial(model.generate, **search)
    return model.verify


def read_windows(
    model: PointerModel,
    processor: BartNerProcessor,
    cuts: Sequence[CutText],
    *,
    batch_size: int = BATCH_SIZE,
    find: bool = True,
    keep_states: bool = False,
    **generation: Any,
) -> list[list[Reading]]:
    """For each text, what the model says in each of its windows. `generation` goes to `decoder_of`."""
    decode = decoder_of(model, **generation)

    def found(batch: list[Window], inputs: dict[str, Any]) -> list[Reading]:
        if not find:
            return [Reading(truncated=False) for _ in batch]
        if decode == model.verify:  # without the detour through sequences
            return verified_readings(model, inputs["encoder_outputs"], inputs["word_ids"])
        return processor.read(batch, decode(**inputs))

    def read(batch: list[Window], inputs: dict[str, Any]) -> list[Reading]:
        readings, source = found(batch, inputs), inputs["encoder_outputs"]
        if keep_states:
            states = model.head.answerer.states(source.states).float().cpu().split(source.packing.lengths.tolist())
            for reading, own in zip(readings, states, strict=True):
                reading.states = own.numpy()
        return readings

    with model.kernels.in_use() if generation.get("use_cache", True) else nullcontext():
        return read_in_batches(model, processor, cuts, read, batch_size)


def read_in_batches(
    model: PointerModel,
    processor: BartNerProcessor,
    cuts: Sequence[CutText],
    read: Callable[[list[Window], dict[str, Any]], Iterable[T]],
    batch_size: int = BATCH_SIZE,
) -> list[list[T]]:
    """For each text, what `read` makes of each of its windows, given them in batches with their tensors, encoded."""
    processor.check_fits(model)

    def encode_and_read(batch: list[Window]) -> Iterable[T]:
        device = model.device
        inputs: dict[str, Any] = {name: each.to(device) for name, each in processor.collate(batch).items()}
        vectors = model.read_labels(processor.asked) if processor.asked else None
        inputs["encoder_outputs"] = model.encode(inputs["input_ids"], inputs["attention_mask"], vectors)
        return read(batch, inputs)

    with torch.inference_mode():
        return read_by_text(cuts, encode_and_read, partial(batches, batch_size=batch_size))
