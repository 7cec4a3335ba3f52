"""Tagging as a step of your own Ray Data pipeline."""

import os
from typing import Any

import pyarrow as pa
from ray.data.block import BlockAccessor

from ..files.file import Place
from ..files.folders import listed
from ..model.errors import BartNerError
from .parquet import ENTITIES
from .ray_cluster import worker_device
from .tagger import Tagger
from .tasks import MAX_CHARACTERS, Task, TaskMaker


class RayTagger:
    """For `Dataset.map_batches`, which makes one for each worker. Batches may be in any of Ray's formats.

    It sets two columns: `entities`, and `rejected`, which is null but for a row whose text is missing or too long.
    There it gives the cause, and `entities` is null. `options` are `labels`, `threshold`, `nested`, `decoding`,
    `num_beams`, `newline_ends_sentence`, `batch_size` (in windows), `quantize`, `backend` and `device`, by default
    the worker's GPU, if any.
    """

    def __init__(
        self,
        model: str | os.PathLike,
        *,
        text_column: str = "text",
        max_characters: int = MAX_CHARACTERS,
        **options: Any,
    ) -> None:
        if options.get("device") is None and not options.get("quantize") and options.get("backend") != "onnx":
            options["device"] = worker_device()
        self._tagger = Tagger(model, **options)
        self._text_column, self._maker = text_column, TaskMaker(text_column, max_characters=max_characters)

    def __call__(self, batch: Any) -> pa.Table:
        table = BlockAccessor.for_block(BlockAccessor.batch_to_block(batch)).to_arrow()
        if self._text_column not in table.column_names:
            raise BartNerError(f'no column "{self._text_column}" among {listed(table.column_names)}; pass text_column')
        texts = table[self._text_column].to_pylist()
        items = [self._maker.of_record(Place("batch"), {self._text_column: text}) for text in texts]
        tagged = iter(self._tagger.tag([item for item in items if isinstance(item, Task)]))
        causes = [None if isinstance(item, Task) else item.cause for item in items]
        entities = pa.array([None if cause else next(tagged).tagged_row()["entities"] for cause in causes], ENTITIES)
        table = table.drop_columns([name for name in ("entities", "rejected") if name in table.column_names])
        return table.append_column("entities", entities).append_column("rejected", pa.array(causes, pa.string()))
