"""Loads a starter, an adapter, a folder or a Hub id, with the installed code and never the checkpoint's own."""

import hashlib
import json
import os
import warnings
from inspect import signature
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.errors import HFValidationError
from safetensors import SafetensorError
from transformers.utils import CONFIG_NAME, PROCESSOR_NAME

from ..model.checkpoint import HubOptions
from ..model.configuration_bartner import BartNerConfig
from ..model.errors import BartNerError, BartNerWarning
from ..model.modeling_bartner import BartForPointerNER
from ..model.pipeline_bartner import PointerNerPipeline
from ..model.processing_bartner import BartNerProcessor
from ..model.settings import HUB_OPTIONS, ONNX_SETTINGS, PLACEMENT
from ..starters import STARTERS, find_adapter
from .adapter_file import read_adapter, read_header
from .hub import cause_of, outage
from .quantization import quantize_for_tagging

_STARTERS = f"The starters are {', '.join(STARTERS)}"
_BOOKKEEPING = ("cutting", "auto_map", "transformers_version")


def read_config(model: str | os.PathLike, **hub_options: Any) -> dict[str, Any]:
    """The content of a checkpoint's config.json, be it ours or a backbone's. One that cannot be found is an error."""
    if adapter := find_adapter(model):
        return read_header(adapter)["config"]
    return _read_config(model, hub_options)


def _read_config(model: str | os.PathLike, hub_options: dict[str, Any]) -> dict[str, Any]:
    """Where the Hub cannot be reached, `hub_options` are changed to use the cache alone."""
    if Path(model, ONNX_SETTINGS).is_file():
        raise BartNerError(f"{model} was exported to ONNX, so it can only tag. Give the model that it was made from")
    if cause := outage(model, hub_options):
        hub_options["local_files_only"] = True
    try:
        config = None if Path(model).is_file() else HubOptions(hub_options).read_json(model, CONFIG_NAME)
    except (OSError, HFValidationError) as error:
        raise BartNerError(f"{model}: {cause_of(error, hub_options)}. {_STARTERS}") from error
    if config is None and cause:
        raise BartNerError(f"{model}: no such folder, it is not in the Hub's cache, and {cause}. {_STARTERS}")
    if config is None:
        raise BartNerError(
            f"{Path(model, hub_options.get('subfolder', ''))}: not a model's folder, which has a config.json"
        )
    return config


def is_pointer_model(model: str | os.PathLike, **hub_options: Any) -> bool:
    return read_config(model, **hub_options).get("model_type") == BartNerConfig.model_type


def load_checkpoint(
    model: str | os.PathLike, *, dtype: Any = "auto", **options: Any
) -> tuple[BartForPointerNER, BartNerProcessor]:
    """`options` are the Hub's, and those that place the weights."""
    hub_options = HubOptions({name: options.pop(name) for name in HUB_OPTIONS if name in options})
    if adapter := find_adapter(model):
        if named := [name for name in ("revision", "subfolder") if hub_options.pop(name, None)]:
            raise BartNerError(f"{model} is not on the Hub, so it has no {named[0]}")
        return read_adapter(adapter, dtype=dtype, placement=options, **hub_options)
    if _read_config(model, hub_options).get("model_type") != BartNerConfig.model_type:
        raise BartNerError(f"{model}: not a pointer model; `bartner train` makes one from a BART or an encoder")
    try:
        loaded, report = BartForPointerNER.from_pretrained(
            model, dtype=dtype, output_loading_info=True, **hub_options, **options
        )
        if loaded.hub_options.find(model, PROCESSOR_NAME):
            processor = BartNerProcessor.from_pretrained(model, trust_remote_code=False, **loaded.hub_options)
        else:
            if loaded.config.cutting is None:
                warnings.warn(
                    f"{model} has no {PROCESSOR_NAME}: text is cut the default way", BartNerWarning, stacklevel=1
                )
            processor = loaded.make_processor()
    except BartNerError:
        raise
    except SafetensorError as error:
        raise BartNerError(f"{model}: the weights in model.safetensors are damaged or incomplete: {error}") from error
    except (OSError, ValueError) as error:
        for name in ("tokenizer_config.json", "tokenizer.json"):
            hub_options.read_json(model, name)  # its error names the file
        raise BartNerError(f"{model}: the checkpoint cannot be loaded: {cause_of(error, hub_options)}") from error
    if report["missing_keys"]:
        raise BartNerError(f"{model}: the checkpoint lacks weights, such as {min(report['missing_keys'])}")
    return loaded, processor


def torch_pipeline(model: str | os.PathLike, *, dtype: Any, quantize: str | None, **options: Any) -> PointerNerPipeline:
    _check_device(options.get("device"))
    if quantize is not None:
        dtype = torch.float32 if dtype == "auto" else dtype
        options["device"] = "cpu" if options.get("device") is None else options["device"]
    loading = {name: options.pop(name) for name in (*HUB_OPTIONS, *PLACEMENT) if name in options}
    loaded, processor = load_checkpoint(model, dtype=dtype, **loading)
    if loading.get("device_map") is not None and not hasattr(loaded, "hf_device_map"):
        options.setdefault("device", loaded.device)  # or the pipeline would move it to a GPU
    ner = PointerNerPipeline(loaded, processor, task="pointer-ner", **options)
    if quantize is not None:
        quantize_for_tagging(loaded, processor)
    return ner


def _check_device(device: Any) -> None:
    try:
        if isinstance(device, str):
            torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise BartNerError(f"cannot use the device {device!r}: {str(error).splitlines()[0][:200]}") from None


def fingerprint(model: BartForPointerNER, processor: BartNerProcessor) -> str:
    """A hash of the weights, and of the settings that decide what they find."""
    # Settings at their defaults are left out, so that one which a later release adds does not change the hash.
    cutting = {name: each.default for name, each in signature(type(processor)).parameters.items()}
    parts = [
        (model.config.to_dict(), type(model.config)().to_dict()),
        (model.generation_config.to_diff_dict(), {}),
        (processor.to_dict(), cutting),
    ]
    settings = [
        {k: v for k, v in part.items() if k[0] != "_" and k not in _BOOKKEEPING and v != defaults.get(k)}
        for part, defaults in parts
    ]
    digest = hashlib.sha256(json.dumps([settings, processor.tokenizer.get_vocab()], sort_keys=True).encode())
    for name, tensor in sorted(model.state_dict().items()):
        digest.update(name.encode())
        digest.update(tensor.cpu().reshape(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()
