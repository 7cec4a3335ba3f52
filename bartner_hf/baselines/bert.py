"""BERT-MLP and BERT-CRF: an encoder, a two-layer head on each word's first subword, and a softmax or a CRF."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel

from ..loading.checkpoints import is_pointer_model
from ..model.entities import Document
from ..model.errors import BartNerError
from ..model.linearization import PADDING, Reading, WordEntity
from ..model.processing_bartner import BartNerProcessor
from ..model.windows import Window, read_by_text
from .crf import Crf
from .projection import OUTSIDE, read_tags

BATCH_SIZE = 32  # small enough for windows sorted by length to need little padding
_DROPOUT = 0.1


class BertTagger(nn.Module):
    """Gives each word a BIO tag. The pointer model's processor cuts its text and gathers its windows."""

    accepts_loss_kwargs = True

    def __init__(self, encoder: PreTrainedModel, processor: BartNerProcessor, *, crf: bool) -> None:
        super().__init__()
        self.encoder, self.processor = encoder, processor
        self.tags = [OUTSIDE, *((prefix, label) for label in processor.labels for prefix in "BI")]
        size = encoder.config.hidden_size
        self.head = nn.Sequential(
            nn.Dropout(_DROPOUT), nn.Linear(size, size), nn.ReLU(), nn.Linear(size, len(self.tags))
        )
        may_start = [prefix != "I" for prefix, _ in self.tags]
        may_follow = [[prefix != "I" or label == before for prefix, label in self.tags] for _, before in self.tags]
        self.crf = Crf(torch.tensor(may_start), torch.tensor(may_follow)) if crf else None

    @classmethod
    def from_encoder(cls, name: str, labels: Sequence[str], *, crf: bool, **cutting: Any) -> "BertTagger":
        """`name` is a folder or a Hub id, and `cutting` are the processor's settings."""
        try:
            if is_pointer_model(name) or AutoConfig.from_pretrained(name, trust_remote_code=False).is_encoder_decoder:
                raise BartNerError("it has a decoder")
            encoder = AutoModel.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
            tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        except ValueError as error:
            raise BartNerError(f"--model must be an encoder such as BERT: {error}") from error
        positions = min(getattr(encoder.config, "max_position_embeddings", 512), tokenizer.model_max_length)
        cutting.setdefault("window_size", min(256, positions))
        processor = BartNerProcessor(tokenizer, labels, **cutting)
        if processor.window_size > positions:
            raise BartNerError(f"window_size must not exceed the model's {positions} positions")
        return cls(encoder, processor, crf=crf)

    def activation_checkpointing_enable(self, **options: Any) -> None:
        self.encoder.activation_checkpointing_enable(**options)

    def collate(self, windows: Sequence[Window]) -> dict[str, Tensor]:
        batch = self.processor.collate(windows)
        firsts = [torch.tensor([first for first, _ in window.subwords]) for window in windows]
        return {
            "input_ids": batch["input_ids"],
            "attention_mask": batch["attention_mask"],
            "first_subwords": pad_sequence(firsts, batch_first=True, padding_value=PADDING),
        }

    def emissions(self, input_ids: Tensor, attention_mask: Tensor, first_subwords: Tensor) -> Tensor:
        """Shape: (windows, words, tags)."""
        encoded = self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        return self.head(encoded.take_along_dim(first_subwords.clamp(min=0)[..., None], dim=1)).float()

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        first_subwords: Tensor,
        labels: Tensor,
        num_items_in_batch: Tensor | int | None = None,
    ) -> dict[str, Tensor]:
        """The negative log-likelihood for each word, so that one learning rate and one clipping suit both heads."""
        emissions, mask = self.emissions(input_ids, attention_mask, first_subwords), labels != PADDING
        if self.crf is None:
            total = cross_entropy(emissions[mask], labels[mask], reduction="sum")
        else:
            total = -self.crf.log_likelihood(emissions, labels, mask).sum()
        return {"loss": total / (mask.sum() if num_items_in_batch is None else num_items_in_batch)}

    @torch.no_grad()
    def tag(self, documents: Sequence[Document], *, batch_size: int = BATCH_SIZE) -> list[Document]:
        """The documents with the model's entities in place of their own. Leaves the model in evaluation mode."""
        cuts = self.eval().processor.cut(documents)

        def batches(lengths: list[int]) -> list[list[int]]:
            order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
            return [order[start : start + batch_size] for start in range(0, len(order), batch_size)]

        return [
            replace(document, entities=self.processor.entities(cut, own))
            for document, cut, own in zip(documents, cuts, read_by_text(cuts, self._read, batches), strict=True)
        ]

    def _read(self, windows: Sequence[Window]) -> list[Reading]:
        batch = {name: tensor.to(self.encoder.device) for name, tensor in self.collate(windows).items()}
        emissions, mask = self.emissions(**batch), batch["first_subwords"] != PADDING
        best = emissions.argmax(dim=2) if self.crf is None else self.crf.viterbi(emissions, mask)
        readings = []
        for window, row in zip(windows, best.tolist(), strict=True):
            found = read_tags(self.tags[tag] for tag in row[: len(window.subwords)])
            entities = (WordEntity(tuple(range(*words)), self.processor.labels.index(label)) for label, *words in found)
            readings.append(Reading(dict.fromkeys(entities), truncated=False))
        return readings
