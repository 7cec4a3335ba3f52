"""A corpus as a `datasets` dataset."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from ..model.entities import Document
from .reader import Readable, read_splits
from .reading import ReadOptions

if TYPE_CHECKING:
    from datasets import Dataset, DatasetDict


def load_corpus(source: Readable, **options: Unpack[ReadOptions]) -> "Dataset | DatasetDict":
    """Read a file, a folder, a Hub id or a dataset into rows of the project's own form.

    A source with splits gives a `DatasetDict` of "train", "dev" and "test". See `ReadOptions` for the options.
    """
    from datasets import Dataset, DatasetDict, Features, Json

    splits = read_splits(source, **options)
    features = Features(_features([document for documents in splits.values() for document in documents]))
    datasets = {}
    for name, documents in splits.items():
        rows = [document.to_row() for document in documents]
        columns = {key: [row.get(key) for row in rows] for key in features}
        for key, feature in features.items():
            if isinstance(feature, Json):  # left to `datasets`, the string "1" would come back as a number
                columns[key] = [None if value is None else json.dumps(value, default=str) for value in columns[key]]
        datasets[name] = Dataset.from_dict(columns, features=features)
    return datasets["all"] if "all" in datasets else DatasetDict(datasets)


def _features(documents: Sequence[Document]) -> Mapping[str, Any]:
    """Stated rather than inferred, or a split without entities would get a type of its own."""
    from datasets import List, Value

    spans = List(List(Value("int64")))
    entity = {"label": Value("string"), "spans": spans}
    if any(found.score is not None for document in documents for found in document.entities):
        entity["score"] = Value("float64")
    features = {"id": Value("string"), "text": Value("string"), "entities": List(entity)}
    if any(document.words is not None for document in documents):
        features["words"] = spans
    if any(document.document is not None for document in documents):
        features["document"] = Value("string")
    extras: dict[str, list[Any]] = {}
    for document in documents:
        for key, value in document.extra.items():
            if key not in ("id", "text", "entities", "words", "document"):
                extras.setdefault(key, []).append(value)
    return features | {key: _extra_feature(values) for key, values in extras.items()}


def _extra_feature(values: list[Any]) -> Any:
    from datasets import Json, Value

    kinds = {type(value) for value in values if value is not None}
    if len(kinds) != 1 or (kinds == {int} and any(abs(value or 0) >= 2**63 for value in values)):
        return Json()
    dtype = {str: "string", bool: "bool", int: "int64", float: "float64"}.get(kinds.pop())
    return Value(dtype) if dtype else Json()
