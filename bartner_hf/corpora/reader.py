"""Reads a corpus in any format, from any kind of source, as documents."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack
from warnings import warn

from ..files.file import Place
from ..files.folders import exists, list_files, listed
from ..model.entities import Document, changed_entities
from ..model.errors import BartNerError, BartNerWarning
from .arrow import dataset_records, is_saved_dataset, open_hub_dataset, open_saved_dataset
from .detection import read_files, read_records
from .formats import READ_FORMATS, format_name
from .reading import ReadOptions, ReadState
from .records import Record
from .splits import dataset_splits, find_splits

if TYPE_CHECKING:
    from datasets import Dataset, DatasetDict

Readable: TypeAlias = "str | PathLike[str] | Dataset | DatasetDict | list[Record]"
SplitReader = Callable[[ReadState], Iterator[Document]]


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
    if format := options.get("format"):
        options["format"] = "conll" if format.lower() in ("csv", "tsv") else format_name(format)
        if options["format"] not in READ_FORMATS:
            raise BartNerError(f"cannot read {format!r}; these formats can be read: {', '.join(READ_FORMATS)}")
    labels = ReadState(**options).labels
    texts = options.get("format") in ("text", "lines", "brat") or options.get("accept_text", False)
    readers = _split_readers(source, texts)
    wanted, present, unread = set(labels or ()), set[str](), set(readers)

    def documents(split: str) -> Iterator[Document]:
        for document in _read_split(readers[split], ReadState(**options)):
            if labels is not None:
                present.update(entity.label for entity in document.entities)
                document = replace(
                    document, entities=changed_entities(document.entities, lambda e: e if e.label in wanted else None)
                )
            yield document
        unread.remove(split)
        if not unread and (absent := sorted(wanted - present)):
            found = listed(sorted(present), 60) or "none"
            warn(f"{_name(source)} has no label {listed(absent)}; its labels: {found}", BartNerWarning, stacklevel=2)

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
        return {"all": partial(read_records, rows)}
    elif not hasattr(source, "with_format"):
        raise BartNerError(f"expected a path, a Hub id or a dataset, not {type(source).__name__}")
    prefix = _name(source)
    return {
        name: partial(read_records, dataset_records(split, prefix if name == "all" else f"{prefix}, {name}"))
        for name, split in dataset_splits(dataset).items()
    }


def _read_split(read: SplitReader, reading: ReadState) -> Iterator[Document]:
    uses: Counter[str] = Counter()
    for document in read(reading):
        id = document.id
        while id in uses:
            uses[document.id] += 1
            id = f"{document.id}~{uses[document.id]}"
        uses[id] = 1
        reading.note("repeated ids, told apart by adding ~2, ~3 and so on", id != document.id)
        yield document if id == document.id else replace(document, id=id)
    if reading.skipped and not uses:
        raise BartNerError(f"all {reading.skipped:,} records are damaged; the first is {reading.first_fault}")
    reading.report()
