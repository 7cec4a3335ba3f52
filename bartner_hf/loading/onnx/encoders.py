"""The backbones that are written into a graph layer by layer: BART's stacks, and encoders that are built like BERT."""

from collections.abc import Callable
from typing import Any

import torch
from torch import nn

from .graph import Value
from .layers import ACTIVATIONS, Layers, Layout

_LIKE_BERT = ("bert", "camembert", "mpnet", "roberta", "xlm-roberta")


def is_like_bert(config: Any) -> bool:
    return config.model_type in _LIKE_BERT and config.hidden_act in ACTIVATIONS


def bert(graph: Layers, encoder: Any, embedded: Value, layout: Layout) -> Value:
    """The encoder's states, from its token embeddings."""
    config, embeddings = encoder.config, encoder.embeddings
    positions = embeddings.position_embeddings.weight[getattr(embeddings, "padding_idx", -1) + 1 :]
    bias = None
    if config.model_type == "mpnet":
        size = graph.Shape(layout.grid, start=1)
        biases = encoder.encoder.compute_position_bias(torch.zeros(1, len(positions)))
        bias = graph.Slice(biases, [0, 0], graph.Concat(size, size, axis=0), [2, 3])
    else:
        positions = positions + embeddings.token_type_embeddings.weight[0]
    x = graph.norm(embedded + graph.Gather(positions, layout.positions), embeddings.LayerNorm)
    for layer in encoder.encoder.layer:
        *projections, output, inner, outer = (each for each in layer.modules() if isinstance(each, nn.Linear))
        first, second = (each for each in layer.modules() if isinstance(each, nn.LayerNorm))
        grids = layout.unpack_thirds(graph.linear(x, *projections), config.hidden_size)
        attended = layout.pack(graph.attend(config.num_attention_heads, grids, layout, bias))
        x = graph.norm(x + graph.linear(attended, output), first)
        expanded = graph.node(ACTIVATIONS[config.hidden_act], graph.linear(x, inner))
        x = graph.norm(x + graph.linear(expanded, outer), second)
    return x


def bart(
    graph: Layers,
    stack: Any,
    embedded: Value,
    layout: Layout,
    attend_source: Callable[[Any, Value], Value] | None = None,
) -> Value:
    """As `run_stack`. A stack that attends to a source is a decoder."""
    pre_norm, table = hasattr(stack, "layer_norm"), stack.embed_positions

    def block(x: Value, norm: Any, transform: Callable[[Any, Value], Value], part: Any, output: Any) -> Value:
        x = x + graph.linear(transform(part, graph.norm(x, norm) if pre_norm else x), output)
        return x if pre_norm else graph.norm(x, norm)

    def attend_self(own: Any, x: Value) -> Value:
        grids = layout.unpack_thirds(graph.linear(x, own.q_proj, own.k_proj, own.v_proj), own.embed_dim)
        return layout.pack(graph.attend(own.num_heads, grids, None if attend_source else layout))

    def expand(inner: Any, x: Value) -> Value:
        return graph.node(ACTIVATIONS[stack.config.activation_function], graph.linear(x, inner))

    x = graph.norm(embedded + graph.Gather(table.weight[table.offset :], layout.positions), stack.layernorm_embedding)
    for layer in stack.layers:
        x = block(x, layer.self_attn_layer_norm, attend_self, layer.self_attn, layer.self_attn.out_proj)
        if attend_source:
            x = block(x, layer.encoder_attn_layer_norm, attend_source, layer.encoder_attn, layer.encoder_attn.out_proj)
        x = block(x, layer.final_layer_norm, expand, layer.fc1, layer.fc2)
    return graph.norm(x, stack.layer_norm) if pre_norm else x


def read(graph: Layers, encoder: Any, embedded: Value, layout: Layout) -> Value:
    if is_like_bert(encoder.config):
        return bert(graph, encoder, embedded, layout)
    from .tracing import traced

    return traced(graph, encoder, embedded, layout)
