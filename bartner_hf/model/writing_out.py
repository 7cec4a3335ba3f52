"""Scored entities as the sequences that `generate` gives, so that one reader serves every way of decoding."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .linearization import END, FIRST_LABEL, PADDING, Reading, in_target_order, linearize, subwords_of
from .search import PointerSearchOutput


def written_out(
    readings: Sequence[Reading], word_ids: Tensor, totals: Tensor | None = None, *, representation: str, num_labels: int
) -> PointerSearchOutput:
    """`totals` are the search's scores of whole sequences, if there was a search."""
    sequences, scores = [], []
    for reading, own in zip(readings, map(subwords_of, word_ids.tolist()), strict=True):
        kept = reading.entities
        written = linearize(kept, own, representation=representation, num_labels=num_labels)
        sequences.append(sequence := torch.tensor([*written[:-1], PADDING if reading.truncated else END]))
        is_label = (sequence >= FIRST_LABEL) & (sequence < FIRST_LABEL + num_labels)
        in_order = torch.tensor([kept[entity] for entity in in_target_order(kept)])
        scores.append(torch.zeros(len(sequence)).masked_scatter_(is_label, in_order))
    return PointerSearchOutput(
        pad_sequence(sequences, batch_first=True, padding_value=PADDING).to(word_ids.device),
        pad_sequence(scores, batch_first=True).to(word_ids.device),
        totals,
    )
