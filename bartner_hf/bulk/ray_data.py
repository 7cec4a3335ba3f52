"""Tagging as a step of your own Ray Data pipeline."""

import os
from typing import Any

import pyarrow as pa
from ray.data.block import BlockAccessor

from ..files.folders import listed
from ..model.entities import Document
from ..model.errors import BartNerError
from .parquet import ENTITIES
from .tagger import Tagger
from .tasks import MAX_CHARACTERS, check_text


class RayTagger:
    """For `Dataset.map_batches`, which makes one for each worker. Batches may be in any of Ray's formats.

    It sets two columns: `entities`, and `rejected`, which is null but for a row whose text is missing or too long.
    There it gives the cause, and `entities` is null. `options` are `threshold`, `num_beams`, `batch_size` (in
    windows), `quantize` and `device`, by default the GPU that Ray gave the worker, if any.
    """

    def __init__(
        self,
        model: str | os.PathLike,
        *,
        text_column: str = "text",
        max_characters: int = MAX_CHARACTERS,
        **options: Any,
    ) -> None:
        self._tagger = Tagger(model, **options)
        self._text_column, self._max_characters = text_column, max_characters

    def __call__(self, batch: Any) -> pa.Table:
        table = BlockAccessor.for_block(BlockAccessor.batch_to_block(batch)).to_arrow()
        if self._text_column not in table.column_names:
            raise BartNerError(f'no column "{self._text_column}" among {listed(table.column_names)}; pass text_column')
        texts = table[self._text_column].to_pylist()
        causes = [self._fault(text) for text in texts]
        tagged = self._tagger.tag([Document(str(n), text) for n, text in enumerate(texts) if causes[n] is None])
        found = ([entity.to_row() for entity in document.entities] for document in tagged)
        entities = pa.array([None if cause else next(found) for cause in causes], ENTITIES)
        table = table.drop_columns([name for name in ("entities", "rejected") if name in table.column_names])
        return table.append_column("entities", entities).append_column("rejected", pa.array(causes, pa.string()))

    def _fault(self, text: Any) -> str | None:
        try:
            check_text(text, self._text_column, self._max_characters)
        except BartNerError as error:
            return str(error)
        return None
