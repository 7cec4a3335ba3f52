"""Registers our classes with transformers once that is imported, so that work without a model never waits for it."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def register() -> None:
    from transformers import AutoConfig, AutoModel, AutoModelForTokenClassification, AutoProcessor
    from transformers.pipelines import PIPELINE_REGISTRY

    from .model.configuration_bartner import BartNerConfig
    from .model.modeling_bartner import BartForPointerNER
    from .model.pipeline_bartner import PointerNerPipeline
    from .model.processing_bartner import BartNerProcessor

    AutoConfig.register(BartNerConfig.model_type, BartNerConfig)
    AutoModel.register(BartNerConfig, BartForPointerNER)
    AutoModelForTokenClassification.register(BartNerConfig, BartForPointerNER)
    AutoProcessor.register(BartNerConfig, BartNerProcessor)
    PIPELINE_REGISTRY.register_pipeline("pointer-ner", PointerNerPipeline, pt_model=AutoModel, type="text")


class _Watcher:
    """An import hook. It also watches `model/`, whose classes cannot be imported while one of its files is half run."""

    def __init__(self, action: Callable[[], object]) -> None:
        self.action, self.running = action, 0

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "transformers" and not name.startswith(f"{__package__}.model."):
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec is not None:
            spec.loader = _Loader(spec.loader, self)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, loader: Any, watcher: _Watcher) -> None:
        self._loader, self._watcher = loader, watcher

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        watcher, module.__loader__, module.__spec__.loader = self._watcher, self._loader, self._loader
        watcher.running += 1
        try:
            self._loader.exec_module(module)
        finally:
            watcher.running -= 1
        if not watcher.running and "transformers" in sys.modules and watcher in sys.meta_path:
            sys.meta_path.remove(watcher)
            watcher.action()


def once_transformers_is_imported(action: Callable[[], object]) -> None:
    if "transformers" in sys.modules:
        action()
    else:
        sys.meta_path.insert(0, _Watcher(action))
