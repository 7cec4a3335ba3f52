"""Any text encoder in BART's place. It runs through its own `forward`, and a small new decoder reads its states."""

import inspect
import logging
import os
from copy import copy
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, pad
from transformers import MODEL_MAPPING, AutoConfig, AutoModel, PreTrainedModel
from transformers.models.bart.modeling_bart import BartDecoder

from .backbone import Packing, attend_by_length, dropout, in_whole_tiles
from .configuration_bartner import BartNerConfig
from .errors import BartNerError
from .kernels import RoutedLinear, project
from .subwords import CASES

# About the size of BART's token embeddings, for which the pointer head's equations are made.
_EMBEDDING_SIZE = 0.15
# On a CPU, one more call to the encoder costs about as much as this many subwords of padding.
_PADDING_TO_SPLIT = 48
_LIKE_BERT = ("bert", "roberta", "xlm-roberta", "camembert")


def without_pooler(config: Any) -> dict[str, Any]:
    """The keywords that leave out a pooler, which nothing here would train."""
    model_class = MODEL_MAPPING.get(type(config), None)
    takes_it = inspect.isclass(model_class) and "add_pooling_layer" in inspect.signature(model_class).parameters
    return {"add_pooling_layer": False} if takes_it else {}


def load_backbone(name: str | os.PathLike, **options: Any) -> PreTrainedModel:
    """In fp32, and without transformers' report of the unused weights, such as a head for masked words."""
    config = AutoConfig.from_pretrained(name, trust_remote_code=False, **options)
    reporter = logging.getLogger("transformers.modeling_utils")
    reporter.addFilter(_is_no_report)
    try:
        model, report = AutoModel.from_pretrained(
            name,
            trust_remote_code=False,
            dtype=torch.float32,
            output_loading_info=True,
            adapter_kwargs=options,  # or the look for a peft adapter would go to the network all the same
            **without_pooler(config),
            **options,
        )
    finally:
        reporter.removeFilter(_is_no_report)
    if missing := [key for key in report["missing_keys"] if "pooler" not in key]:
        raise BartNerError(f"{name}: the backbone lacks weights, such as {min(missing)}")
    return model


def _is_no_report(record: logging.LogRecord) -> bool:
    return "LOAD REPORT" not in record.getMessage()


class Bridge(nn.Module):
    """From the encoder's widths to the decoder's. `cases` is added to the encoder's own token embeddings."""

    def __init__(self, embedding_size: int, state_size: int, size: int, *, see_case: bool) -> None:
        super().__init__()
        self.cases = nn.Embedding(CASES, embedding_size, padding_idx=0) if see_case else None
        self.embeddings = nn.Linear(embedding_size, size, bias=False)
        self.states = nn.Linear(state_size, size)


class EncoderBackbone(nn.Module):
    """Has what the pointer model uses of `BartModel`: `shared`, `encoder` and `decoder`."""

    def __init__(self, config: BartNerConfig) -> None:
        super().__init__()
        theirs = AutoConfig.for_model(**config.encoder_config or {})
        self.encoder: PreTrainedModel = AutoModel.from_config(
            theirs, dtype=None, trust_remote_code=False, **without_pooler(theirs)
        )
        for module in self.encoder.modules():
            if type(module) is nn.Linear:
                module.__class__ = RoutedLinear
        self.bridge = Bridge(
            self.shared.weight.shape[1], theirs.hidden_size, config.hidden_size, see_case=config.see_case
        )
        tableless = copy(config)
        tableless.vocab_size, tableless.pad_token_id = 1, None
        self.decoder = BartDecoder(tableless)
        del self.decoder.embed_tokens  # its inputs are made by the pointer head

    @property
    def shared(self) -> Any:
        return self.encoder.get_input_embeddings()

    def get_input_embeddings(self) -> nn.Module:
        return self.shared

    def narrow_embeddings(self, embedded: Tensor) -> Tensor:
        return self.bridge.embeddings(layer_norm(embedded, embedded.shape[-1:]) * _EMBEDDING_SIZE)

    def narrow_states(self, states: Tensor) -> Tensor:
        return project(layer_norm(states, states.shape[-1:]), self.bridge.states)

    def read_grid(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        """One call to the encoder. Shape: (windows, subwords, the encoder's width)."""
        return self.encoder(**self._inputs(input_ids), attention_mask=mask.long())[0]

    def _inputs(self, input_ids: Tensor) -> dict[str, Tensor]:
        if self.bridge.cases is None:
            return {"input_ids": input_ids}
        size = self.encoder.config.vocab_size
        cases = input_ids.div(size, rounding_mode="trunc")  # in a graph, `//` takes eight operators
        return {"inputs_embeds": self.shared(input_ids % size) + self.bridge.cases(cases)}

    def read(self, input_ids: Tensor, packing: Packing) -> Tensor:
        """The encoder's states, packed. Shape: (subwords, the encoder's width)."""
        if torch.compiler.is_exporting():
            return packing.pack(self.read_grid(input_ids, packing.mask))
        encoder: Any = self.encoder
        is_like_bert = encoder.config.model_type in _LIKE_BERT
        if self.training and input_ids.is_cpu and is_like_bert and not encoder.is_activation_checkpointing:
            embedded = packing.pack(encoder.embeddings(**self._inputs(input_ids)))
            return _run_packed(encoder.encoder.layer, embedded, packing.lengths.tolist())
        width = input_ids.shape[1]
        groups = _similar_lengths(packing.lengths) if input_ids.is_cpu else [torch.arange(len(input_ids))]
        parts = []
        for rows in groups:
            own = int(packing.lengths[rows].max())
            parts.append(pad(self.read_grid(input_ids[rows, :own], packing.mask[rows, :own]), (0, 0, 0, width - own)))
        if not parts:
            return self.bridge.states.weight.new_zeros(0, self.bridge.states.in_features)
        return packing.pack(torch.cat(parts)[torch.cat(groups).argsort()])


def _run_packed(layers: Any, embedded: Tensor, lengths: list[int]) -> Tensor:
    """BERT's layers over subwords without padding, which is a fifth of a batch or more. Packed in, packed out."""

    def added(output: Any, inner: Tensor, hidden: Tensor) -> Tensor:
        return output.LayerNorm(hidden + dropout(output.dense(inner), output.dropout.p, output.training))

    hidden, lengths = in_whole_tiles(embedded, lengths)
    for layer in layers:
        own = layer.attention.self
        heads = SimpleNamespace(num_heads=own.num_attention_heads, dropout=own.dropout.p, training=own.training)
        attended = attend_by_length(heads, project(hidden, own.query, own.key, own.value), lengths)
        hidden = added(layer.attention.output, attended, hidden)
        hidden = added(layer.output, layer.intermediate(hidden), hidden)
    return hidden[: len(embedded)]


def _similar_lengths(lengths: Tensor) -> list[Tensor]:
    """The rows in groups, each of which has little padding."""
    ordered, rows = lengths.sort(descending=True, stable=True)
    sizes: list[int] = []
    widest = padding = 0
    for length in ordered.tolist():
        padding += widest - length
        if not sizes or padding > _PADDING_TO_SPLIT:
            sizes.append(0)
            widest, padding = length, 0
        sizes[-1] += 1
    return list(rows.split(sizes))
