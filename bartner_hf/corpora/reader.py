"""Reads a corpus in any format, from any kind of source, as documents."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack

from ..files.file import Place
from ..files.folders import exists, list_files, listed
from ..model.entities import DOCUMENT_KEYS, Document, changed_entities
from ..model.errors import BartNerError, warn
from .answers import Answer, one_for_each_task
from .arrow import dataset_records, is_saved_dataset, open_hub_dataset, open_saved_dataset, row_shapes
from .detection import parse_records, read_files
from .formats import format_name
from .names import Names
from .reading import ReadOptions, ReadState
from .records import Record
from .splits import dataset_splits, find_splits

if TYPE_CHECKING:
    from datasets import Dataset, DatasetDict

Readable: TypeAlias = "str | PathLike[str] | Dataset | DatasetDict | list[Record]"
SplitReader = Callable[[ReadState], Iterator[Document | Answer]]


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


def read_documents(source: Readable, **options: Unpack[ReadOptions]) -> list[Document]:
    """The documents of one corpus or one split. See `ReadOptions` for the options."""
    return list(iter_documents(source, **options))


def iter_documents(source: Readable, **options: Unpack[ReadOptions]) -> Iterator[Document]:
    """As `read_documents`, one at a time. Warnings come after the last."""
    splits = iter_splits(source, **options)
    if len(splits) > 1:
        raise BartNerError(f"{_name(source)} holds the splits {', '.join(splits)}; name one split's file or folder")
    return next(iter(splits.values()))


def read_splits(source: Readable, **options: Unpack[ReadOptions]) -> dict[str, list[Document]]:
    """The documents of "train", "dev" and "test", as far as they are there. A single corpus gives "all"."""
    return {name: list(documents) for name, documents in iter_splits(source, **options).items()}


def iter_splits(source: Readable, **options: Unpack[ReadOptions]) -> dict[str, Iterator[Document]]:
    """As `read_splits`, with an iterator for each split."""
    options["format"] = format_name(options.get("format"))
    labels = ReadState(**options).labels
    readers = _split_readers(
        source, options["format"] in ("text", "lines", "brat") or options.get("accept_text", False)
    )
    wanted, present, unread = set(labels or ()), set[str](), set(readers)

    def documents(split: str) -> Iterator[Document]:
        names, id = Names(reading := ReadState(**options)), None
        for document in one_for_each_task(readers[split](reading), reading):
            names.add_labels(document)
            if labels is not None:
                kept = changed_entities(document.entities, lambda each: each if each.label in wanted else None)
                document = replace(document, entities=kept)
            yield document if (id := names.distinct_id(document.id)) == document.id else replace(document, id=id)
        if reading.skipped and id is None:
            raise BartNerError(f"all {reading.skipped:,} records are damaged; the first is {reading.first_fault}")
        reading.report()
        present.update(names.labels)
        unread.remove(split)
        if not unread and (absent := sorted(wanted - present)):
            found = listed(sorted(present), 60) or "none"
            warn(f"{_name(source)} has no label {listed(absent)}; its labels: {found}")

    return {split: documents(split) for split in readers}


def _name(source: Readable) -> str:
    return str(source) if isinstance(source, str | PathLike) else "the dataset"


def _split_readers(source: Readable, texts: bool) -> dict[str, SplitReader]:
    dataset = source
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if source == "":
            raise BartNerError("the corpus's path is empty")
        if not exists(path):
            dataset = open_hub_dataset(str(source))
        elif is_saved_dataset(path):
            dataset = open_saved_dataset(path)
        else:
            splits = find_splits(path, list_files(path, texts=texts))
            return {name: partial(read_files, files) for name, files in splits.items()}
    elif isinstance(source, list) and source and all(isinstance(row, Mapping) for row in source):
        rows = ((Place("the list", record=number), dict(row)) for number, row in enumerate(source, 1))
        return {"all": partial(parse_records, rows)}
    elif not hasattr(source, "with_format"):
        raise BartNerError(f"expected a path, a Hub id or a dataset, not {type(source).__name__}")
    prefix = _name(source)
    return {
        name: partial(parse_records, dataset_records(split, prefix if name == "all" else f"{prefix}, {name}"))
        for name, split in dataset_splits(dataset).items()
    }
