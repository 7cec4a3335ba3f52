"""A second reader of the encoder, which scores each run of words on its own. Not in the paper.

For the run from word i to word j, with a = A H[first subword of i], b = B H[last subword of j], and c the mean of
C H[first subword of k] over its words k:

logits = W gelu(a + b + a * b + c + Embed(j - i))

Each label has two logits: that the run is an entity, and that it encloses a discontinuous one. A scorer that drafts has
two more: that the run bridges a gap of such an entity, and that it is a fragment of one.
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
from .drafting import FLOOR, KINDS, Run, runs_of
from .linearization import WordEntity

_SIZE = 192
# Nearly every run is no entity. Starting near that spares the encoder a shock in the first steps.
_PRIOR_LOGIT = -8.0


@dataclass(frozen=True)
class SpanScores:
    """The logits of a batch's runs of words.

    Attributes:
        logits: Shape: (runs, labels, kinds).
        first_words: Where each window's words begin, in one count over the batch.
        first_runs: For each word in that count, its first run. Its longer ones follow.
        longest_run: The most words of a run.
    """

    logits: Tensor
    first_words: list[int]
    first_runs: list[int]
    longest_run: int

    def cell(self, window: int, entity: WordEntity) -> tuple[int, int, int] | None:
        """Where an entity's logit is. None if it is too long to have one."""
        return self._cell(window, runs_of(entity)[0])

    def _cell(self, window: int, run: Run) -> tuple[int, int, int] | None:
        if run.last - run.first >= self.longest_run or run.kind >= self.logits.shape[2]:
            return None
        return self.first_runs[self.first_words[window] + run.first] + run.last - run.first, run.label, run.kind

    def likely_runs(self) -> list[dict[Run, float]]:
        """For each window, the probabilities that are above the draft's floor."""
        probabilities = self.logits.sigmoid().cpu()
        likely = probabilities > FLOOR
        found: list[dict[Run, float]] = [{} for _ in self.first_words]
        for (run, label, kind), value in zip(likely.nonzero().tolist(), probabilities[likely].tolist(), strict=True):
            window, words = self.words_of(run)
            found[window][Run(words[0], words[-1], label, kind)] = value
        return found

    def words_of(self, run: int) -> tuple[int, tuple[int, ...]]:
        """A run's window, and its words there."""
        word = bisect_right(self.first_runs, run) - 1
        window = bisect_right(self.first_words, word) - 1
        first = word - self.first_words[window]
        return window, tuple(range(first, first + run - self.first_runs[word] + 1))

    def loss(self, gold: Sequence[Iterable[WordEntity]]) -> Tensor:
        """The sum over all logits, given each window's entities."""
        runs = ((window, run) for window, own in enumerate(gold) for entity in own for run in runs_of(entity))
        cells = [cell for window, run in runs if (cell := self._cell(window, run))]
        targets = torch.zeros_like(self.logits)
        targets[torch.tensor(cells, dtype=torch.long).view(-1, 3).unbind(dim=1)] = 1
        return binary_cross_entropy_with_logits(self.logits, targets, reduction="sum")


class SpanScorer(nn.Module):
    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        self.rate = config.pointer_dropout
        self.kinds = len(KINDS) if config.verifier else 2
        self.inner = nn.Linear(config.encoder_width, 3 * _SIZE)
        self.widths = nn.Embedding(config.longest_run, _SIZE)
        self.outer = nn.Linear(_SIZE, self.kinds * len(config.labels))

    @torch.no_grad()
    def relabel(self, old: Sequence[str], new: Sequence[str]) -> None:
        """Labels that stay keep their rows."""
        before = self.outer
        self.outer = nn.Linear(_SIZE, self.kinds * len(new), device=before.weight.device, dtype=before.weight.dtype)
        for theirs, ours in zip(before.parameters(), self.outer.parameters(), strict=True):
            old_rows, new_rows = theirs.unflatten(0, (-1, self.kinds)), ours.unflatten(0, (-1, self.kinds))
            for name in set(old) & set(new):
                new_rows[new.index(name)] = old_rows[old.index(name)]

    def forward(self, encoded: Tensor, packing: Packing, word_ids: Tensor) -> SpanScores:
        starts, ends = word_edges(word_ids)
        normal = dropout(layer_norm(encoded, encoded.shape[1:]), self.rate, self.training)
        opening, closing, inside = self.inner(normal).float().chunk(3, dim=1)
        is_first, is_last = packing.pack(starts), packing.pack(ends)
        opening, closing, inside = opening[is_first], closing[is_last], inside[is_first]

        counts, most = starts.sum(dim=1), self.widths.num_embeddings
        runs = (counts[:, None] - word_ids)[starts].clamp(max=most)
        first_runs, firsts = runs.cumsum(dim=0) - runs, torch.repeat_interleave(runs)
        extras = torch.arange(len(firsts), device=firsts.device) - first_runs[firsts]
        # Each word starts a sum of its own: differences of one long sum would be rounded differently in each batch.
        sums = pad(inside, (0, 0, 0, most)).unfold(0, most, 1).mT.cumsum(dim=1).flatten(0, 1)
        means = sums.index_select(0, firsts * most + extras) / (extras[:, None] + 1)
        a, b = opening.index_select(0, firsts), closing.index_select(0, firsts + extras)
        hidden = dropout(gelu(a + b + a * b + means + self.widths(extras)), self.rate, self.training)
        logits = self.outer(hidden.to(self.outer.weight.dtype)).float().unflatten(1, (-1, self.kinds)) + _PRIOR_LOGIT
        return SpanScores(logits, (counts.cumsum(dim=0) - counts).tolist(), first_runs.tolist(), most)
