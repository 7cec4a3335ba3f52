"""LoRA training through peft."""

import re
from copy import deepcopy

from peft import LoraConfig, PeftModel, get_peft_model
from torch import nn

from ..loading.adapter_file import STORED_TYPE
from ..model.configuration_bartner import BartNerConfig
from ..model.modeling_bartner import BartForPointerNER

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


def round_for_storage(model: Trainable) -> None:
    """Round what was trained as an adapter file will, so that the file, the checkpoint and the scores are one model."""
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.detach().copy_(parameter.detach().to(STORED_TYPE))


def merged(model: Trainable) -> BartForPointerNER:
    """An ordinary model with the same outputs. One with an adapter is copied, so that it can go on training."""
    return deepcopy(model).merge_and_unload() if isinstance(model, PeftModel) else model
