"""Answers questions about a window's entities: an attribute about one, and a relation about two. Not in the paper.

X holds the window's narrowed states. An entity is all its fragments:

e      = MLP([X of its first subword ; X of its last ; the mean of X over all of them]) + L Embed(its label)
s_r(e) = Q_r e . K X + P_r[where each subword lies, seen from the entity]      for each head, in three roles r

An attribute attends to the window with s_0. A pair attends with the sum of s_1 for its earlier entity and s_2 for its
later one, so to what matters to both. With c for what was read there, and n for the vector of a name:

logit of an attribute      = n . A gelu(E e + C c)
logit of a relation i to j = n . R gelu(a + b + a * b + C_direction c + D[direction, distance]),   a = S e_i, b = O e_j

A closed model has a table of n. An open one makes n from the name's text, and leaves an entity's label out.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, embedding, gelu, layer_norm, pad

from .asking import Column, columns_of
from .backbone import dropout
from .configuration_bartner import BartNerConfig
from .kernels import project
from .questions import DISTANCES, PLACES, QuestionInputs

SIZE, HIDDEN, HEADS = 256, 384, 8
VECTOR_LENGTH = 3
# Most answers are no. Starting near that spares the encoder a shock in the first steps.
PRIOR_LOGITS = (-3.0, -5.0)
LOSS_WEIGHT = 4  # an entity is taught by three losses, and the encoder would heed little else
TABLE_SCALE = 8  # a table of single numbers would otherwise take thousands of steps to matter


class AnswerHead(nn.Module):
    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        self.rate = config.pointer_dropout
        self.narrow = nn.Linear(config.encoder_width, SIZE)
        self.pool = nn.Linear(3 * SIZE, SIZE)
        self.keys_and_values = nn.Linear(SIZE, 2 * SIZE)
        self.queries = nn.Linear(SIZE, 3 * SIZE)
        self.places = nn.Embedding(PLACES, 3 * HEADS)
        self.roles = nn.Linear(SIZE, 3 * HIDDEN)  # E, S and O
        self.own_context = nn.Linear(SIZE, HIDDEN)
        self.pair_context = nn.Linear(SIZE, 2 * HIDDEN)
        self.distances = nn.Embedding(DISTANCES, 2 * HIDDEN)
        self.any_name = nn.Linear(HIDDEN, 2)  # added for every attribute, and for every relation
        if config.is_open:
            self.from_names = nn.Linear(config.label_width, 2 * HIDDEN, bias=False)
        else:
            self.from_label = nn.Linear(config.hidden_size, SIZE)
            self.names = nn.Embedding(len(columns_of(config.attributes, config.relations)), HIDDEN)

    @torch.no_grad()
    def start(self) -> None:
        """A small corpus gives few steps, so each layer starts at its working size, and each head looks somewhere."""
        for layer in self.modules():
            if isinstance(layer, nn.Linear) and layer not in (self.any_name, getattr(self, "from_names", None)):
                layer.weight.normal_(std=(0.3 if layer is self.queries else 1) * layer.in_features**-0.5)
        places = torch.arange(PLACES)
        is_after, is_before = (places >= 2) & (places % 2 == 1), (places >= 2) & (places % 2 == 0)
        after, before, anywhere = -5.0 * ~is_after, -5.0 * ~is_before, torch.zeros(PLACES)
        just_after, just_before = (side - 0.7 * (places // 2) for side in (after, before))
        near_after, near_before = (side - 0.3 * (places // 2) for side in (after, before))
        own = [just_before, just_before, near_before, near_before, before, just_after, near_after, anywhere]
        # Five heads of a pair look between its entities, two outside them, and one anywhere.
        as_earlier = [after, after, after, just_after, after, just_before, anywhere, anywhere]
        as_later = [before, before, before, before, just_before, anywhere, just_after, anywhere]
        self.places.weight.copy_(torch.stack([*own, *as_earlier, *as_later], dim=1) / TABLE_SCALE)

    @torch.no_grad()
    def rename(self, old: Sequence[Column], new: Sequence[Column], std: float) -> None:
        """A closed model's columns that stay keep their rows."""
        before = self.names.weight
        rows = [before[old.index(each)] if each in old else before.new_empty(HIDDEN).normal_(std=std) for each in new]
        self.names = nn.Embedding.from_pretrained(torch.stack(rows), freeze=False)

    def states(self, encoded: Tensor) -> Tensor:
        """X, from the encoder's own states. It is all that must be kept of a window."""
        return project(layer_norm(encoded, encoded.shape[1:]), self.narrow)

    def forward(self, states: Tensor, asked: QuestionInputs, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of one window: (entities, names) for attributes, and (pairs, 2, names) for relations.

        A pair's first row leads from its earlier entity to its later one. `vectors` has an open model's names, as its
        label encoder reads them, and a closed model's Embed(labels).
        """
        states = self._dropout(states)
        pooled = torch.cat([states[asked.firsts], states[asked.lasts], asked.shares.to(states.dtype) @ states], dim=1)
        entities = gelu(self.pool(pooled))
        if hasattr(self, "names"):
            entities = entities + self.from_label(pad(vectors, (0, 0, 1, 0))[asked.labels + 1])
            of_attributes = of_relations = self.names.weight
        else:
            of_attributes, of_relations = self.from_names(self._dropout(VECTOR_LENGTH * vectors)).chunk(2, dim=1)
        entities = self._dropout(layer_norm(entities, (SIZE,)))

        keys, values = self.keys_and_values(states).view(-1, 2, HEADS, SIZE // HEADS).permute(1, 2, 0, 3)
        queries = self.queries(entities).view(-1, 3, HEADS, SIZE // HEADS).permute(1, 2, 0, 3)
        places = TABLE_SCALE * embedding(asked.places, self.places.weight).unflatten(2, (3, HEADS)).permute(2, 3, 0, 1)
        own, as_earlier, as_later = (queries @ keys.mT).float() * (SIZE // HEADS) ** -0.5 + places

        def read(scores: Tensor) -> Tensor:
            return (scores.softmax(dim=2).to(values.dtype) @ values).transpose(0, 1).flatten(1)

        alone, subjects, objects = self.roles(entities).chunk(3, dim=1)
        alone = self._dropout(gelu(alone + self.own_context(read(own))))
        earlier, later = asked.pairs.unbind(dim=1)
        context = self.pair_context(read(as_earlier.index_select(1, earlier) + as_later.index_select(1, later)))
        a, b = embedding(asked.pairs, subjects), embedding(asked.pairs.flip(1), objects)
        both = self._dropout(gelu(a + b + a * b + (context + self.distances(asked.distances)).view(-1, 2, HIDDEN)))
        return (
            (alone @ of_attributes.T + self.any_name(alone)[:, :1]).float() + PRIOR_LOGITS[0],
            (both @ of_relations.T + self.any_name(both)[..., 1:]).float() + PRIOR_LOGITS[1],
        )

    def loss(self, states: Tensor, lesson: Mapping[str, Any], vectors: Tensor) -> Tensor:
        """Summed over one window's known answers."""
        asked = QuestionInputs(*lesson["inputs"])
        if self.training:  # so that it can answer for a given entity whose label it does not know
            asked = asked._replace(labels=asked.labels.where(torch.rand_like(asked.labels.float()) > 0.1, -1))
        loss = states.new_zeros((), dtype=torch.float32)
        for logits, right in zip(
            self(states, asked, vectors), (lesson["attributes"], lesson["relations"]), strict=True
        ):
            loss = loss + binary_cross_entropy_with_logits(logits, right, (right >= 0).float(), reduction="sum")
        return LOSS_WEIGHT * loss

    def _dropout(self, hidden: Tensor) -> Tensor:
        return dropout(hidden, self.rate, self.training)
