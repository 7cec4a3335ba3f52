"""An open model's second encoder, which turns a label's text into a vector. It is never trained."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

from .checkpoint import HubOptions
from .configuration_bartner import BartNerConfig
from .encoders import without_pooler
from .errors import BartNerError
from .labels import LABEL_TOKENIZER, LabelVectors


class LabelReader(nn.Module):
    """A text's vector is the mean of the encoder's states over it in lower case, with a length of 1.

    `source` is where a new model's encoder came from, for its adapter file.
    """

    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        theirs = AutoConfig.for_model(**config.label_encoder_config or {})
        self.encoder = AutoModel.from_config(theirs, dtype=None, trust_remote_code=False, **without_pooler(theirs))
        self.requires_grad_(False)
        self.tokenizer: Any = None
        self.source = config.label_encoder
        self._vectors = LabelVectors()

    def train(self, mode: bool = True) -> "LabelReader":
        return super().train(False)

    def load_tokenizer(self, name: str | os.PathLike, options: HubOptions) -> None:
        if options.read_json(name, LABEL_TOKENIZER) is None:
            raise BartNerError(f"{name} has no {LABEL_TOKENIZER}, so the model cannot read labels")
        self.tokenizer = PreTrainedTokenizerFast(tokenizer_file=options.find(name, LABEL_TOKENIZER))

    def save_tokenizer(self, folder: Path) -> None:
        self.tokenizer.backend_tokenizer.save(str(folder / LABEL_TOKENIZER), pretty=False)

    def vectors(self, descriptions: Sequence[str]) -> Tensor:
        """On the CPU, in fp32. Shape: (descriptions, the encoder's width)."""
        return torch.stack(self._vectors.get(descriptions, self.tokenizer, self._read))

    @torch.no_grad()
    def _read(self, rows: list[list[int]]) -> Tensor:
        device = next((each.device for each in self.parameters() if not each.is_meta), torch.device("cpu"))
        input_ids = pad_sequence([torch.tensor(row) for row in rows], True, self.encoder.config.pad_token_id or 0)
        mask = pad_sequence([torch.ones(len(row), dtype=torch.long) for row in rows], batch_first=True)
        with torch.autocast(device.type, enabled=False):  # a vector is kept, whatever call first asked for it
            return self(input_ids.to(device), mask.to(device)).cpu()

    def forward(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        states = self.encoder(input_ids=input_ids, attention_mask=mask)[0]
        return normalize((states.float() * mask[..., None]).sum(dim=1), dim=1)
