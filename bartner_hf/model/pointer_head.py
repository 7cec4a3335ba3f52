"""The paper's equations.

H    = Encoder(X)
h_t  = Decoder(H; earlier outputs, each fed as the embedding of the subword pointed at, or of the label)
keys = alpha * MLP(H) + (1 - alpha) * Embed(X)
P_t  = softmax([Embed(end) . h_t ; Embed(labels) . h_t ; keys . h_t])
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .backbone import Packing
from .configuration_bartner import BartNerConfig
from .linearization import FIRST_LABEL


@dataclass(frozen=True)
class Source:
    """A batch of encoded windows. `embedded` is Embed(X) and `encoded` is H, both packed: (subwords, d_model)."""

    packing: Packing
    embedded: Tensor
    encoded: Tensor


class PointerHead(nn.Module):
    """What the pointer model adds to BART."""

    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.alpha = config.pointer_alpha
        self.dropout = nn.Dropout(config.pointer_dropout)
        # Labels have a table of their own: a token added to the vocabulary would also match inside users' text.
        self.label_embeddings = nn.Embedding(len(config.labels), size)
        self.mlp: nn.Module = nn.Identity()
        if config.pointer_mlp:
            self.mlp = nn.Sequential(nn.Linear(size, size), self.dropout, nn.ReLU(), nn.Linear(size, size))
        self.state_projection = nn.Linear(size, size) if config.feed_encoder_state else None

    def keys(self, source: Source) -> Tensor:
        """Shape: (windows, subwords, d_model)."""
        keys = self.alpha * self.mlp(source.encoded) + (1 - self.alpha) * self.dropout(source.embedded)
        return source.packing.unpack(keys)

    def logits(self, states: Tensor, keys: Tensor, mask: Tensor, *, end: Tensor) -> Tensor:
        """Shapes: `states` (windows, steps, d_model), `end` (d_model,); the result (windows, steps, outputs), fp32."""
        states = self.dropout(states)
        marks = states @ self.dropout(torch.cat([end[None], self.label_embeddings.weight])).T
        pointers = (states @ keys.mT).float().masked_fill(~mask[:, None], torch.finfo(torch.float32).min)
        return torch.cat([marks.float(), pointers], dim=2)

    def feedback(self, outputs: Tensor, first_subwords: Tensor, source: Source, *, start: Tensor) -> Tensor:
        """The decoder's input after each of `outputs`; the end mark's id stands for the start of the sequence.

        `first_subwords` has, for each output, where its window begins in the packed source. Shape: (outputs, d_model).
        """
        marks = torch.cat([start[None], self.label_embeddings.weight])
        positions = outputs - FIRST_LABEL - self.label_embeddings.num_embeddings
        subwords = first_subwords + positions.clamp(min=0)
        pointed = source.embedded.index_select(0, subwords)
        if self.state_projection is not None:
            pointed = pointed + self.state_projection(source.encoded.index_select(0, subwords))
        return torch.where(positions[:, None] >= 0, pointed, marks.index_select(0, outputs.clamp(max=len(marks) - 1)))
