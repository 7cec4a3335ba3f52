"""The search loop. Greedy search is beam search with one beam."""

from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor
from transformers.utils import ModelOutput

from .constraints import Constraints
from .linearization import END, FIRST_LABEL, PADDING


class Stepper(Protocol):
    """A model part-way through decoding a batch of windows."""

    def next_logits(self, written: Tensor) -> Tensor:
        """Shapes: (windows, beams, steps so far) in, (windows, beams, outputs) out."""

    def select(self, windows: Tensor, beams: Tensor) -> None:
        """Keep `windows`, shape (kept,), and of each the hypotheses `beams`, shape (kept, beams)."""


@dataclass
class PointerSearchOutput(ModelOutput):
    """The best sequence of each window.

    Attributes:
        sequences: Its outputs, padded with -100. It has no end mark if its budget ran out. Shape: (windows, steps).
        entity_scores: At each label, the product of the probabilities of that entity's own outputs; elsewhere 0.
        sequences_scores: The log-probability of the whole sequence; None from `verify`. Shape: (windows,).
    """

    sequences: Tensor
    entity_scores: Tensor | None = None
    sequences_scores: Tensor | None = None


def search(
    stepper: Stepper,
    constraints: Constraints | None,
    *,
    budgets: Tensor,
    num_labels: int,
    num_beams: int,
    length_penalty: float,
) -> PointerSearchOutput:
    """Decode each window for at most its budget of steps. A window leaves the batch once all its beams are done.

    Probabilities are the model's own, not renormalised over what the constraints allow, so an entity that only the
    constraints forced gets a low score. A finished hypothesis keeps its beam for as long as its probability earns it.
    """
    device, longest = budgets.device, int(budgets.max())
    sequences = torch.full((len(budgets), longest), PADDING, device=device)
    log_probs = torch.zeros(sequences.shape, device=device)

    origin = torch.arange(len(budgets), device=device)
    written = sequences.new_zeros(len(budgets), num_beams, 0)
    written_log_probs = log_probs.new_zeros(written.shape)
    totals = log_probs.new_zeros(len(budgets), num_beams)
    totals[:, 1:] = -torch.inf  # the beams start out alike, so only one may offer candidates
    done = totals.isinf()

    for step in range(1, longest + 1):
        candidates = stepper.next_logits(written.clamp(min=END)).log_softmax(dim=2)
        if constraints is not None:
            candidates.masked_fill_(~constraints.allowed_next(), -torch.inf)
        # A hypothesis that is done has one candidate, itself.
        candidates.masked_fill_(done[..., None], -torch.inf)
        candidates[..., END].masked_fill_(done, 0.0)

        totals, chosen = (totals[..., None] + candidates).flatten(1).topk(num_beams, dim=1)
        beams, outputs = chosen // candidates.shape[2], chosen % candidates.shape[2]
        # Padding has a finite logit, but one that no real candidate comes near. A collapsed model's NaN stops too.
        totals = totals.where(totals > torch.finfo(totals.dtype).min / 2, -torch.inf)
        outputs = outputs.masked_fill(done.gather(1, beams) | totals.isinf(), PADDING)
        done = (outputs <= END) | (budgets[origin, None] <= step)
        written = _extend(written, beams, outputs)
        written_log_probs = _extend(written_log_probs, beams, candidates.flatten(1).gather(1, chosen))

        is_finished = done.all(dim=1)
        finished, kept = is_finished.nonzero()[:, 0], (~is_finished).nonzero()[:, 0]
        if len(finished):
            lengths = (written[finished] != PADDING).sum(dim=2).clamp(min=1)
            best = (totals[finished] / lengths**length_penalty).argmax(dim=1)
            sequences[origin[finished], :step] = written[finished, best]
            log_probs[origin[finished], :step] = written_log_probs[finished, best]
        if not len(kept):
            break
        if len(finished) or num_beams > 1:
            origin, written, written_log_probs = origin[kept], written[kept], written_log_probs[kept]
            totals, done, outputs, beams = totals[kept], done[kept], outputs[kept], beams[kept]
            stepper.select(kept, beams)
            constraints = constraints and constraints.select(kept, beams)
        constraints = constraints and constraints.advance(outputs)

    sequences, log_probs = sequences[:, :step], log_probs[:, :step]
    return PointerSearchOutput(sequences, _entity_scores(sequences, log_probs, num_labels), log_probs.sum(dim=1))


def _extend(history: Tensor, beams: Tensor, latest: Tensor) -> Tensor:
    return torch.cat([history.take_along_dim(beams[..., None], dim=1), latest[..., None]], dim=2)


def _entity_scores(sequences: Tensor, log_probs: Tensor, num_labels: int) -> Tensor:
    is_label = (sequences >= FIRST_LABEL) & (sequences < FIRST_LABEL + num_labels)
    entity_of_step = is_label.cumsum(dim=1) - is_label.long()
    sums = torch.zeros_like(log_probs).scatter_add_(1, entity_of_step, log_probs)
    return sums.gather(1, entity_of_step).exp().where(is_label, 0.0)
