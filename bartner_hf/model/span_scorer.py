"""A second reader of the encoder, which scores each run of words on its own. Not in the paper.

For the run from word i to word j, with a = A H[first subword of i], b = B H[last subword of j], and c the mean of
C H[first subword of k] over its words k:

logits = W gelu(a + b + a * b + c + Embed(j - i))

Each label has two logits: that the run is an entity, and that it encloses a discontinuous one.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, gelu, layer_norm, pad

from .backbone import Packing, dropout
from .configuration_bartner import BartNerConfig
from .constraints import word_edges
from .linearization import WordEntity

MOST_WORDS = 32
_SIZE = 192
# Nearly every run is no entity. Starting near that spares the encoder a shock in the first steps.
_PRIOR_LOGIT = -8.0


@dataclass(frozen=True)
class SpanScores:
    """The logits of a batch's runs of words.

    Attributes:
        logits: Shape: (runs, labels, contiguous or not).
        first_words: Where each window's words begin, in one count over the batch.
        first_runs: For each word in that count, its first run. Its longer ones follow.
    """

    logits: Tensor
    first_words: list[int]
    first_runs: list[int]

    def cell(self, window: int, entity: WordEntity) -> tuple[int, int, int] | None:
        """Where an entity's logit is. None if it is too long to have one."""
        words, extra = entity.words, entity.words[-1] - entity.words[0]
        run = self.first_runs[self.first_words[window] + words[0]] + extra
        return (run, entity.label, int(entity.is_discontinuous)) if extra < MOST_WORDS else None

    def words_of(self, run: int) -> tuple[int, tuple[int, ...]]:
        """A run's window, and its words there."""
        word = bisect_right(self.first_runs, run) - 1
        window = bisect_right(self.first_words, word) - 1
        first = word - self.first_words[window]
        return window, tuple(range(first, first + run - self.first_runs[word] + 1))

    def loss(self, gold: Sequence[Iterable[WordEntity]]) -> Tensor:
        """The sum over all logits, given each window's entities."""
        cells = [cell for window, own in enumerate(gold) for entity in own if (cell := self.cell(window, entity))]
        targets = torch.zeros_like(self.logits)
        targets[torch.tensor(cells, dtype=torch.long).view(-1, 3).unbind(dim=1)] = 1
        return binary_cross_entropy_with_logits(self.logits, targets, reduction="sum")


class SpanScorer(nn.Module):
    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        self.rate = config.pointer_dropout
        self.inner = nn.Linear(config.hidden_size, 3 * _SIZE)
        self.widths = nn.Embedding(MOST_WORDS, _SIZE)
        self.outer = nn.Linear(_SIZE, 2 * len(config.labels))

    @torch.no_grad()
    def relabel(self, old: Sequence[str], new: Sequence[str]) -> None:
        """Labels that stay keep their rows."""
        before = self.outer
        self.outer = nn.Linear(_SIZE, 2 * len(new), device=before.weight.device, dtype=before.weight.dtype)
        for theirs, ours in zip(before.parameters(), self.outer.parameters(), strict=True):
            for name in set(old) & set(new):
                ours.unflatten(0, (-1, 2))[new.index(name)] = theirs.unflatten(0, (-1, 2))[old.index(name)]

    def forward(self, encoded: Tensor, packing: Packing, word_ids: Tensor) -> SpanScores:
        starts, ends = word_edges(word_ids)
        normal = dropout(layer_norm(encoded, encoded.shape[1:]), self.rate, self.training)
        opening, closing, inside = self.inner(normal).float().chunk(3, dim=1)
        is_first, is_last = packing.pack(starts), packing.pack(ends)
        opening, closing, inside = opening[is_first], closing[is_last], inside[is_first]

        counts = starts.sum(dim=1)
        runs = (counts[:, None] - word_ids)[starts].clamp(max=MOST_WORDS)
        first_runs, firsts = runs.cumsum(dim=0) - runs, torch.repeat_interleave(runs)
        extras = torch.arange(len(firsts), device=firsts.device) - first_runs[firsts]
        # Each word starts a sum of its own: differences of one long sum would be rounded differently in each batch.
        sums = pad(inside, (0, 0, 0, MOST_WORDS)).unfold(0, MOST_WORDS, 1).mT.cumsum(dim=1).flatten(0, 1)
        means = sums.index_select(0, firsts * MOST_WORDS + extras) / (extras[:, None] + 1)
        a, b = opening.index_select(0, firsts), closing.index_select(0, firsts + extras)
        hidden = dropout(gelu(a + b + a * b + means + self.widths(extras)), self.rate, self.training)
        logits = self.outer(hidden.to(self.outer.weight.dtype)).float().unflatten(1, (-1, 2)) + _PRIOR_LOGIT
        return SpanScores(logits, (counts.cumsum(dim=0) - counts).tolist(), first_runs.tolist())
