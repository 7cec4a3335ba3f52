"""What the rest of this folder uses of `BartForPointerNER`, which imports all of it and so cannot be imported here."""

from collections.abc import Sequence
from typing import Any, Protocol

import torch
from torch import Tensor
from transformers import GenerationConfig

from .checkpoint import HubOptions
from .configuration_bartner import BartNerConfig
from .kernels import Kernels
from .pointer_head import PointerHead, Source
from .search import PointerSearchOutput


class PointerModel(Protocol):
    model: Any  # the backbone, of any of several classes
    config: BartNerConfig
    generation_config: GenerationConfig
    head: PointerHead
    kernels: Kernels
    hub_options: HubOptions

    @property
    def device(self) -> torch.device: ...
    def encode(self, input_ids: Tensor, attention_mask: Tensor, label_vectors: Tensor | None = None) -> Source: ...
    def read_labels(self, descriptions: Sequence[str]) -> Tensor: ...
    def feedback(self, outputs: Tensor, first_subwords: Tensor, source: Source) -> Tensor: ...
    def score(
        self, states: Tensor, keys: Tensor, mask: Tensor, anchors: Tensor, end: Tensor, labels: Tensor
    ) -> Tensor: ...
    def teacher_force(self, source: Source, targets: Tensor) -> Tensor: ...
    def generate(self, input_ids: Tensor, attention_mask: Tensor, word_ids: Tensor) -> PointerSearchOutput: ...
    def verify(self, input_ids: Tensor, attention_mask: Tensor, word_ids: Tensor) -> PointerSearchOutput: ...
