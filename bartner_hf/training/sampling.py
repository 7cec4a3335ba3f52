"""The order of training windows."""

from collections.abc import Iterator
from typing import Any

import torch
from torch.utils.data import Sampler
from transformers.trainer_pt_utils import get_length_grouped_indices

from .features import WindowDataset
from .mixture import MixedWindows


class EpochSampler(Sampler[Any]):
    """An order from the seed and the epoch alone: transformers' grouping draws on global state, and breaks resuming.

    Without `group_size`, rows come as they lie, which suits augmented ones: they are shuffled already.
    """

    def __init__(self, windows: WindowDataset | MixedWindows, *, group_size: int | None, seed: int) -> None:
        self.windows, self.group_size, self.seed, self.epoch = windows, group_size, seed, 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return len(self.windows)

    def __iter__(self) -> Iterator[Any]:
        rows = list(range(len(self)))
        if self.group_size:
            generator = torch.Generator().manual_seed(self.seed + self.epoch)
            rows = get_length_grouped_indices(self.windows.lengths(self.epoch), self.group_size, generator=generator)
        # The epoch travels with the row, so that it reaches a loader's worker processes too.
        return iter([(self.epoch, row) for row in rows] if self.windows.by_epoch else rows)
