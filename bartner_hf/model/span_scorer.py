"""A second reader of the encoder, which scores each run of words on its own. Not in the paper.

For the run from word i to word j, with a = A H[first subword of i], b = B H[last subword of j], and c the mean of
C H[first subword of k] over its words k:

logits = W gelu(a + b + a * b + c + Embed(j - i))

Each label has two logits: that the run is an entity, and that it encloses a discontinuous one. A scorer that drafts has
two more: that the run bridges a gap of such an entity, and that it is a fragment of one.

An open model makes W from the labels' vectors: W[label, kind] = M[kind] vector + m[kind]. An entity and an envelope
share their M, and so do a gap and a fragment.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu, layer_norm, softplus

from .backbone import Packing, dropout
from .configuration_bartner import BartNerConfig
from .drafting import GAP, KINDS, Run, runs_of
from .indexing import RunInputs, Runs
from .kernels import project
from .linearization import WordEntity

_SIZE = 192
_OPEN_SIZE = 512  # room to tell thousands of labels apart
_VECTOR_LENGTH = 3  # at 1, M would have to grow for long before the labels differ
# Nearly every run is no entity. Starting near that spares the encoder a shock in the first steps.
_PRIOR_LOGIT = -8.0


@dataclass(frozen=True)
class SpanScores:
    """The logits of a batch's `runs` of words. Shape: (runs, labels, kinds)."""

    logits: Tensor
    runs: Runs

    def cell(self, window: int, entity: WordEntity) -> tuple[int, int, int] | None:
        """Where an entity's logit is. None if it is too long to have one."""
        return self._cell(window, runs_of(entity)[0])

    def _cell(self, window: int, run: Run) -> tuple[int, int, int] | None:
        index = self.runs.index_of(window, run)
        return None if index is None or run.kind >= self.logits.shape[2] else (index, run.label, run.kind)

    def loss(self, gold: Sequence[Iterable[WordEntity]], label_counts: Tensor | None = None) -> Tensor:
        """The sum over all logits, given each window's entities. `label_counts` is as for the model's `forward`."""
        runs = ((window, run) for window, own in enumerate(gold) for entity in own for run in runs_of(entity))
        cells = [cell for window, run in runs if (cell := self._cell(window, run))]
        rows, labels, kinds = torch.tensor(cells, dtype=torch.long).view(-1, 3).unbind(dim=1)
        # The cross-entropy is softplus(logit) - target * logit, so only the few runs with a target need a second look.
        rows, places = rows.unique(return_inverse=True)
        logits = self.logits.mT.index_select(0, rows.to(self.logits.device)).mT
        targets = torch.zeros_like(logits)
        targets[places, labels, kinds] = 1
        if label_counts is None:
            return softplus(self.logits).sum() - (logits * targets).sum()
        edges = torch.tensor([*self.runs.first_runs, len(self.logits)])[[*self.runs.first_words, -1]]
        windows = zip(self.logits.mT.split(edges.diff().tolist()), label_counts > 0, strict=True)
        loss = sum(softplus(own).sum(dim=0)[:, known].sum() for own, known in windows)
        counts = label_counts[torch.bucketize(rows, edges, right=True) - 1]
        # Of the labels that an entity has, the rarest is taken for the narrowest.
        own, kinds = targets[..., :GAP].any(dim=1).nonzero().unbind(dim=1)
        narrowest = counts[own].where(targets[own, :, kinds] > 0, torch.inf).argmin(dim=1)
        rivals = logits[own, :, kinds].where(counts[own] > 0, -torch.inf)
        return loss - (logits * targets)[counts > 0].sum() + cross_entropy(rivals, narrowest, reduction="sum")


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
        runs = Runs(word_ids.cpu().numpy(), packing.mask.cpu().numpy(), self.widths.num_embeddings)
        inputs = RunInputs(*(torch.from_numpy(each).to(encoded.device) for each in runs.inputs))
        return SpanScores(self.logits(encoded, inputs, label_vectors), runs)

    def logits(self, encoded: Tensor, runs: RunInputs, label_vectors: Tensor | None) -> Tensor:
        normal = dropout(layer_norm(encoded, encoded.shape[1:]), self.rate, self.training)
        projected = project(normal, self.inner)
        hidden = self._join_in_training(projected, runs) if self.training else self._join(projected, runs)
        hidden = dropout(gelu(hidden), self.rate, self.training)
        hidden = hidden if self.training else hidden.to(self.outer.weight.dtype)
        logits = self.outer(hidden).float().unflatten(1, (-1, self.kinds)) + _PRIOR_LOGIT
        if label_vectors is not None:
            vectors = dropout(_VECTOR_LENGTH * label_vectors, self.rate, self.training)
            # The second M is the first plus a correction, since few labels have discontinuous entities to learn from.
            weights = self.from_labels(vectors).unflatten(1, (2, -1)).cumsum(dim=1).to(hidden.dtype)
            fits = (hidden @ weights.transpose(0, 1).flatten(0, 1).T).float().unflatten(1, (2, 1, -1))
            # With the labels innermost in memory, the sum and its gradient run along whole rows.
            logits = (logits.view(-1, 2, 2, 1) + fits).flatten(1, 2).transpose(1, 2)
        return logits

    def _join(self, projected: Tensor, runs: RunInputs) -> Tensor:
        first_subwords, last_subwords, following, firsts, extras = runs
        opening, closing, inside = projected.float().chunk(3, dim=1)
        # Each word starts a sum of its own: differences of one long sum would be rounded differently in each batch.
        inside = inside.index_select(0, first_subwords.index_select(0, following.flatten()))
        sums = inside.unflatten(0, following.shape).cumsum(dim=1).flatten(0, 1)
        means = sums.index_select(0, firsts * following.shape[1] + extras) / (extras[:, None] + 1)
        a = opening.index_select(0, first_subwords.index_select(0, firsts))
        b = closing.index_select(0, last_subwords.index_select(0, firsts + extras))
        return a + b + a * b + means + self.widths(extras)

    def _join_in_training(self, projected: Tensor, runs: RunInputs) -> Tensor:
        """The same in a third of the passes over the runs, and in the precision of the step."""
        first_subwords, last_subwords, following, firsts, extras = runs
        opening, closing, inside = projected.chunk(3, dim=1)
        a, b = opening[first_subwords].index_select(0, firsts), closing[last_subwords].index_select(0, firsts + extras)
        # A run's mean and its width's embedding are one product: of its first word's followers, by a fixed triangle.
        steps = torch.arange(following.shape[1], device=following.device)
        shares = ((steps <= steps[:, None]) / (steps[:, None] + 1)).to(inside.dtype)
        followers = inside[first_subwords].index_select(0, following.T.flatten()).view(len(steps), -1)
        means = (shares @ followers).view(len(steps), len(following), -1)
        rest = (means + self.widths(steps)[:, None].to(means.dtype)).flatten(0, 1)
        return torch.addcmul(rest.index_select(0, extras * len(following) + firsts) + a + b, a, b)
