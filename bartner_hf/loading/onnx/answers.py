"""The graphs of `AnswerHead`, which only a call that asks for attributes or relations runs."""

from typing import Any

import numpy as np
from torch.nn.functional import pad

from ...model.answer_head import HEADS, HIDDEN, PRIOR_LOGITS, SIZE, TABLE_SCALE, VECTOR_LENGTH
from ...model.questions import QuestionInputs
from .graph import Value
from .heads import of_labels
from .layers import Layers


def states(graph: Layers, model: Any) -> list[Value]:
    return [graph.linear(graph.input("normal", np.float32), model.head.answerer.narrow)]


def answers(graph: Layers, model: Any) -> list[Value]:
    """As `AnswerHead.forward`."""
    head, x = model.head.answerer, graph.input("states", np.float32)
    asked = QuestionInputs(*(graph.input(n, np.float32 if n == "shares" else np.int64) for n in QuestionInputs._fields))

    def split(whole: Value, parts: int, axis: int) -> list[Value]:
        return graph.Split(whole, axis=axis, num_outputs=parts, outputs=parts)

    def by_head(rows: Value) -> Value:
        return graph.Transpose(graph.Reshape(rows, [0, -1, SIZE // HEADS]), perm=[1, 0, 2])

    pooled = graph.Concat(x[asked.firsts], x[asked.lasts], asked.shares @ x, axis=1)
    entities = graph.Gelu(graph.linear(pooled, head.pool))
    if model.config.is_open:
        names = graph.linear(of_labels(graph, 0, model.config.label_width) * float(VECTOR_LENGTH), head.from_names)
        of_attributes, of_relations = split(names, 2, 1)
    else:
        entities += graph.Gather(head.from_label(pad(model.head.embed_labels(None), (0, 0, 1, 0))), asked.labels + 1)
        of_attributes = of_relations = graph.value(head.names.weight)
    entities = graph.norm(entities, SIZE)

    keys, values = split(by_head(graph.linear(x, head.keys_and_values)), 2, 0)
    queries = graph.Reshape(by_head(graph.linear(entities, head.queries)), [3, HEADS, -1, SIZE // HEADS])
    fits = graph.Flatten(queries @ graph.Transpose(keys, perm=[0, 2, 1]), axis=2) * (SIZE // HEADS) ** -0.5
    places = graph.Gather(TABLE_SCALE * head.places.weight.T, asked.places, axis=1)
    own, as_earlier, as_later = split(graph.Reshape(fits, graph.Shape(places)) + places, 3, 0)

    def read(scores: Value) -> Value:
        return graph.Flatten(graph.Transpose(graph.Softmax(scores) @ values, perm=[1, 0, 2]))

    def logits(hidden: Value, names: Value, kind: int) -> Value:
        names += head.any_name.weight[kind]
        return graph.Gelu(hidden) @ graph.Transpose(names) + (head.any_name.bias[kind] + PRIOR_LOGITS[kind])

    alone, subjects, objects = split(graph.linear(entities, head.roles), 3, 1)
    earlier, later = (graph.Gather(asked.pairs, end, axis=1) for end in (0, 1))
    scores = graph.Gather(as_earlier, earlier, axis=1) + graph.Gather(as_later, later, axis=1)
    context = graph.linear(read(scores), head.pair_context) + graph.Gather(head.distances.weight, asked.distances)
    a, b = subjects[asked.pairs], objects[graph.Gather(asked.pairs, [1, 0], axis=1)]
    return [
        logits(alone + graph.linear(read(own), head.own_context), of_attributes, 0),
        logits(a + b + a * b + graph.Reshape(context, [-1, 2, HIDDEN]), of_relations, 1),
    ]
