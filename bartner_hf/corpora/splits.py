"""Tells train, dev and test from the names of files, folders and a dataset's parts."""

import re
from pathlib import Path, PurePosixPath
from typing import Any

from ..files.folders import Files, is_brat, listed, name_within
from ..model.errors import BartNerError, warn

SPLIT_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "devel", "development", "val", "valid", "validation", "testa"), "dev"),
    **dict.fromkeys(("test", "testing", "testb"), "test"),
}


def _split_of(name: str) -> str | None:
    splits = {SPLIT_NAMES.get(word.removesuffix("set")) for word in re.findall("[a-z]+", name.lower())} - {None}
    return splits.pop() if len(splits) == 1 else None


def find_splits(source: Path, files: Files) -> dict[str, Files]:
    """The files of "train", "dev" and "test", told from the names in the folder; or else all of them as "all"."""
    entries: dict[str, Files] = {}
    for name, file in files.items():
        inner = PurePosixPath(*name.parts[1:]) if len(name.parts) > 1 else name
        entries.setdefault(name.parts[0], {})[inner] = file
    named: dict[str | None, list[str]] = {}
    for entry in entries:
        named.setdefault(None if is_brat(PurePosixPath(entry), files) else _split_of(entry), []).append(entry)
    others = named.pop(None, [])
    if not named and len(others) == 1 and PurePosixPath(others[0]) not in files:
        return find_splits(source / others[0], entries[others[0]])
    if not named or (len(named) == 1 and (others or name_within(source.name) in files)):
        return {"all": files}
    if others:
        warn(f"{source}: left out, as no split is named so: {listed(others)}")
    splits = {}
    for split in filter(named.__contains__, ("train", "dev", "test")):
        names = named[split]
        if len({re.sub(r"\d+|-[0-9a-f]{16}", "", name) for name in names}) > 1:  # shards differ only by number
            raise BartNerError(f"{source}: {listed(names)} could each be the {split} split; name the one to read")
        splits[split] = (
            entries[names[0]] if len(names) == 1 else {n: f for n, f in files.items() if n.parts[0] in names}
        )
    return splits


def dataset_splits(dataset: Any) -> dict[str, Any]:
    """Splits under the project's names. Any others keep their own."""
    if not isinstance(dataset, dict):
        return {"all": dataset}
    names = [SPLIT_NAMES.get(str(name).lower(), str(name)) for name in dataset]
    if not names or len(set(names)) < len(names):
        raise BartNerError(f"cannot tell train, dev and test among the splits: {listed(dataset) or 'none'}")
    return dict(zip(names, dataset.values(), strict=True))
