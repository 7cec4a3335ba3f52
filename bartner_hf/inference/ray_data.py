"""Tagging as a step of your own Ray Data pipeline."""

import os
from typing import Any

import pyarrow as pa
from ray.data.block import BlockAccessor

from ..corpora.arrow import row_shapes, without_nulls
from ..files.columns import arrow_table, column_shapes
from ..files.folders import listed
from ..model.entities import Document
from ..model.errors import BartNerError
from ..model.options import NO_OPTIONS
from ..model.results import with_results
from .ray_job import worker_device
from .tagger import Tagger, asked_shapes
from .tasks import MAX_CHARACTERS, checked_text


class RayTagger:
    """For `Dataset.map_batches`, which makes one for each worker. Batches may be in any of Ray's formats.

    It sets two columns: `entities`, and `rejected`, which is null but for a row whose text is missing or too long.
    There it gives the cause, and `entities` is null. `options` are those of a pipeline's call, and `quantize`,
    `backend` and `device`, by default the worker's GPU, if any.
    """

    def __init__(
        self,
        model: str | os.PathLike,
        *,
        text_column: str = "text",
        max_characters: int = MAX_CHARACTERS,
        **options: Any,
    ) -> None:
        loading = {name: options.pop(name) for name in ("device", "quantize", "backend") if name in options}
        if loading.get("quantize") != "int8" and loading.get("backend") != "onnx":
            loading.setdefault("device", worker_device())
        options = {name: value for name, value in options.items() if value is not None}
        self._tagger = Tagger(model, NO_OPTIONS.but(**options), **loading)
        self._column, self._max_characters = text_column, max_characters
        [entity] = row_shapes("text", "score")["entities"]
        entity |= asked_shapes(self._tagger.ner.config, self._tagger.options)
        self._shapes = {"entities": [entity], "rejected": str}

    def __call__(self, batch: Any) -> pa.Table:
        table = BlockAccessor.for_block(BlockAccessor.batch_to_block(batch)).to_arrow()
        if self._column not in table.column_names:
            raise BartNerError(f'no column "{self._column}" among {listed(table.column_names)}; pass text_column')
        if (given := self._tagger.options.given) and "entities" not in table.column_names:
            raise BartNerError(f'given=True needs a column "entities", but there are {listed(table.column_names)}')
        documents, causes = [], {}
        for number, record in enumerate(table.select([self._column, *["entities"] * given]).to_pylist()):
            try:
                document = Document(str(number), checked_text(record, self._column, self._max_characters))
                documents.append(with_results(document, without_nulls(record.get("entities") or [])))
            except BartNerError as error:
                causes[number] = {"rejected": str(error)}
        tagged = ({"entities": each.to_row()["entities"]} for each in self._tagger(documents))
        rows = [causes.get(number) or next(tagged) for number in range(len(table))]
        added = arrow_table(rows, column_shapes(rows, self._shapes) if given else self._shapes)
        table = table.drop_columns([name for name in added.column_names if name in table.column_names])
        return table.append_column("entities", added["entities"]).append_column("rejected", added["rejected"])
