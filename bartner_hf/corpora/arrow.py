"""The rows of `datasets` datasets and Parquet files as plain records. `datasets` is imported only when needed."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files.file import File, Place, Records
from ..files.parquet import parquet_schema, read_parquet
from ..model.entities import ENTITY_KEYS
from ..model.errors import BartNerError
from .reading import ReadState
from .records import find_name

if TYPE_CHECKING:
    from datasets import Dataset, DatasetDict

_HUB_ID = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?::([\w.-]+))?")
_FILE_ENDING = re.compile(r"\.(jsonl?|jsonlines|txt|ann|conllu?|[ct]sv|parquet|t?gz|tar|i?ob2?|bio|train|test[ab]?)$")


def row_shapes(*keys: str) -> dict[str, Any]:
    """The columns that every table of documents has, whose entities have these `keys` beside a label and spans."""
    return {"id": None, "text": str, "entities": [{key: ENTITY_KEYS[key] for key in ("label", "spans", *keys)}]}


def is_saved_dataset(path: Path) -> bool:
    return (path / "dataset_dict.json").is_file() or all(
        (path / n).is_file() for n in ("state.json", "dataset_info.json")
    )


def open_saved_dataset(path: Path) -> "Dataset | DatasetDict":
    import datasets

    try:
        return datasets.load_from_disk(str(path))
    except (ValueError, KeyError) as error:
        raise BartNerError(f"{path}: damaged dataset: {error}") from error


def open_hub_dataset(name: str) -> "DatasetDict":
    """`owner/name`, or `owner/name:configuration`. What looks like a mistyped path is not sent to the Hub."""
    match = _HUB_ID.fullmatch(name)
    if not match or _FILE_ENDING.search(name) or Path(name).parent.exists():
        raise BartNerError(f"{name}: no such file or folder")
    import datasets

    try:
        return datasets.load_dataset(match[1], match[2])
    except Exception as error:  # the Hub client, its HTTP library and `datasets` share no base class
        raise BartNerError(f"{name}: no such file or folder, and it did not load from the Hub: {error}") from error


def dataset_records(dataset: "Dataset", name: str) -> Records:
    for number, row in enumerate(dataset.with_format(None)):
        yield Place(f"{name}: row {number}"), _record(row, dataset.features or {})


def parquet_records(file: File, reading: ReadState) -> Records:
    stored = parquet_schema(file)
    if not reading.wants_entities and (reading.has_columns or find_name(stored.names, "text")):
        yield from read_parquet(file)  # its other columns are only passed on
        return
    from datasets import Features
    from pyarrow import schema

    features = Features()
    for column in stored:
        with suppress(ValueError, TypeError, KeyError):  # `datasets` has no feature for a map or a UUID
            features.update(Features.from_arrow_schema(schema([column], stored.metadata)))
    # Pictures and sounds stay as they are stored: decoding them takes other libraries.
    encoded = Features({name: feature for name, feature in features.items() if "Json(" in repr(feature)})
    for place, row in read_parquet(file):
        if not isinstance(row, BartNerError):
            row = _record(row | encoded.decode_example({name: row[name] for name in encoded}), features)
        yield place, row


def _record(row: dict[str, Any], features: Mapping[str, Any]) -> dict[str, Any]:
    record = {key: _with_names(value, features.get(key)) for key, value in row.items() if value is not None}
    for key in ("entities", "spans", "entity_mentions", "ner"):
        # Older datasets store a list of objects as one object of lists.
        lists = list(record[key].values()) if isinstance(record.get(key), dict) else []
        if lists and all(isinstance(values, list) and len(values) == len(lists[0]) for values in lists):
            record[key] = [dict(zip(record[key], values, strict=True)) for values in zip(*lists, strict=True)]
    if isinstance(record.get("entities"), list):
        record["entities"] = without_nulls(record["entities"])
    return record


def without_nulls(value: Any) -> Any:
    """A table gives each entity every key that any has."""
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) and dict in map(type, value) else value


def _with_names(value: Any, feature: Any) -> Any:
    """Replaces `ClassLabel` integers by their names."""
    if isinstance(value, list) and hasattr(feature, "feature"):
        return [_with_names(item, feature.feature) for item in value]
    if isinstance(value, dict) and isinstance(feature, dict):
        return {key: _with_names(item, feature.get(key)) for key, item in value.items()}
    if isinstance(value, int) and hasattr(feature, "names"):
        return feature.names[value] if 0 <= value < len(feature.names) else None
    return value
