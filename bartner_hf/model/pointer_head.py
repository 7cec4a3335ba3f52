"""The paper's equations.

H    = Encoder(X)
h_t  = Decoder(H; earlier outputs, each fed as the embedding of the subword pointed at, or of the label)
keys = alpha * MLP(H) + (1 - alpha) * Embed(X)
P_t  = softmax([Embed(end) . h_t ; Embed(labels) . h_t ; keys . h_t])

With `monotonic_pointers`, the subwords are tried in turn from an anchor a, and z = keys . h_t says whether to stop:

logit of subword j  = log sigmoid(z_j) + sum over a <= k < j of log sigmoid(-z_k), and none for j < a
logit of the end    = Embed(end) . h_t + sum over k >= a of log sigmoid(-z_k)

The anchor is the last pointer, or after a label the first pointer of the entity that it closed.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad

from .answer_head import AnswerHead
from .backbone import Packing
from .configuration_bartner import BartNerConfig
from .kernels import project
from .linearization import FIRST_LABEL
from .span_scorer import SpanScorer

IMPOSSIBLE = torch.finfo(torch.float32).min


@dataclass(frozen=True)
class Source:
    """A batch of encoded windows. `embedded` is Embed(X) and `encoded` is H, both packed: (subwords, d_model).

    `start` and `end` are the embeddings that start the decoder and score the end mark. `states` is the encoder's own
    output, for the span scorer: H itself with BART, and with another encoder what H was narrowed from. `labels`
    is Embed(labels), which an open model makes from the `label_vectors` of this call.
    """

    packing: Packing
    embedded: Tensor
    encoded: Tensor
    start: Tensor
    end: Tensor
    states: Tensor
    labels: Tensor
    label_vectors: Tensor | None


class _Mlp(nn.Sequential):
    def forward(self, hidden: Tensor) -> Tensor:
        inner, dropout, activation, outer = self
        return project(activation(dropout(project(hidden, inner))), outer)


class Verifier(nn.Module):
    """The weights of the equations in `verifier`: the mark, Q and B."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mark = nn.Embedding(1, size)
        self.query = nn.Linear(size, size)
        self.bias = nn.Linear(size, 9)


class PointerHead(nn.Module):
    """What the pointer model adds to BART."""

    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.alpha = config.pointer_alpha
        self.dropout = nn.Dropout(config.pointer_dropout)
        # Labels have a table of their own: a token added to the vocabulary would also match inside users' text.
        self.label_embeddings: Any = (
            nn.Linear(config.label_width, size) if config.is_open else nn.Embedding(len(config.labels), size)
        )
        self.mlp: nn.Module = nn.Identity()
        if config.pointer_mlp:
            self.mlp = _Mlp(nn.Linear(size, size), self.dropout, nn.ReLU(), nn.Linear(size, size))
        self.state_projection = nn.Linear(size, size) if config.feed_encoder_state else None
        # Added to z at the anchor, where stopping means something else: a second entity that starts there.
        self.anchor_bias = nn.Linear(size, 1) if config.monotonic_pointers else None
        self.span_scorer = SpanScorer(config) if config.span_scorer else None
        self.verifier = Verifier(size) if config.verifier else None
        self.answerer: Any = AnswerHead(config) if config.answers else None

    def embed_labels(self, vectors: Tensor | None) -> Tensor:
        """Shape: (labels, d_model)."""
        return self.label_embeddings.weight if vectors is None else self.label_embeddings(vectors).to(vectors.dtype)

    def keys(self, source: Source) -> Tensor:
        """Shape: (windows, subwords, d_model)."""
        keys = self.alpha * self.mlp(source.encoded) + (1 - self.alpha) * self.dropout(source.embedded)
        return source.packing.unpack(keys)

    def anchors(self, previous: Tensor, num_labels: int) -> Tensor:
        """The anchor after each of `previous`, a sequence on its last axis that starts with the end mark's id."""
        positions = previous - FIRST_LABEL - num_labels
        opening = positions.where(pad(positions[..., :-1] < 0, (1, 0)), 0)
        return positions.where(positions >= 0, opening.cummax(dim=-1).values)

    def logits(self, states: Tensor, keys: Tensor, mask: Tensor, anchors: Tensor, marks: Tensor) -> Tensor:
        """Shapes: `states` (windows, steps, d_model), `anchors` (windows, steps), `marks` (1 + labels, d_model).

        `marks` has the embeddings of the end and the labels. The result is (windows, steps, outputs), in fp32.
        """
        states = self.dropout(states)
        marks = states @ self.dropout(marks).T
        marks, pointers, possible = marks.float(), (states @ keys.mT).float(), mask[:, None]
        if self.anchor_bias is not None:
            distances = torch.arange(mask.shape[1], device=mask.device) - anchors[..., None]
            possible = possible & (distances >= 0)
            pointers = pointers + self.anchor_bias(states) * (distances == 0)
            passed = logsigmoid(-pointers).where(possible, 0.0).cumsum(dim=2)
            pointers = pointers + passed  # log sigmoid(z) = z + log sigmoid(-z)
            marks = marks + pad(passed[..., -1:], (0, marks.shape[2] - 1))
        return torch.cat([marks, pointers.where(possible, IMPOSSIBLE)], dim=2)

    def feedback(self, outputs: Tensor, first_subwords: Tensor, source: Source) -> Tensor:
        """The decoder's input after each of `outputs`; the end mark's id stands for the start of the sequence.

        `first_subwords` has, for each output, where its window begins in the packed source. Shape: (outputs, d_model).
        """
        marks = torch.cat([source.start[None], source.labels])
        positions = outputs - FIRST_LABEL - source.labels.shape[0]
        subwords = first_subwords + positions.clamp(min=0)
        pointed = source.embedded.index_select(0, subwords)
        if self.state_projection is not None:
            pointed = pointed + project(source.encoded.index_select(0, subwords), self.state_projection)
        is_pointer = positions >= 0
        return torch.where(is_pointer[:, None], pointed, marks.index_select(0, outputs.masked_fill(is_pointer, 0)))
