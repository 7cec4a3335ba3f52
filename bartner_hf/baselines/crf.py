"""A linear-chain conditional random field."""

import torch
from torch import Tensor, nn

# Finite, since the gradient of `logsumexp` over nothing but minus infinity is NaN.
_FORBIDDEN = -1e4


class Crf(nn.Module):
    """Scores a sequence of tags by its emissions, its transitions, and its first and last tag.

    `emissions` have the shape (rows, words, tags), and `mask` (rows, words). Rows are padded on the right, and none is
    empty.

    Args:
        may_start: Which tags may come first. Shape: (tags,).
        may_follow: Whether the tag of a row may be followed by that of a column. Shape: (tags, tags).
    """

    may_start: Tensor
    may_follow: Tensor

    def __init__(self, may_start: Tensor, may_follow: Tensor) -> None:
        super().__init__()
        self.register_buffer("may_start", may_start)
        self.register_buffer("may_follow", may_follow)
        self.start = nn.Parameter(torch.zeros(may_start.shape))
        self.transitions = nn.Parameter(torch.zeros(may_follow.shape))
        self.end = nn.Parameter(torch.zeros(may_start.shape))

    def _constrained(self) -> tuple[Tensor, Tensor]:
        return self.start.where(self.may_start, _FORBIDDEN), self.transitions.where(self.may_follow, _FORBIDDEN)

    def log_partition(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The forward algorithm. Shape: (rows,)."""
        start, transitions = self._constrained()
        totals = start + emissions[:, 0]
        for word in range(1, emissions.shape[1]):
            extended = (totals[:, :, None] + transitions).logsumexp(dim=1) + emissions[:, word]
            totals = extended.where(mask[:, word, None], totals)
        return (totals + self.end).logsumexp(dim=1)

    def log_likelihood(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """`tags` may hold anything under the padding. Shape: (rows,)."""
        start, transitions = self._constrained()
        tags = tags.where(mask, 0)
        emitted = emissions.gather(2, tags[..., None])[..., 0].where(mask, 0.0).sum(dim=1)
        moved = transitions[tags[:, :-1], tags[:, 1:]].where(mask[:, 1:], 0.0).sum(dim=1)
        last = tags.gather(1, mask.sum(dim=1, keepdim=True) - 1)[:, 0]
        return start[tags[:, 0]] + emitted + moved + self.end[last] - self.log_partition(emissions, mask)

    def viterbi(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The best tags. Under the padding, a row's last tag repeats. Shape: (rows, words)."""
        start, transitions = self._constrained()
        best, origins = start + emissions[:, 0], []
        staying = torch.arange(len(start), device=start.device)
        for word in range(1, emissions.shape[1]):
            extended, origin = (best[:, :, None] + transitions).max(dim=1)
            best = (extended + emissions[:, word]).where(mask[:, word, None], best)
            origins.append(origin.where(mask[:, word, None], staying))
        path = [(best + self.end).argmax(dim=1, keepdim=True)]
        for origin in reversed(origins):
            path.append(origin.gather(1, path[-1]))
        return torch.cat(path[::-1], dim=1)
