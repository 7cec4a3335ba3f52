"""An open model's second encoder, which turns a label's text into a vector. It is never trained."""

import os
from collections.abc import Sequence
from itertools import islice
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

TOKENIZER_FILE = "label_tokenizer.json"
MOST_SUBWORDS = 100
_BATCH_SIZE = 64
_MOST_KEPT = 20_000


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
        self._kept: dict[str, Tensor] = {}

    def train(self, mode: bool = True) -> "LabelReader":
        return super().train(False)

    def load_tokenizer(self, name: str | os.PathLike, options: HubOptions) -> None:
        if options.read_json(name, TOKENIZER_FILE) is None:
            raise BartNerError(f"{name} has no {TOKENIZER_FILE}, so the model cannot read labels")
        self.tokenizer = PreTrainedTokenizerFast(tokenizer_file=options.find(name, TOKENIZER_FILE))

    def save_tokenizer(self, folder: Path) -> None:
        self.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)

    def vectors(self, descriptions: Sequence[str]) -> Tensor:
        """On the CPU, in fp32. Shape: (descriptions, the encoder's width)."""
        kept = self._kept if len(self._kept) < _MOST_KEPT else {}
        new = iter(sorted(set(descriptions) - kept.keys(), key=lambda each: (len(each), each)))
        while batch := list(islice(new, _BATCH_SIZE)):
            kept.update(zip(batch, self._read(batch), strict=True))
        self._kept = kept
        return torch.stack([kept[each] for each in descriptions])

    @torch.no_grad()
    def _read(self, descriptions: list[str]) -> Tensor:
        rows = self.tokenizer([each.lower() for each in descriptions], split_special_tokens=True)["input_ids"]
        for description, row in zip(descriptions, rows, strict=True):
            if len(row) > MOST_SUBWORDS:
                raise BartNerError(f"the label {description[:40]!r}... has more than {MOST_SUBWORDS} subwords")
        device = next((each.device for each in self.parameters() if not each.is_meta), torch.device("cpu"))
        input_ids = pad_sequence([torch.tensor(row) for row in rows], True, self.encoder.config.pad_token_id or 0)
        mask = pad_sequence([torch.ones(len(row), dtype=torch.long) for row in rows], batch_first=True)
        with torch.autocast(device.type, enabled=False):  # a vector is kept, whatever call first asked for it
            states = self.encoder(input_ids=input_ids.to(device), attention_mask=mask.to(device))[0]
        return normalize((states.float().cpu() * mask[..., None]).sum(dim=1), dim=1)
