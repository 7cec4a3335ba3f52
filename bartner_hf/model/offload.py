"""Models that were loaded with a `device_map`."""

from typing import Any

from torch import nn
from transformers import PreTrainedModel

from .errors import BartNerError


def prepare_device_map(model: PreTrainedModel) -> None:
    """accelerate fetches an offloaded module's weights when it is called, but the embedding tables are only read.

    So they are fetched once and stay. Layers are run piece by piece, which leaves no hook to move states between GPUs.
    """
    places = getattr(model, "hf_device_map", {})
    if len(accelerators := {str(place) for place in places.values()} - {"cpu", "disk"}) > 1:
        raise BartNerError(
            f"this model cannot be split between the devices {' and '.join(sorted(accelerators))}: "
            "give device_map one of them, or limit the others to 0 with max_memory"
        )
    for name, table in model.named_modules():
        if isinstance(table, nn.Embedding) and table.weight.is_meta and not name.endswith("embed_tokens"):
            hook: Any = table._hf_hook
            hook.pre_forward(table)
            hook.offload = False
    for name in sorted(places, key=lambda name: (places[name] == "disk", places[name] == "cpu")):
        places[name] = places.pop(name)  # a pipeline runs on the first place named
