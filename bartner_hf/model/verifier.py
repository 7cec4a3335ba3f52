"""The decoder's score of one entity, without the entities before it. Not in the paper.

The decoder reads the entity's own pointers, a word each, with a learned mark added to its inputs. At each step, with
q = Q h_t, every output has a probability of its own that some entity goes on that way:

a pointer to subword j:  sigmoid(q . keys_j + B(h_t)[how far j is from the last pointer])
a label:                 sigmoid(q . Embed(label) + B(h_t)[closing])

Entities that begin alike therefore do not compete. An entity's probability is the product over its steps.
"""

from collections.abc import Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING, cast

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, layer_norm

from .backbone import Packing, run_decoder
from .constraints import word_edges
from .linearization import END, FIRST_LABEL, WordEntity

if TYPE_CHECKING:
    from .pointer_head import Source
    from .protocol import PointerModel

# A pointer's distance from the last one, in words, is told apart up to each of these.
_DISTANCES = (1, 2, 3, 5, 8, 16)
# B's first two columns are for opening an entity and for closing it; the distances' follow. Few words open an entity,
# and few follow a gap: starting near that spares the encoder a shock in the first steps.
_PRIOR_LOGITS = (-3.0, 0.0, 0.0, -4.0, -4.0, -5.0, -6.0, -7.0, -8.0)

Words = tuple[int, ...]


class Verifier(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.mark = nn.Embedding(1, size)
        self.query = nn.Linear(size, size)
        self.bias = nn.Linear(size, len(_PRIOR_LOGITS))


def _decode(
    model: "PointerModel", source: "Source", word_ids: Tensor, rows: Sequence[Sequence[Words]]
) -> tuple[Tensor, Tensor]:
    """One pass over each window's `rows` of words: a step at the start of a row, and one after each word.

    Gives the logits of the labels and of the window's words side by side, and which of them can follow.
    Shapes: (steps, labels + the most words of a window).
    """
    head, device = model.head, word_ids.device
    verifier = cast(Verifier, head.verifier)
    num_labels = len(source.labels)
    flat = [(window, words) for window, own in enumerate(rows) for words in own]
    windows = torch.tensor([window for window, words in flat for _ in range(len(words) + 1)], device=device)
    last = torch.tensor([word for _, words in flat for word in (-1, *words)], device=device)
    by_row = _packing(torch.tensor([len(words) + 1 for _, words in flat], device=device))
    by_window = _packing(windows.bincount(minlength=len(rows)))

    starts, _ = word_edges(word_ids)
    words = _packing(starts.sum(dim=1))
    positions = words.unpack(starts.nonzero()[:, 1])
    previous = (FIRST_LABEL + num_labels + positions[windows, last.clamp(min=0)]).where(last >= 0, END)
    embedded = model.feedback(previous, source.packing.first_cells[windows], source) + verifier.mark.weight
    states = run_decoder(model.model.decoder, embedded, by_row, source.encoded, source.packing, by_window=by_window)
    states = head.dropout(layer_norm(states, states.shape[1:]))

    queries = verifier.query(states) * states.shape[1] ** -0.25
    bias = verifier.bias(states).float() + torch.tensor(_PRIOR_LOGITS, device=device)
    keys = head.keys(source).take_along_dim(positions[..., None], dim=1)
    distances = torch.arange(positions.shape[1], device=device) - last[:, None]
    columns = (2 + torch.bucketize(distances, torch.tensor(_DISTANCES, device=device))) * (last[:, None] >= 0)
    pointers = by_window.pack(by_window.unpack(queries) @ keys.mT).float() + bias.gather(1, columns)
    labels = (queries @ source.labels.T).float() + bias[:, 1:2]
    possible = torch.cat([(last[:, None] >= 0).expand_as(labels), words.mask[windows] & (distances > 0)], dim=1)
    return torch.cat([labels, pointers], dim=1), possible


def _packing(lengths: Tensor) -> Packing:
    return Packing(torch.arange(int(lengths.max()), device=lengths.device) < lengths[:, None])


def _lay_out(entities: Sequence[Iterable[WordEntity]]) -> tuple[list[list[Words]], list[dict[Words, int]]]:
    """Each window's rows, and the step that follows each beginning. Words that begin other words need no row."""
    rows, steps, step = [], [], 0
    for own in entities:
        kept: list[Words] = []
        after: dict[Words, int] = {}
        rows.append(kept)
        steps.append(after)
        for words in sorted({(), *(entity.words for entity in own)}, key=lambda words: (-len(words), words)):
            if words not in after:
                kept.append(words)
                for length in range(len(words) + 1):
                    after.setdefault(words[:length], step + length)
                step += len(words) + 1
    return rows, steps


def _cells(entity: WordEntity, after: dict[Words, int], num_labels: int) -> list[tuple[int, int]]:
    """The step and the column of each of an entity's outputs."""
    columns = [*(num_labels + word for word in entity.words), entity.label]
    return [(after[entity.words[:length]], column) for length, column in enumerate(columns)]


def verifier_loss(
    model: "PointerModel",
    source: "Source",
    word_ids: Tensor,
    gold: Sequence[Iterable[WordEntity]],
    known: Tensor | None = None,
) -> Tensor:
    """The binary cross-entropy of every output that can follow a beginning of a gold entity, summed.

    `known` says which labels count in each window. Shape: (windows, labels).
    """
    rows, steps = _lay_out(gold)
    logits, possible = _decode(model, source, word_ids, rows)
    num_labels = len(source.labels)
    if known is not None:
        windows = [window for window, own in enumerate(rows) for words in own for _ in range(len(words) + 1)]
        possible[:, :num_labels] &= known[windows]
    cells = [
        cell for own, after in zip(gold, steps, strict=True) for each in own for cell in _cells(each, after, num_labels)
    ]
    targets = torch.zeros_like(logits)
    targets[torch.tensor(cells, dtype=torch.long).view(-1, 2).unbind(dim=1)] = 1
    losses = binary_cross_entropy_with_logits(logits, targets, reduction="none").where(possible, 0.0)
    return losses[[step for after in steps for step in after.values()]].sum()


def verified(
    model: "PointerModel", source: "Source", word_ids: Tensor, candidates: Sequence[Iterable[WordEntity]]
) -> list[dict[WordEntity, float]]:
    """The probability of each window's candidates, from one pass of the decoder."""
    rows, steps = _lay_out(candidates)
    probabilities = _decode(model, source, word_ids, rows)[0].sigmoid().cpu().numpy()
    num_labels = len(source.labels)
    return [
        {each: prod(float(probabilities[cell]) for cell in _cells(each, after, num_labels)) for each in own}
        for own, after in zip(candidates, steps, strict=True)
    ]
