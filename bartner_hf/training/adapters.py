"""LoRA training through peft."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from safetensors import safe_open
from safetensors.torch import load_file
from torch import nn

from ..loading.adapter_file import STORED_TYPE, is_over, read_header, trained_weights
from ..model.configuration_bartner import BartNerConfig
from ..model.errors import BartNerError
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor
from ..starters import find_adapter

Trainable = BartForPointerNER | PeftModel


def _new_parts(config: BartNerConfig) -> list[str]:
    """The modules that the backbone did not bring."""
    return ["head"] if config.encoder_config is None else ["head", "model.bridge", "model.decoder"]


def new_weights(model: Trainable) -> list[nn.Parameter]:
    plain = model.get_base_model() if isinstance(model, PeftModel) else model
    return [each for name in _new_parts(model.config) for each in plain.get_submodule(name).parameters()]


def add_lora(model: BartForPointerNER, *, rank: int, alpha: int | None = None) -> PeftModel:
    """Freeze the backbone and adapt each of its linear layers. What is new is trained whole."""
    targets = r"model\..*\.(q_proj|k_proj|v_proj|out_proj|fc1|fc2)"
    if model.config.encoder_config is not None:
        names = (name for name, each in model.model.encoder.named_modules() if isinstance(each, nn.Linear))
        targets = rf"model\.encoder\.({'|'.join(map(re.escape, names))})"
    whole = _new_parts(model.config)
    config = LoraConfig(r=rank, lora_alpha=alpha or 2 * rank, target_modules=targets, modules_to_save=whole)
    adapted = get_peft_model(model, config)
    # With a name here, peft asks the Hub at every save whether the vocabulary has changed, and warns if it cannot.
    adapted.active_peft_config.base_model_name_or_path = ""
    return adapted


@torch.no_grad()
def warm_start(adapted: Any, processor: BartNerProcessor, source: str, *, share: float = 1) -> None:
    """Take the weights of an adapter file, or this share of them. What it lacks, such as a verifier, stays as it is."""
    if (path := find_adapter(source)) is None:
        raise BartNerError(f"warm_start: {source} is neither an adapter file nor a starter")
    header, lora, labels = read_header(path), adapted.active_peft_config, adapted.config.labels
    if not is_over(header, adapted.get_base_model().model.shared.weight, processor.tokenizer):
        raise BartNerError(f"warm_start: {source} is an adapter over {header['backbone']}, so give that as --model")
    theirs = BartNerConfig.from_dict(header["config"])
    if theirs.label_encoder_config != adapted.config.label_encoder_config:
        raise BartNerError(f"warm_start: {source} has another label_encoder than this recipe")
    if theirs.labels != labels and not theirs.is_open:
        names = ", ".join(theirs.labels)
        raise BartNerError(f"warm_start: {source} has the labels {names}. For others, give it as --model")
    ours = trained_weights(adapted)
    for name, stored in load_file(path).items():
        if (weight := ours.get(name)) is None:
            raise BartNerError(f"warm_start: {source} has {name}, which this recipe's model lacks")
        if ".lora_A." in name and len(stored) != lora.r:
            raise BartNerError(f"warm_start: {source} has lora_rank {len(stored)}, not {lora.r}")
        if ".lora_B." in name:
            stored = stored.float() * header["scale"] * lora.r / lora.lora_alpha
        if ".span_scorer.outer." in name and not theirs.is_open:
            weight, stored = (each.unflatten(0, (len(labels), -1)) for each in (weight, stored))
        if ".span_scorer.widths." in name:  # a longer run starts as the longest that was learned
            stored = stored[torch.arange(len(weight)).clamp(max=len(stored) - 1)]
        shared = tuple(slice(min(sizes)) for sizes in zip(weight.shape, stored.shape, strict=True))
        weight[shared].lerp_(stored[shared].to(weight), share)


def rank_of(model: str) -> int | None:
    """That of the adapter file which `model` names, if it does."""
    if (path := find_adapter(model)) is None:
        return None
    with safe_open(path, "pt") as stored:
        return next(stored.get_slice(name).get_shape()[0] for name in stored.keys() if ".lora_A." in name)  # noqa: SIM118


@torch.no_grad()
def reopen(adapted: Any, path: Path) -> None:
    """Take a file's factors back out of the weights that they were merged into, to be trained further.

    The model stays the same, and is again an adapter over the backbone alone.
    """
    header, stored, model = read_header(path), load_file(path), adapted.get_base_model()
    for name in (each.removesuffix(".lora_A.weight") for each in stored if each.endswith(".lora_A.weight")):
        a, b = (stored[f"{name}.lora_{each}.weight"].float() for each in "AB")
        layer = model.get_submodule(name)
        layer.weight.sub_(b @ a * header["scale"])
        layer.lora_A.default.weight[: len(a)] = a
        layer.lora_B.default.weight[:, : len(a)] = b * header["scale"] / layer.scaling["default"]
    if model.config.is_open:
        model.label_reader.source = header["label_encoder"]["backbone"]


def round_for_storage(model: Trainable) -> None:
    """Round what was trained as an adapter file will, so that the file, the checkpoint and the scores are one model."""
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.detach().copy_(parameter.detach().to(STORED_TYPE))


def merged(model: Trainable) -> BartForPointerNER:
    """An ordinary model with the same outputs. One with an adapter is copied, so that it can go on training."""
    return deepcopy(model).merge_and_unload() if isinstance(model, PeftModel) else model
