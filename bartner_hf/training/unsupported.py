"""Settings of `Trainer` that would be ignored here, or fail only after hours."""

from collections.abc import Mapping
from typing import Any

from torch.nn import Module

from ..model.errors import BartNerError

_WHOLE = "dev is scored once all of its entities have been found"
_DIRECT = "the model reads its weights directly, and not through the modules that this changes"
# Each with its default, the only value that is taken.
_UNSUPPORTED = {
    "batch_eval_metrics": (False, _WHOLE),
    "eval_do_concat_batches": (True, _WHOLE),
    "eval_use_gather_object": (False, _WHOLE),
    "prediction_loss_only": (False, "every evaluation finds entities; eval_strategy no turns evaluation off"),
    "include_for_metrics": (False, "compute_metrics is given the gold and the tagged documents"),
    "preprocess_logits_for_metrics": (False, "an evaluation gives entities, not logits"),
    "compute_loss_func": (False, "the model needs the targets to give logits, and computes its own loss"),
    "neftune_noise_alpha": (False, _DIRECT),
    "use_liger_kernel": (False, _DIRECT),
    "fsdp": (False, _DIRECT),
    "fsdp_config": (False, _DIRECT),
    "parallelism_config": (False, _DIRECT),
}


def refuse_unsupported(settings: Mapping[str, Any]) -> None:
    for name, (default, reason) in _UNSUPPORTED.items():
        if bool(settings.get(name, default)) != default:
            raise BartNerError(f"{name}{' false' if default else ''} is not supported: {reason}")


def refuse_offloading(model: Module | None) -> None:
    places = set(map(str, (getattr(model, "hf_device_map", None) or {}).values()))
    if len(places) > 1 or "disk" in places:
        raise BartNerError(f"a device_map that offloads or splits the model is not supported: {_DIRECT}")
