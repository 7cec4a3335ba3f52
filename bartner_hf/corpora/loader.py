"""A corpus as a `datasets` dataset."""

from itertools import chain
from typing import TYPE_CHECKING, Unpack

from ..model.entities import DOCUMENT_KEYS
from .arrow import row_shapes
from .reader import Readable, read_splits
from .reading import ReadOptions

if TYPE_CHECKING:
    from datasets import Dataset, DatasetDict


def load_corpus(source: Readable, **options: Unpack[ReadOptions]) -> "Dataset | DatasetDict":
    """Read a file, a folder, a Hub id or a dataset into rows of the project's own form.

    A source with splits gives a `DatasetDict` of "train", "dev" and "test". See `ReadOptions` for the options.
    """
    from datasets import Dataset, DatasetDict

    from ..files.columns import arrow_table, column_shapes

    rows = {name: [each.to_row() for each in split] for name, split in read_splits(source, **options).items()}
    shapes = column_shapes(chain(*rows.values()), row_shapes() | {"id": str})
    # As JSON, an object comes back without the keys that only other rows have.
    for own, declared in (shapes, DOCUMENT_KEYS), (shapes["entities"][0], ("spans", "relations", "link")):
        own.update({key: object for key in own if key not in declared and isinstance(own[key], dict | list)})
    datasets = {name: Dataset(arrow_table(split, shapes)) for name, split in rows.items()}
    return datasets["all"] if "all" in datasets else DatasetDict(datasets)
