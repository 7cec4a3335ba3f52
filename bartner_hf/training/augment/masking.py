"""Hides some subwords, so that a model learns to read an entity from its neighbours and not only to remember it."""

from typing import Any

import torch
from torch import Tensor

from ...model.errors import BartNerError


class Masking:
    """It draws from torch's generator, whose state a checkpoint holds, so a resumed run hides the same subwords."""

    def __init__(self, share: float, tokenizer: Any) -> None:
        if not 0 <= share < 1:
            raise BartNerError(f"masked_subwords must be at least 0 and below 1, not {share}")
        if tokenizer.mask_token_id is None:
            raise BartNerError("masked_subwords needs a tokenizer with a mask token: set it to 0")
        self._share, self._mask = share, tokenizer.mask_token_id

    def __call__(self, input_ids: Tensor, word_ids: Tensor) -> Tensor:
        """Special tokens, layout and padding stay."""
        is_hidden = torch.rand(input_ids.shape, device=input_ids.device) < self._share
        return input_ids.masked_fill(is_hidden & (word_ids >= 0), self._mask)
