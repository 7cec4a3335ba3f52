"""ONNX Runtime wherever it can do the work, and torch for the rest."""

import os
import warnings
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ..model.calls import PipelineCalls
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from ..model.options import NO_OPTIONS, SEARCH_OPTIONS, Options
from ..starters import is_starter
from .onnx.cache import is_kept, keep, place_of
from .onnx.pipeline import OnnxPipeline
from .pipelines import load_pipeline, precision

Given = dict[str, Any]


def converted(model: str | os.PathLike, quantize: str | None, hub_options: Given, loaded: Any = None) -> Path:
    """The model's folder in the cache. `loaded` is its torch pipeline, if the caller has that."""
    if not is_kept(folder := place_of(model, quantize := precision(quantize, model), hub_options)):
        from .onnx.converting import convert, obstacle

        loaded = loaded or load_pipeline(model, backend="torch", device="cpu", dtype="float32", **hub_options)
        if cause := obstacle(loaded.model, loaded.processor):
            raise BartNerError(f"{model} needs the torch backend: {cause}")
        keep(folder, partial(convert, loaded.model, loaded.processor, quantize=quantize))
    return folder


def auto_pipeline(model: str | os.PathLike, quantize: str | None, hub_options: Given, options: Given) -> Any:
    if not is_kept(folder := place_of(model, precision(quantize, model), hub_options)):
        from .onnx.converting import suits_onnx
        from .quantization import quantize_for_tagging

        loaded = load_pipeline(model, backend="torch", device="cpu", **hub_options, **options)
        try:
            if suits_onnx(loaded.model, loaded.processor):
                folder = converted(model, quantize, hub_options, loaded)
        except OSError as error:
            warnings.warn(f"{model} runs slowly, in torch: {error}. Set HF_HOME", BartNerWarning, stacklevel=3)
        if not folder.is_dir():
            if precision(quantize):
                quantize_for_tagging(loaded.model.float(), loaded.processor)
            return loaded
    return AutoPipeline(model, quantize, hub_options, OnnxPipeline(folder, **options))


class AutoPipeline(PipelineCalls):
    """Tags in ONNX Runtime. It loads torch's pipeline for the search, and for whatever else only that has.

    Whoever has taken `model` or `processor` may train or change them, so from then on torch answers every call.
    """

    def __init__(self, name: str | os.PathLike, quantize: str | None, hub_options: Given, onnx: OnnxPipeline) -> None:
        self._name = Path(name).resolve() if Path(name).exists() and not is_starter(name) else name
        self._quantize, self._hub_options, self._onnx, self._is_lent = quantize, hub_options, onnx, False
        self._preprocess_params, self._forward_params = onnx._preprocess_params, onnx._forward_params

    @cached_property
    def _torch(self) -> Any:
        if place_of(self._name, precision(self._quantize, self._name), self._hub_options) != self._onnx.model.folder:
            raise BartNerError(f"{self._name} has changed since it was loaded: load it again")
        return load_pipeline(self._name, backend="torch", **self._arguments)

    @property
    def _arguments(self) -> Given:
        loading = {"quantize": self._quantize, "device": "cpu"} | self._hub_options
        return loading | self._preprocess_params | self._forward_params

    def engine(self, options: Options | None = None) -> Any:
        given = (options or self.options).among(SEARCH_OPTIONS)
        usual = NO_OPTIONS.among(SEARCH_OPTIONS)
        return self._torch if self._is_lent or given not in (usual, usual | {"decoding": "verify"}) else self._onnx

    def tag(self, documents: Sequence[Document], options: Options | None = None) -> list[Document]:
        return self.engine(options).tag(documents, options)

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        search = NO_OPTIONS.but(**{name: options.get(name) for name in SEARCH_OPTIONS})
        return self.engine(search)._forward(input_tensors, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._torch, name)
        self._is_lent |= name in ("model", "processor")
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads it by its name. The fingerprint tells `datasets` when the model has changed."""
        if self._is_lent:
            return next, (iter([self._torch]),)
        shared = {name: value for name, value in self._arguments.items() if name != "token"}
        return partial(load_pipeline, self._name, **shared), (), {"_was": self._onnx.model.settings["fingerprint"]}
