"""The type of the pipeline's results, for `Dataset.map`."""

from typing import Any

import pyarrow as pa
from datasets import Features

from ..files.columns import arrow_type
from .tagger import asked_shapes

_RESULT = {"entity_group": str, "score": float, "word": str, "start": int, "end": int, "spans": [[int]]}


def with_entities(features: Features, column: str = "entities", *, ner: Any = None) -> Features:
    """`features` and a column of results. Left to infer it, `map` fails when its first rows have no entities.

    With a pipeline as `ner`, the results have the attributes and relations that it gives.
    """
    result = _RESULT | (asked_shapes(ner.config, ner.options) if ner else {})
    return Features({**features, **Features.from_arrow_schema(pa.schema({column: arrow_type([result])}))})
