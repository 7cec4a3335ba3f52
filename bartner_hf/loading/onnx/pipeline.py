"""The pipeline of a converted model."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from ...model.calls import PipelineCalls
from .model import OnnxModel


class OnnxPipeline(PipelineCalls):
    """Is called as `PointerNerPipeline` is. `options` are defaults for its calls."""

    device_placement = nullcontext

    def __init__(self, folder: str | os.PathLike, **options: Any) -> None:
        self._preprocess_params, self._forward_params, _ = self._sanitize_parameters(**options)
        self.model = OnnxModel(Path(folder))
        self.processor = self.model.make_processor()
