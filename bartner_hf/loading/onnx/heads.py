"""The model's graphs, which have no loop and no branch. Each follows the torch code that it names, and tests compare
the two. `model/indexing.py` works out their inputs.
"""

from typing import Any

import numpy as np
import torch

from ...model.encoders import _EMBEDDING_SIZE
from ...model.indexing import RunInputs, StepInputs
from ...model.span_scorer import _PRIOR_LOGIT, _VECTOR_LENGTH
from ...model.verifier import _DISTANCES, _PRIOR_LOGITS
from .encoders import bart, read
from .graph import Value
from .layers import Layers, Layout


def draft(graph: Layers, model: Any) -> list[Value]:
    """The span scorer's logits, then what `verify` reads, then what `states` reads. As `encode_packed`."""
    config, backbone, source = model.config, model.model, Layout(graph, "source")
    ids = graph.Reshape(graph.input("input_ids"), [-1])[source.cells]
    embedded = graph.look_up(backbone.shared, graph.Mod(ids, config.vocab_size) if config.see_case else ids)
    if config.encoder_config is None:
        encoded = states = bart(graph, backbone.encoder, embedded * model._embed_scale, source)
        normal = graph.norm(states, config.encoder_width)
    else:
        bridge = backbone.bridge
        cased = embedded + graph.Gather(bridge.cases.weight, ids / config.vocab_size) if config.see_case else embedded
        normal = graph.norm(read(graph, backbone.encoder, cased, source), config.encoder_width)
        encoded = graph.linear(normal, bridge.states)
        embedded = graph.linear(
            graph.norm(embedded, backbone.shared.embedding_dim) * _EMBEDDING_SIZE, bridge.embeddings
        )
    logits = _span_logits(graph, model.head.span_scorer, normal, config.is_open and config.label_width)
    return [logits] + [embedded, encoded] * bool(config.verifier_share) + [normal] * config.answers


def _span_logits(graph: Layers, scorer: Any, normal: Value, label_width: int) -> Value:
    """As `SpanScorer.logits`, with a + b + a * b as (a + 1) * (b + 1) - 1."""
    first_subwords, last_subwords, following, firsts, extras = map(graph.input, RunInputs._fields)
    opening, closing, inside = graph.Split(graph.linear(normal, scorer.inner), axis=1, num_outputs=3, outputs=3)
    sums = graph.Flatten(graph.CumSum(inside[first_subwords[following]], 1), axis=2)
    shares = graph.Gather(1 / torch.arange(1, scorer.widths.num_embeddings + 1)[:, None], extras)
    means = sums[firsts * graph.Shape(following, start=1) + extras] * shares
    ends = (opening + 1.0)[first_subwords[firsts]] * (closing + 1.0)[last_subwords[firsts + extras]]
    hidden = graph.Gelu(ends + means + graph.Gather(scorer.widths.weight - 1, extras))
    logits = graph.linear(hidden, scorer.outer) + _PRIOR_LOGIT
    if not label_width:
        return graph.Reshape(logits, [-1, scorer.outer.out_features // scorer.kinds, scorer.kinds])
    weights = graph.Reshape(of_labels(graph, label_width, None), [-1, scorer.outer.in_features])
    fits = graph.Gemm(hidden, weights, transB=1)
    both = graph.Reshape(fits, [0, -1, 2, 1]) + graph.Reshape(logits, [0, 1, 2, 2])
    return graph.Reshape(both, [0, 0, 4])


def verify(graph: Layers, model: Any) -> list[Value]:
    """As `step_logits`."""
    config, head, verifier = model.config, model.head, model.head.verifier
    source, by_row, by_window = (Layout(graph, name) for name in ("source", "row", "window"))
    embedded, encoded = (graph.input(name, np.float32) for name in ("embedded", "encoded"))
    windows, last, positions = map(graph.input, StepInputs._fields)
    word_cells, last = graph.GatherElements(source.grid, positions, axis=1), graph.Unsqueeze(last, [1])
    cells = graph.Reshape(graph.GatherElements(word_cells[windows], graph.Max(last, 0), axis=1), [-1])
    pointed = embedded[cells]
    if head.state_projection is not None:
        pointed = pointed + graph.linear(encoded[cells], head.state_projection)
    follows, start = graph.Greater(last, -1), model._narrow(model.model.shared.weight[config.start_token_id])
    fed = graph.Where(follows, pointed, start) * model._embed_scale + verifier.mark.weight

    def attend_source(attention: Any, x: Value) -> Value:
        projected = graph.linear(encoded, attention.k_proj, attention.v_proj)[source.grid]
        keys, values = graph.Split(projected, axis=2, num_outputs=2, outputs=2)
        queries = graph.linear(x, attention.q_proj)[by_window.grid]
        return by_window.pack(graph.attend(attention.num_heads, [queries, keys, values], source))

    states = graph.norm(bart(graph, model.model.decoder, fed, by_row, attend_source), config.hidden_size)
    queries = graph.linear(states, verifier.query) * config.hidden_size**-0.25
    bias = graph.linear(states, verifier.bias) + list(_PRIOR_LOGITS)
    distances = graph.Range(0, graph.Squeeze(graph.Shape(positions, start=1)), 1) - last
    by_distance = 2 + np.searchsorted(_DISTANCES, np.arange(_DISTANCES[-1] + 2))
    columns = graph.Where(follows, graph.Gather(by_distance, graph.Clip(distances, 0, len(by_distance) - 1)), 0)
    keys = graph.linear(graph.Relu(graph.linear(encoded, head.mlp[0])), head.mlp[-1]) if config.pointer_mlp else encoded
    keys = (keys * float(head.alpha) + embedded * (1.0 - head.alpha))[word_cells]
    pointers = by_window.pack(queries[by_window.grid] @ graph.Transpose(keys, perm=[0, 2, 1]))
    labels = head.label_embeddings.weight
    if config.is_open:
        labels = graph.linear(of_labels(graph, 0, config.label_width), head.label_embeddings)
    closing = graph.Gemm(queries, labels, graph.Gather(bias, [1], axis=1), transB=1)
    return [graph.Concat(closing, pointers + graph.GatherElements(bias, columns, axis=1), axis=1)]


def labels(graph: Layers, model: Any) -> list[Value]:
    """Each text's vector, as `LabelReader` makes it, and then the span scorer's weights for it, to be kept with it."""
    encoder, layout = model.label_reader.encoder, Layout(graph, "source")
    ids = graph.Reshape(graph.input("input_ids"), [-1])[layout.cells]
    states = read(graph, encoder, graph.look_up(encoder.get_input_embeddings(), ids), layout)
    mask = graph.Unsqueeze(graph.Cast(graph.input("mask"), to=graph.FLOAT), [2])
    vectors = graph.LpNormalization(graph.ReduceSum(states[layout.grid] * mask, [1], keepdims=0), axis=1)
    matrices = _VECTOR_LENGTH * model.head.span_scorer.from_labels.weight.unflatten(0, (2, -1)).cumsum(dim=0)
    return [graph.Concat(vectors, graph.Gemm(vectors, matrices.flatten(0, 1), transB=1), axis=1)]


def of_labels(graph: Layers, start: int, stop: int | None) -> Value:
    return graph.Slice(graph.input("label_vectors", np.float32), [start], [stop or 2**31], [1])
