"""A second reader of the encoder, which scores each run of words on its own. Not in the paper.

For the run from word i to word j, with a = A H[first subword of i], b = B H[last subword of j], and c the mean of
C H[first subword of k] over its words k:

logits = W gelu(a + b + a * b + c + Embed(j - i))

Each label has two logits: that the run is an entity, and that it encloses a discontinuous one. A scorer that drafts has
two more: that the run bridges a gap of such an entity, and that it is a fragment of one.

An open model makes W from the labels' vectors: W[label, kind] = M[kind] vector + m[kind]. An entity and an envelope
share their M, and so do a gap and a fragment.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, gelu, layer_norm, pad

from .backbone import Packing, dropout
from .configuration_bartner import BartNerConfig
from .constraints import word_edges
from .drafting import ENVELOPE, FLOOR, GAP, KINDS, Run, runs_of
from .linearization import WordEntity

_SIZE = 192
_OPEN_SIZE = 512  # room to tell thousands of labels apart
_VECTOR_LENGTH = 3  # at 1, M would have to grow for long before the labels differ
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
        is_open: Several labels may fit a run, such as "city" and "place". The narrowest is to score best, and to win.
    """

    logits: Tensor
    first_words: list[int]
    first_runs: list[int]
    longest_run: int
    is_open: bool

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
        if self.is_open:
            best = self.logits[..., :GAP].argmax(dim=1, keepdim=True).cpu()
            likely[..., :GAP] &= torch.arange(likely.shape[1])[:, None] == best
            likely[..., GAP:] &= likely[..., ENVELOPE].any(dim=0)[:, None]  # no others can be used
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

    def loss(self, gold: Sequence[Iterable[WordEntity]], label_counts: Tensor | None = None) -> Tensor:
        """The sum over all logits, given each window's entities. `label_counts` is as for the model's `forward`."""
        runs = ((window, run) for window, own in enumerate(gold) for entity in own for run in runs_of(entity))
        cells = [cell for window, run in runs if (cell := self._cell(window, run))]
        targets = torch.zeros_like(self.logits)
        targets[torch.tensor(cells, dtype=torch.long).view(-1, 3).unbind(dim=1)] = 1
        if label_counts is None:
            return binary_cross_entropy_with_logits(self.logits, targets, reduction="sum")
        edges = torch.tensor([*self.first_runs, len(self.logits)])[[*self.first_words, -1]]
        counts = label_counts.repeat_interleave(edges.diff().to(label_counts.device), dim=0)
        loss = binary_cross_entropy_with_logits(self.logits, targets, (counts > 0)[..., None].float(), reduction="sum")
        # Of the labels that an entity has, the rarest is taken for the narrowest.
        own, kinds = targets[..., :GAP].any(dim=1).nonzero().unbind(dim=1)
        narrowest = counts[own].where(targets[own, :, kinds] > 0, torch.inf).argmin(dim=1)
        rivals = self.logits[own, :, kinds].where(counts[own] > 0, -torch.inf)
        return loss + cross_entropy(rivals, narrowest, reduction="sum")


class SpanScorer(nn.Module):
    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        self.rate = config.pointer_dropout
        self.kinds = len(KINDS) if config.verifier else 2
        size = _OPEN_SIZE if config.is_open else _SIZE
        self.inner = nn.Linear(config.encoder_width, 3 * size)
        self.widths = nn.Embedding(config.longest_run, size)
        self.outer = nn.Linear(size, self.kinds * (1 if config.is_open else len(config.labels)))
        if config.is_open:
            self.from_labels = nn.Linear(config.label_width, 2 * size, bias=False)

    @torch.no_grad()
    def relabel(self, old: Sequence[str], new: Sequence[str]) -> None:
        """Labels that stay keep their rows."""
        before = self.outer
        self.outer = nn.Linear(_SIZE, self.kinds * len(new), device=before.weight.device, dtype=before.weight.dtype)
        for theirs, ours in zip(before.parameters(), self.outer.parameters(), strict=True):
            old_rows, new_rows = theirs.unflatten(0, (-1, self.kinds)), ours.unflatten(0, (-1, self.kinds))
            for name in set(old) & set(new):
                new_rows[new.index(name)] = old_rows[old.index(name)]

    def forward(
        self, encoded: Tensor, packing: Packing, word_ids: Tensor, label_vectors: Tensor | None = None
    ) -> SpanScores:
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
        hidden = hidden.to(self.outer.weight.dtype)
        logits = self.outer(hidden).float().unflatten(1, (-1, self.kinds)) + _PRIOR_LOGIT
        if label_vectors is not None:
            vectors = dropout(_VECTOR_LENGTH * label_vectors, self.rate, self.training)
            # The second M is the first plus a correction, since few labels have discontinuous entities to learn from.
            weights = self.from_labels(vectors).unflatten(1, (2, -1)).cumsum(dim=1).to(hidden.dtype)
            fits = (hidden @ weights.flatten(0, 1).T).float().unflatten(1, (-1, 2, 1))
            logits = (logits.unflatten(2, (2, 2)) + fits).flatten(2)
        first_words = (counts.cumsum(dim=0) - counts).tolist()
        return SpanScores(logits, first_words, first_runs.tolist(), most, is_open=label_vectors is not None)
