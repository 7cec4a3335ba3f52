"""Which outputs may come next, so that every entity is whole words, in order, and new."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn.functional import pad

from .linearization import FIRST_LABEL

# An odd 63-bit multiplier: the products wrap around, which makes a rolling hash of an entity's pointers.
_MIXER = 0x5851F42D4C957F2D


def word_edges(word_ids: Tensor) -> tuple[Tensor, Tensor]:
    """Which subwords start a word, and which end one."""
    around, in_word = pad(word_ids, (1, 1), value=-1), word_ids >= 0
    return in_word & (word_ids != around[..., :-2]), in_word & (word_ids != around[..., 2:])


@dataclass(frozen=True)
class Constraints:
    """The constraints' state for a batch of hypotheses.

    Attributes:
        word_ids: Each subword's word, or -1. Shape: (windows, 1, subwords), as are `word_starts` and `word_ends`.
        last: The position of the open entity's last pointer. Shape: (windows, beams, 1), as are the next two.
        count: How many pointers the open entity has; 0 when none is open.
        fingerprint: A hash of those pointers.
        closed: For each step so far, the fingerprint of the entity it closed. Shape: (windows, beams, steps).
        closed_labels: The label that closed it, or `num_labels` at a step that closed none. Same shape.
    """

    representation: str
    num_labels: int
    word_ids: Tensor
    word_starts: Tensor
    word_ends: Tensor
    last: Tensor
    count: Tensor
    fingerprint: Tensor
    closed: Tensor
    closed_labels: Tensor

    @classmethod
    def start(cls, word_ids: Tensor, *, representation: str, num_labels: int, num_beams: int) -> "Constraints":
        zeros = word_ids.new_zeros(len(word_ids), num_beams, 1)
        word_ids = word_ids[:, None]
        starts, ends = word_edges(word_ids)
        no_steps = zeros[..., :0]
        return cls(representation, num_labels, word_ids, starts, ends, zeros, zeros, zeros, no_steps, no_steps)

    def allowed_next(self) -> Tensor:
        """Mask of the outputs that keep each sequence valid. Shape: (windows, beams, outputs)."""
        is_open = self.count > 0
        last_word = self.word_ids.take_along_dim(self.last, dim=2).where(is_open, -1)
        pointers = self.word_starts & (self.word_ids > last_word)
        unfinished = torch.zeros_like(is_open)
        if self.representation == "span":
            unfinished = self.count % 2 == 1
            # Fragments keep a word between them, or one entity could be written in two ways.
            pointers &= self.word_ids > last_word + is_open
            pointers = torch.where(unfinished, self.word_ends & (self.word_ids >= last_word), pointers)
        elif self.representation == "bpe":
            unfinished = is_open & ~self.word_ends.take_along_dim(self.last, dim=2)
            positions = torch.arange(self.word_ids.shape[2], device=self.last.device)
            pointers = torch.where(unfinished, positions == self.last + 1, pointers)

        used = self.closed_labels.where(self.closed == self.fingerprint, self.num_labels)
        labels = (is_open & ~unfinished).repeat(1, 1, self.num_labels + 1).scatter_(2, used, False)[..., :-1]
        others = torch.cat([labels, pointers], dim=2)
        # A repeat that reaches the last word can neither close nor grow. The end mark then abandons it.
        end = ~is_open | ~others.any(dim=2, keepdim=True)
        return torch.cat([end, others], dim=2)

    def advance(self, outputs: Tensor) -> "Constraints":
        """The state after each hypothesis has written its output. Shape of `outputs`: (windows, beams)."""
        label = outputs[..., None] - FIRST_LABEL
        position = label - self.num_labels
        points = position >= 0
        return replace(
            self,
            last=position.clamp(min=0),
            count=(self.count + 1) * points,
            fingerprint=(self.fingerprint + position + 1) * _MIXER * points,
            closed=torch.cat([self.closed, self.fingerprint], dim=2),
            closed_labels=torch.cat([self.closed_labels, label.where(~points & (label >= 0), self.num_labels)], dim=2),
        )

    def select(self, windows: Tensor, beams: Tensor) -> "Constraints":
        """Keep `windows`, shape (kept,), and of each the hypotheses `beams`, shape (kept, beams)."""
        shared = {name: getattr(self, name)[windows] for name in ("word_ids", "word_starts", "word_ends")}
        own = ("last", "count", "fingerprint", "closed", "closed_labels")
        return replace(self, **shared, **{name: getattr(self, name)[windows[:, None], beams] for name in own})
