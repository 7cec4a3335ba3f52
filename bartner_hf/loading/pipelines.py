"""A name to a pipeline, on the backend that suits the machine and the model. Only that backend is imported."""

import os
import platform
from pathlib import Path
from typing import Any

from ..model.errors import BartNerError
from ..model.settings import BACKENDS, HUB_OPTIONS, ONNX_SETTINGS, PLACEMENT
from ..starters import BY_LANGUAGE, DEFAULT_STARTER, INT8_STARTERS, is_model_folder, is_starter

# NVIDIA's driver, AMD's, and any under WSL. Without one there is no need to import torch and ask it.
_DRIVERS = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "C:/Windows/System32/nvcuda.dll")


def load_pipeline(
    model: str | os.PathLike = DEFAULT_STARTER,
    *,
    dtype: Any = "auto",
    quantize: str | None = "auto",
    backend: str | None = "auto",
    **options: Any,
) -> Any:
    """The pipeline of a starter's name, a folder, an adapter file or a Hub id.

    `"general-auto"` and `"conll03-auto"` give English to that starter, and other languages to a multilingual one.

    It runs on a GPU in torch if there is one, and otherwise in ONNX Runtime, unless the model or a call needs torch.
    `backend="torch"` or `"onnx"` chooses. In ONNX Runtime a starter multiplies in int8, and any other model in fp32,
    unless `quantize` is `"int8"` or None. `options` are `device` or `device_map`, the Hub's such as `revision` and
    `token`, and defaults for the pipeline's calls, such as `threshold`.
    """
    if isinstance(model, str) and (names := BY_LANGUAGE.get(model)) and not is_model_folder(model):
        from .languages import ByLanguage

        loading = options | {"dtype": dtype, "quantize": quantize, "backend": backend}
        return ByLanguage(load_pipeline(names[0], **loading), names, loading)
    if (backend := backend or "auto") not in BACKENDS:
        raise BartNerError(f"backend must be one of {', '.join(BACKENDS)}, not {backend!r}")
    options = {name: value for name, value in options.items() if value is not None}
    options.pop("trust_remote_code", None)  # the installed code runs, so there is none to trust
    dtype = options.pop("torch_dtype", dtype) or "auto"
    asked, is_exported = precision(quantize), Path(model, ONNX_SETTINGS).is_file()
    needs_torch = dtype != "auto" or options.keys() & PLACEMENT or str(options.get("device", -1)) not in ("cpu", "-1")
    if backend == "auto" and not is_exported and (needs_torch or (not asked and "device" not in options and has_gpu())):
        backend = "torch"
    if backend == "torch":
        from .checkpoints import torch_pipeline

        return torch_pipeline(model, dtype=dtype, quantize=asked, **options)
    if needs_torch:
        raise BartNerError("the ONNX backend runs on the CPU, in fp32 or int8: leave out the device and the dtype")
    from .auto import auto_pipeline, converted
    from .onnx.pipeline import OnnxPipeline

    options.pop("device", None)
    hub_options = {name: options.pop(name) for name in HUB_OPTIONS if name in options}
    if backend == "auto" and not is_exported:
        return auto_pipeline(model, quantize, hub_options, options)
    ner = OnnxPipeline(model if is_exported else converted(model, quantize, hub_options), **options)
    if asked and not quantize_of(ner):
        raise BartNerError(f"{model} was exported in fp32: export the model again with --quantize int8")
    return ner


def precision(quantize: str | None, model: str | os.PathLike = "") -> str | None:
    """int8 or None. "auto" is int8 for a starter that loses next to nothing by it."""
    if quantize not in (None, "auto", "none", "int8"):
        raise BartNerError(f"quantize must be int8, none or auto, not {quantize!r}")
    is_safe = quantize == "auto" and model in INT8_STARTERS and is_starter(model)
    return "int8" if is_safe or quantize == "int8" else None


def has_gpu() -> bool:
    if (platform.system(), platform.machine()) != ("Darwin", "arm64") and not any(map(os.path.exists, _DRIVERS)):
        return False
    import torch

    return torch.accelerator.is_available()


def quantize_of(ner: Any) -> str | None:
    """int8, if the pipeline multiplies in that."""
    model = ner.engine().model
    return model.settings["quantize"] if hasattr(model, "settings") else None if model.kernels.exact else "int8"


def fingerprint_of(ner: Any) -> str:
    """A hash of the weights, and of the settings that decide what they find. It is the same in either backend."""
    if hasattr((engine := ner.engine()).model, "settings"):
        return engine.model.settings["fingerprint"]
    from .checkpoints import fingerprint

    return fingerprint(engine.model, engine.processor)
