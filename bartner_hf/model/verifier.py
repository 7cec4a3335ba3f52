"""The decoder's score of one entity, without the entities before it. Not in the paper.

The decoder reads the entity's own pointers, a word each, with a learned mark added to its inputs. At each step, with
q = Q h_t, every output has a probability of its own that some entity goes on that way:

a pointer to subword j:  sigmoid(q . keys_j + B(h_t)[how far j is from the last pointer])
a label:                 sigmoid(q . Embed(label) + B(h_t)[closing])

Entities that begin alike therefore do not compete. An entity's probability is the product over its steps.
"""

from collections.abc import Iterable, Sequence
from typing import cast

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, layer_norm

from .backbone import Packing, run_decoder
from .indexing import StepInputs, Steps
from .kernels import project
from .linearization import END, FIRST_LABEL, WordEntity
from .pointer_head import Source, Verifier
from .protocol import PointerModel

# A pointer's distance from the last one, in words, is told apart up to each of these.
_DISTANCES = (1, 2, 3, 5, 8, 16)
# B's first two columns are for opening an entity and for closing it; the distances' follow. Few words open an entity,
# and few follow a gap: starting near that spares the encoder a shock in the first steps.
_PRIOR_LOGITS = (-3.0, 0.0, 0.0, -4.0, -4.0, -5.0, -6.0, -7.0, -8.0)


def step_logits(model: PointerModel, source: Source, steps: StepInputs, by_row: Packing, by_window: Packing) -> Tensor:
    """The logits of the labels and of the window's words, side by side. Shape: (steps, labels + the most words)."""
    head, (windows, last, positions) = model.head, steps
    verifier, device = cast(Verifier, head.verifier), last.device
    pointed = positions.flatten().index_select(0, windows * positions.shape[1] + last.clamp(min=0))
    previous = (FIRST_LABEL + source.labels.shape[0] + pointed).where(last >= 0, END)
    embedded = model.feedback(previous, source.packing.first_cells.index_select(0, windows), source)
    embedded = embedded + verifier.mark.weight
    states = run_decoder(model.model.decoder, embedded, by_row, source.encoded, source.packing, by_window=by_window)
    states = head.dropout(layer_norm(states, states.shape[1:]))

    queries = project(states, verifier.query) * states.shape[1] ** -0.25
    bias = verifier.bias(states).float() + torch.tensor(_PRIOR_LOGITS, device=device)
    distances = torch.arange(positions.shape[1], device=device) - last[:, None]
    columns = (2 + (distances[..., None] > torch.tensor(_DISTANCES, device=device)).sum(dim=2)) * (last[:, None] >= 0)
    subwords = by_window.pack(by_window.unpack(queries) @ head.keys(source).transpose(1, 2)).float()
    pointers = subwords.gather(1, positions.index_select(0, windows)) + bias.gather(1, columns)
    return torch.cat([(queries @ source.labels.T).float() + bias[:, 1:2], pointers], dim=1)


def _decode(model: PointerModel, source: Source, steps: Steps) -> Tensor:
    arrays = (*steps.inputs, steps.by_row, steps.by_window)
    *inputs, by_row, by_window = (torch.from_numpy(each).to(source.encoded.device) for each in arrays)
    return step_logits(model, source, StepInputs(*inputs), Packing(by_row), Packing(by_window))


def verifier_loss(
    model: PointerModel,
    source: Source,
    word_ids: Tensor,
    gold: Sequence[Iterable[WordEntity]],
    known: Tensor | None = None,
) -> Tensor:
    """The binary cross-entropy of every output that can follow a beginning of a gold entity, summed.

    `known` says which labels count in each window. Shape: (windows, labels).
    """
    steps, num_labels = Steps(word_ids.cpu().numpy(), gold), len(source.labels)
    logits = _decode(model, source, steps)
    windows, last, words = map(torch.from_numpy, (steps.inputs.step_windows, steps.inputs.last_words, steps.words))
    closing = (last[:, None] >= 0).expand(-1, num_labels)
    closing = closing if known is None else closing & known.cpu()[windows]
    possible = torch.cat([closing, words[windows] & (torch.arange(words.shape[1]) > last[:, None])], dim=1)
    cells = [cell for window, own in enumerate(gold) for each in own for cell in steps.cells(window, each, num_labels)]
    targets = torch.zeros_like(logits)
    targets[torch.tensor(cells, dtype=torch.long).view(-1, 2).unbind(dim=1)] = 1
    losses = binary_cross_entropy_with_logits(logits, targets, reduction="none").where(possible.to(logits.device), 0.0)
    return losses[[step for after in steps.after for step in after.values()]].sum()


def verified(
    model: PointerModel, source: Source, word_ids: Tensor, candidates: Sequence[Iterable[WordEntity]]
) -> list[dict[WordEntity, float]]:
    """The probability of each window's candidates, from one pass of the decoder."""
    steps = Steps(word_ids.cpu().numpy(), candidates)
    return steps.probabilities(_decode(model, source, steps).cpu().numpy(), candidates)
