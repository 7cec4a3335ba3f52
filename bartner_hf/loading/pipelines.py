"""Loads a starter, an adapter, a folder or a Hub id, with the installed code and never the checkpoint's own."""

import os
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.errors import HFValidationError
from safetensors import SafetensorError
from transformers import PreTrainedConfig

from ..model.configuration_bartner import BartNerConfig
from ..model.errors import BartNerError
from ..model.modeling_bartner import BartForPointerNER
from ..model.pipeline_bartner import PointerNerPipeline
from ..model.processing_bartner import BartNerProcessor
from ..starters import DEFAULT_STARTER, STARTERS, find_adapter
from .adapter_file import read_adapter
from .quantization import quantize_for_tagging

_HUB_OPTIONS = ("cache_dir", "local_files_only", "revision", "token")


def is_pointer_model(model: str | os.PathLike, **hub_options: Any) -> bool:
    """Whether a checkpoint is one of ours rather than, say, a backbone. One that cannot be found is an error."""
    if find_adapter(model):
        return True
    if Path(model).exists() and not (Path(model) / "config.json").is_file():
        raise BartNerError(f"{model}: not a model's folder, which has a config.json")
    try:
        config, _ = PreTrainedConfig.get_config_dict(model, **hub_options)
    except (OSError, HFValidationError) as error:
        if Path(model).exists():
            raise BartNerError(f"{model}: {error}") from error
        cause = "no such folder, and no model of that name on the Hub or in its cache"
        raise BartNerError(f"{model}: {cause}. The starters are {' and '.join(STARTERS)}") from error
    return config.get("model_type") == BartNerConfig.model_type


def load_checkpoint(
    model: str | os.PathLike, *, dtype: Any = "auto", **hub_options: Any
) -> tuple[BartForPointerNER, BartNerProcessor]:
    if adapter := find_adapter(model):
        if hub_options.pop("revision", None):
            raise BartNerError(f"{model} is not on the Hub, so it has no revision")
        return read_adapter(adapter, dtype=dtype, **hub_options)
    if not is_pointer_model(model, **hub_options):
        raise BartNerError(f"{model}: not a pointer model; `bartner train` makes one from a BART backbone")
    try:
        found: Any = BartForPointerNER.from_pretrained(model, dtype=dtype, output_loading_info=True, **hub_options)
        processor = BartNerProcessor.from_pretrained(model, trust_remote_code=False, **hub_options)
    except (SafetensorError, ValueError) as error:
        raise BartNerError(f"{model}: a damaged or incomplete checkpoint: {error}") from error
    loaded, report = found
    if report["missing_keys"]:
        raise BartNerError(f"{model}: the checkpoint lacks weights, such as {min(report['missing_keys'])}")
    return loaded, processor


def load_pipeline(
    model: str | os.PathLike = DEFAULT_STARTER, *, dtype: Any = "auto", quantize: str | None = None, **options: Any
) -> PointerNerPipeline:
    """The pipeline of a starter's name, a folder, an adapter file or a Hub id. `quantize="int8"` runs on the CPU.

    `options` are `device`, the Hub's `revision`, `token`, `cache_dir` and `local_files_only`, and defaults for the
    pipeline's calls, such as `threshold`.
    """
    _check_device(options.get("device"))
    if quantize is not None:
        if quantize != "int8":
            raise BartNerError(f"quantize must be int8, not {quantize!r}")
        dtype = torch.float32 if dtype == "auto" else dtype
        options["device"] = "cpu" if options.get("device") is None else options["device"]
    hub_options = {name: options.pop(name) for name in _HUB_OPTIONS if name in options}
    ner = PointerNerPipeline(*load_checkpoint(model, dtype=dtype, **hub_options), task="pointer-ner", **options)
    if quantize is not None:
        quantize_for_tagging(ner.model, ner.processor)
    return ner


def _check_device(device: Any) -> None:
    try:
        if isinstance(device, str):
            torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise BartNerError(f"cannot use the device {device!r}: {str(error).splitlines()[0][:200]}") from None
