"""A name to a pipeline, in either backend. Only the one that is asked for is imported."""

import os
from pathlib import Path
from typing import Any

from ..extras import require
from ..model.errors import BartNerError
from ..model.settings import BACKENDS, HUB_OPTIONS, ONNX_SETTINGS
from ..starters import DEFAULT_STARTER


def load_pipeline(
    model: str | os.PathLike = DEFAULT_STARTER,
    *,
    dtype: Any = "auto",
    quantize: str | None = None,
    backend: str | None = None,
    **options: Any,
) -> Any:
    """The pipeline of a starter's name, a folder, an adapter file or a Hub id. `quantize="int8"` runs on the CPU.

    `backend="onnx"` runs in ONNX Runtime on the CPU, as a folder from `bartner export` always does. `options` are
    `device` or `device_map`, the Hub's such as `revision` and `token`, and defaults for the pipeline's calls, such as
    `threshold`.
    """
    check_quantize(quantize)
    if backend not in (None, *BACKENDS):
        raise BartNerError(f"backend must be one of {', '.join(BACKENDS)}, not {backend!r}")
    options.pop("trust_remote_code", None)  # the installed code runs, so there is none to trust
    is_exported = Path(model, ONNX_SETTINGS).is_file()
    if backend != "onnx" and not (is_exported and backend is None):
        from .checkpoints import torch_pipeline

        return torch_pipeline(model, dtype=dtype, quantize=quantize, **options)
    if dtype != "auto" or str(options.pop("device", None)) not in ("None", "cpu", "-1"):
        raise BartNerError("the ONNX backend runs on the CPU, in fp32 or int8: leave out the device and the dtype")
    require("onnx", "onnxruntime")
    from .onnx.cache import converted
    from .onnx.pipeline import OnnxPipeline

    hub_options = {name: options.pop(name) for name in HUB_OPTIONS if name in options}
    ner = OnnxPipeline(model if is_exported else converted(model, quantize, **hub_options), **options)
    if quantize and not ner.model.settings["quantize"]:
        raise BartNerError(f"{model} was exported in fp32: export the model again with --quantize int8")
    return ner


def fingerprint_of(ner: Any) -> str:
    """A hash of a pipeline's weights, and of the settings that decide what they find."""
    if hasattr(ner.model, "settings"):
        return ner.model.settings["fingerprint"]
    from .checkpoints import fingerprint

    return fingerprint(ner.model, ner.processor)


def check_quantize(quantize: str | None) -> None:
    if quantize not in (None, "int8"):
        raise BartNerError(f"quantize must be int8, not {quantize!r}")
